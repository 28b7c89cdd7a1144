# For a cluster: both papers at full size.
preset: paper

corpora:
  - name: text8
    source: text8
  - name: enwik9
    source: enwik9
  # The paper's 2009 dump has no stable address. Put the path or URL of any dump here, with its `sha256`.
  - name: wikipedia
    source: https://dumps.wikimedia.org/enwiki/latest/enwiki-latest-pages-articles.xml.bz2
    words: 4000000000 # a guess, used only to size the first jobs

pas_corpus:
  name: bnc
  source: bnc # set accept_bnc_licence, or give the path of your own copy
  format: bnc
  shards: 200

parser: stanza
seeds: 10
table1_seeds: 1
sizes: [10, 20, 40, 100, 200, 300, 500, 1000]
keep_sweep_models: false
glove_memory_mb: 4096
