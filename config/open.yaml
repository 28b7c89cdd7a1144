# Both papers on free and pinned text. `make results` runs this preset, and writes docs/results from it.
preset: open

tokeniser: text8
corpora:
  - {name: wiki17, source: wiki17, max_seeds: 5}
  - {name: wiki122, source: wiki122, max_seeds: 3}
pas_corpus: {name: wiki17, source: wiki17, shards: 12}
larger_pas_corpus: {name: wiki122, source: wiki122, shards: 48, max_seeds: 3}
other_corpus: nonwiki22

seeds: 5
side_seeds: 3
wide_seeds: 3
sizes: [10, 40, 100, 300, 1000]
recipe: best
report_robustness: true
modern:
  BERT: hf:google-bert/bert-base-uncased@86b5e0934494bd15c9632b12f734a8a67f723594
  RoBERTa: hf:FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b
  GPT-2: hf:openai-community/gpt2@607a30d783dfa663caf39e06633721c8d4cfcd7e
