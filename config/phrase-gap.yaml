# Why does Wadd_nl not lead on subject-verb-object phrases, as it does in H14? docs/phrase-gap.md has the answers.
#   snakemake experiments --configfile config/phrase-gap.yaml --config parsed=my-parses/

experiments:
  seeds:
    models: [pas-clblm-add-nl, pas-clblm-wadd-nl]
    seeds: 10

  # Does a lead appear with more text? Give these two a corpus of 50M words or more.
  size:
    models: [pas-clblm-add-nl, pas-clblm-wadd-nl]
    seeds: 5
    vary: {max_words: [2e6, 6e6, null]}
  best: {models: [pas-clblm-best], seeds: 5, tests: [phrases, bird]}

  # Each way in which the first author's later code differs from ours, on its own, and then all together.
  first-values: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {first_values: [uniform, gaussian]}}
  adagrad: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {adagrad_start: [0.01, 1]}}
  batches: {models: [pas-clblm-wadd-nl], seeds: 5, training: {batch: 100, shuffle: 1000000}}
  attested: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {attested_negatives: [true, false]}}
  copula: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {copula: [true, false]}}
  subjectless: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {subjectless: [true, false]}}
  prepositions: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {noun_prepositions: [true, false]}}
  together:
    models: [pas-clblm-wadd-nl]
    seeds: 5
    training:
      first_values: gaussian
      adagrad_start: 1
      batch: 100
      shuffle: 1000000
      attested_negatives: false
      copula: false
      subjectless: false
      noun_prepositions: false

  # The two points at which we follow that code, and not the paper's words.
  negatives: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {noise: [role, corpus]}}
  verb-targets: {models: [pas-clblm-wadd-nl], seeds: 5, vary: {predict_verb: [false, true]}}

  # Are the large models worse because of their size, or because of the lower rate that the paper gives them?
  wide: {models: [pas-clblm-wadd-nl], seeds: 1, vary: {dim: [50, 1000], rate: [0.01, 0.05]}}
