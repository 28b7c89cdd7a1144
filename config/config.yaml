# The sample preset. config/README.md describes every key, and gives its default.
# Add a key here, or change one for a single run with, say, `snakemake --config seeds=3`.

preset: sample # sample, open, text8, paper, czech, or the path of your own YAML file

# MS15's corpora. Table 1 has a column for each; the figures use the first.
corpora:
  - name: sample
    source: sample # the Wikipedia excerpt that gensim ships, 0.5M words
    tokeniser: text8 # MS15's: a to z, with digits spelt out
    epochs: 5 # one epoch on so little text teaches nothing
    lexicon: inflect # needs no download

# H14's corpus, which is parsed.
pas_corpus:
  name: sample
  source: sample
  epochs: 5
  shards: 2

# Your own data, in place of the corpora above.
corpus: null # text: a file or a folder
parsed: null # CoNLL-U or Enju output, which needs no parsing

seeds: 1 # how often each model is trained; three or more give the claims a fair test

# Settings for a group of models (words, pas) or for one, such as {words: {window: 7}, glove: {epochs: 25}}.
training: {}
