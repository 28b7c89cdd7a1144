# The sample preset, and the default of every key. config/README.md describes them all.
# Change one for a run with, say, `snakemake --config seeds=3`.

preset: sample # sample, text8, paper, or the path of your own YAML file

# MS15's corpora. Table 1 has a column for each; the figures use the first.
corpora:
  - name: sample
    source: sample # the Wikipedia excerpt that gensim ships, 0.5M words
    epochs: 5 # one pass over so little text teaches nothing
    lexicon: inflect # needs no download

# H14's corpus, which is parsed.
pas_corpus:
  name: sample
  source: sample
  epochs: 5
  shards: 2

# Your own data, in place of the corpora above.
corpus: null # text: a file or a folder
parsed: null # CoNLL-U or Enju output; skips parsing

# These hold for every corpus when set, whatever its entry says.
format: null # auto, text, mediawiki, wikiextractor or bnc
tokeniser: null # auto, text8, unicode or whitespace
lowercase: null
encoding: null # needed only if the text is not in UTF-8, UTF-16 or Windows-1252
lexicon: null # inflect, wordnet, celex, or the path of your own table
shards: null # jobs that share the reading or parsing of a corpus

celex: null # CELEX's `english` folder, for `lexicon: celex`
max_suffix: 4 # letters in a "short" suffix

parser: spacy # fast on a CPU; stanza is slower and more accurate
parser_model: null # a folder, in place of the download
parser_gpu: false # ask for a GPU for each stanza shard
accept_bnc_licence: false # read http://hdl.handle.net/20.500.14106/2554 first

recipe: paper # `best` adds rows to Tables 1, 3 and 4
models: [cbow, cbsow, cbom, cbsowm, skipgram, glove, lexicon-only] # the rows of Table 1; csow is offered too
seeds: 1 # repetitions; three or more give the claims a fair test
table1_seeds: null # fewer for Table 1, whose models are the slow ones
sizes: [10, 40, 100, 300] # dimensions of Figures 5 to 7
orthogonality_dim: 100 # dimensions of Figures 3, 4 and 8
wide_dim: 1000 # the larger size of Table 5
wide_seeds: 1
keep_sweep_models: true # false discards each once it is scored

# Settings by group (words, pas) or by model, such as {words: {window: 7}, glove: {epochs: 25}}.
training: {}
threads: 4 # the most that one training job takes
glove_memory_mb: 512 # for counting co-occurrences; more spills less to disk

# Licensed or unpublished test data, in place of the free stand-ins.
noun_verb_ratings: null # Mitchell 2013; otherwise MEN's noun-verb pairs
treebank: null # the full Penn Treebank's .mrg files; otherwise NLTK's sample

# Your own rows and columns, each as name: path.
external: {} # vectors from other tools
analogies: {}
similarities: {}

sources: {} # more downloads, or other addresses for those in resources/sources.yaml
