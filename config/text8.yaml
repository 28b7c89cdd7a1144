# For a laptop: MS15 on its smallest corpus, and H14 on as much Wikipedia prose.
preset: text8

corpora:
  - name: text8
    source: text8
    format: text
    tokeniser: text8

pas_corpus:
  name: enwik9-start
  source: enwik9
  format: mediawiki
  max_words: 17000000
  shards: 16

seeds: 3
sizes: [10, 20, 40, 100, 300, 1000]
