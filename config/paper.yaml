# For a cluster: both papers at full size.
preset: paper

corpora:
  - name: text8
    source: text8
    format: text
    tokeniser: text8
  - name: enwik9
    source: enwik9
    format: mediawiki
    tokeniser: text8
  # The paper's 2009 dump has no stable address, so this takes the start of the newest one.
  # For another dump, put a date in place of `latest`, or give a path.
  - name: wikipedia
    source: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/latest/xml/bzip2/
    format: mediawiki
    tokeniser: text8
    max_words: 1600000000
    words: 4000000000 # a guess at the whole dump
    parallel: repeatable # each model would take an hour or so on one thread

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
