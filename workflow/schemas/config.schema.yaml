# Made by `make reference`; do not edit.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  CorpusEntry:
    additionalProperties: false
    properties:
      encoding:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The code page of text that is not Unicode, such as cp1250.
        title: Encoding
      epochs:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: enough, type: string}
        - {type: 'null'}
        default: null
        description: Epochs for the `paper` recipe of every model but GloVe. Your own text has `enough`.
        title: Epochs
      field: {default: text, description: 'The text''s key or column in JSON Lines, CSV, Parquet and vertical files.', minLength: 1,
        title: Field, type: string}
      format:
        default: auto
        description: auto goes by a file's ending, else its start.
        enum: [auto, bnc, conllu, csv, enju, html, jsonl, mediawiki, parquet, text, subtitles, tei, vertical, wikiextractor]
        title: Format
        type: string
      language:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: An ISO 639-1 code, such as cs. It chooses case rules, word breaks, lexicon and parser model.
        title: Language
      lexicon: {default: auto, description: 'How words split into stem and suffix: inflect or wordnet for English, simplemma,
          learned, combined (those two), or the path of CELEX or of your own table. auto is wordnet for English, and otherwise
          follows `language`.', title: Lexicon, type: string}
      lexicon_columns:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Your table's columns, if unclear, as in `lemma,form`.
        title: Lexicon Columns
      lowercase: {default: true, description: Put the text in lower case., title: Lowercase, type: boolean}
      max_seeds:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: The most seeds for the models on this corpus, if fewer than `seeds`.
        title: Max Seeds
      max_suffix: {default: 4, description: The most letters that a suffix may have and still be stripped., minimum: 1, title: Max
          Suffix, type: integer}
      max_words:
        anyOf:
        - {ge: 1, type: integer}
        - {type: 'null'}
        default: null
        description: Read only the first so many words of the corpus.
        title: Max Words
      name:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The name that results give the corpus. By default, its file's name.
        title: Name
      paragraphs:
        anyOf:
        - {type: boolean}
        - {type: 'null'}
        default: null
        description: Join lines, so that a blank line ends a unit. The default does so for hard-wrapped text.
        title: Paragraphs
      parallel:
        anyOf:
        - enum: [single, repeatable, lock-free]
          type: string
        - {type: 'null'}
        default: null
        description: That setting for the models on this corpus, if it is large.
        title: Parallel
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
        default: null
        description: The checksum of the file at a URL.
        title: Sha256
      shards:
        anyOf:
        - {maximum: 10000, minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: Jobs that share the reading or parsing of a corpus.
        title: Shards
      source: {description: 'A resource of `resources/sources.yaml`, a URL or a path.', minLength: 1, title: Source, type: string}
      tokeniser:
        default: unicode
        description: How text is split into words.
        enum: [text8, unicode, whitespace]
        title: Tokeniser
        type: string
      words:
        anyOf:
        - {ge: 1, type: integer}
        - {type: 'null'}
        default: null
        description: Its length, if synsem's guess is poor. It sizes jobs and shards.
        title: Words
    required: [source]
    title: CorpusEntry
    type: object
  OwnExperiment:
    additionalProperties: false
    properties:
      models:
        description: Models, or other rows of our tables, such as `cbsowm-best`.
        items: {type: string}
        minItems: 1
        title: Models
        type: array
      seeds:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: How often each model is trained. By default, the key `seeds`.
        title: Seeds
      tests:
        default: []
        description: Tasks. By default, `analogy` for word models and `phrases` for PAS.
        items: {type: string}
        title: Tests
        type: array
      training:
        additionalProperties: true
        default: {}
        description: Settings that all its models share.
        title: Training
        type: object
      vary:
        additionalProperties: true
        default: {}
        description: A list of values for each key. Several keys give every combination.
        title: Vary
        type: object
    required: [models]
    title: OwnExperiment
    type: object
  SourceEntry:
    additionalProperties: false
    properties:
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The name that the download is kept under.
        title: File
      sha256:
        anyOf:
        - {pattern: '^[0-9a-fA-F]{64}$', type: string}
        - {type: 'null'}
        default: null
        description: Its checksum.
        title: Sha256
      urls:
        anyOf:
        - items: {pattern: '^https?://', type: string}
          minItems: 1
          type: array
        - {type: 'null'}
        default: null
        description: Its addresses, tried in turn.
        title: Urls
    title: SourceEntry
    type: object
  adagrad_start: {description: The initial value of AdaGrad's sums of squares., minimum: 1.0e-12, title: Adagrad Start, type: number}
  alpha: {description: 'A rarer pair weighs its count over `x_max`, to this power.', minimum: 0, title: Alpha, type: number}
  average: {description: 'Average a window''s vectors. As in word2vec, each takes a full update.', title: Average, type: boolean}
  bag_of_words: {description: Add the sentence's nouns and verbs to the context (equation 8)., title: Bag Of Words, type: boolean}
  bag_spread: {description: 'The initialisation scale of the bag vectors: their range is this wide, over the root of `dim`.
      0 takes word2vec''s narrow range.', minimum: 0, title: Bag Spread, type: number}
  batch: {description: Structures in a mini-batch., maximum: 100000, minimum: 1, title: Batch, type: integer}
  centre: {description: Subtract from each stored vector the mean of its part of speech., title: Centre, type: boolean}
  composition:
    description: A function of H14's Table 2, or tuples, which gives frequent phrases their own vectors.
    enum: [add-l, add-nl, wadd-l, wadd-nl, tuples]
    title: Composition
    type: string
  damping: {description: 'SIF weighting: a word with this share of the tokens counts half. 0 weights none.', minimum: 0, title: Damping,
    type: number}
  dim: {description: 'Dimensions of a word''s vector, all subspaces together.', maximum: 100000, minimum: 1, title: Dim, type: integer}
  epochs:
    anyOf:
    - {minimum: 0, type: integer}
    - enum: [auto, enough]
      type: string
    description: Training epochs. 0 leaves the model untrained. auto follows the corpus's size. enough is one epoch, or up
      to five on a small corpus.
    title: Epochs
  exact_order: {description: 'Update after each context word, as word2vec does, not each three.', title: Exact Order, type: boolean}
  fit_weight: {description: 'In a phrase with a subject, a noun counts 1 + this times its cosine with the verb.', minimum: 0,
    title: Fit Weight, type: number}
  held_out: {description: Hold out one sentence in this many for a score. 0 trains on all., minimum: 0, title: Held Out, type: integer}
  keep_phrases: {description: 'Store the corpus''s phrases with their counts, and judge plausibility by smoothed counts.',
    title: Keep Phrases, type: boolean}
  loss:
    description: 'The loss: equation 5, or word2vec''s.'
    enum: [hinge, logistic]
    title: Loss
    type: string
  max_vocabulary: {description: Keep only this many of the most frequent words. 0 keeps all., minimum: 0, title: Max Vocabulary,
    type: integer}
  min_count: {description: Words that occur less often than this are left out., minimum: 1, title: Min Count, type: integer}
  negatives: {description: Negative samples drawn for each target., maximum: 1000, minimum: 1, title: Negatives, type: integer}
  noise:
    description: Draw negative samples by their counts in the whole corpus, or in the target's role.
    enum: [corpus, role]
    title: Noise
    type: string
  output:
    description: 'The output layer: hierarchical softmax, or negative sampling.'
    enum: [hierarchical, negative]
    title: Output
    type: string
  output_weight: {description: 'Add each word''s output vector to its bag vector, at this share of the latter''s length.',
    minimum: 0, title: Output Weight, type: number}
  parallel:
    description: single makes one update after another. repeatable is deterministic on any number of threads. lock-free is
      Hogwild, whose result varies.
    enum: [single, repeatable, lock-free]
    title: Parallel
    type: string
  predict_verb: {description: Also predict a verb from a preposition that modifies it., title: Predict Verb, type: boolean}
  rate: {description: The initial learning rate., minimum: 1.0e-09, title: Rate, type: number}
  reuse: {description: Nearby targets that share a negative sample. word2vec has 1., maximum: 1000, minimum: 1, title: Reuse,
    type: integer}
  role_weight: {description: The length of the part of a clause's vector that tells subject from object., minimum: 0, title: Role
      Weight, type: number}
  seed: {description: 'The seed of every random draw. In the workflow, set `seeds` instead.', minimum: 0, title: Seed, type: integer}
  sequence_skips: {description: Count positions after subsampling has dropped its words., title: Sequence Skips, type: boolean}
  sequence_window: {description: The window of the ordered vectors. 0 takes `window`., maximum: 1000, minimum: 0, title: Sequence
      Window, type: integer}
  shrink_window: {description: 'Draw each token''s window at random, from 1 to `window`.', title: Shrink Window, type: boolean}
  smooth: {description: 'Give each word a semantic vector of its own, smoothed towards its stem''s as far as the corpus uses
      them alike. Without it, a stem''s words share one vector.', title: Smooth, type: boolean}
  spread: {description: 'The initialisation scale: the range is this wide, over the root of `dim`.', minimum: 1.0e-09, title: Spread,
    type: number}
  step_limit: {description: 'If more than this share of the examples use a vector, its updates are scaled down in proportion.
      0 scales none, as in word2vec.', minimum: 0, title: Step Limit, type: number}
  subsample:
    anyOf:
    - {maximum: 1, minimum: 0, type: number}
    - {const: auto, type: string}
    description: 'The subsampling threshold: words more frequent than this share are dropped at random. 0 keeps all. auto
      follows the corpus''s size.'
    title: Subsample
  suffix_weight: {description: 'Add to each word''s syntactic vector that of its suffix, at this share of its length.', minimum: 0,
    title: Suffix Weight, type: number}
  syntactic_dim: {description: Dimensions of the syntactic subspace. 0 takes a third of `dim`., minimum: 0, title: Syntactic
      Dim, type: integer}
  syntactic_weight: {description: Scale the semantic subspace to length 1 and the syntactic to this. 0 scales neither., minimum: 0,
    title: Syntactic Weight, type: number}
  tie: {description: 'Lambda of equation 11: the pull between a word and its suffix.', minimum: 0, title: Tie, type: number}
  topic_epochs: {description: Training epochs of the topic part., minimum: 1, title: Topic Epochs, type: integer}
  topic_share: {description: 'The share of `dim` that is a topic part, which is trained on windows of words.', exclusiveMaximum: 1,
    minimum: 0, title: Topic Share, type: number}
  tuples: {description: How many phrases of each category get a vector of their own., minimum: 1, title: Tuples, type: integer}
  typical_weight: {description: 'In a phrase, add to the verb its subjects and objects in similar clauses, at this share of
      its length. Above 0, the corpus''s phrases are stored.', minimum: 0, title: Typical Weight, type: number}
  window: {description: How many words on each side of a word are its context., maximum: 1000, minimum: 1, title: Window,
    type: integer}
  x_max: {description: A pair of words that occurs this often has full weight., minimum: 1.0e-09, title: X Max, type: number}
additionalProperties: false
properties:
  accept_bnc_licence: {default: false, description: Allows the download of the BNC. Read its licence first., title: Accept
      Bnc Licence, type: boolean}
  analogies:
    additionalProperties: {type: string}
    default: {}
    description: 'Your own analogies, as `name: path`. Each adds to Table 1.'
    title: Analogies
    type: object
  celex:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: 'CELEX''s `english` folder, for `lexicon: celex`.'
    title: Celex
  corpora:
    description: MS15's corpora. The figures use the first.
    items: {$ref: '#/$defs/CorpusEntry'}
    minItems: 1
    title: Corpora
    type: array
  corpus:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Your own text, a file or folder, in place of the preset's corpora.
    title: Corpus
  encoding:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The code page of text that is not Unicode, such as cp1250.
    title: Encoding
  experiments:
    additionalProperties: {$ref: '#/$defs/OwnExperiment'}
    default: {}
    description: Your own experiments, each under its name.
    title: Experiments
    type: object
  external:
    additionalProperties: {type: string}
    default: {}
    description: 'Other vectors, as `name: path` or `name: hf:...`. Each adds a row.'
    title: External
    type: object
  field: {default: text, description: 'The text''s key or column in JSON Lines, CSV, Parquet and vertical files.', minLength: 1,
    title: Field, type: string}
  format:
    default: auto
    description: auto goes by a file's ending, else its start.
    enum: [auto, bnc, conllu, csv, enju, html, jsonl, mediawiki, parquet, text, subtitles, tei, vertical, wikiextractor]
    title: Format
    type: string
  glove_memory_mb: {default: 512, description: Memory for counting co-occurrences. It changes no result., minimum: 1, title: Glove
      Memory Mb, type: integer}
  keep_sweep_models: {default: true, description: false discards the figures' models once they are scored., title: Keep Sweep
      Models, type: boolean}
  language:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: An ISO 639-1 code, such as cs. It chooses case rules, word breaks, lexicon and parser model.
    title: Language
  larger_pas_corpus:
    anyOf:
    - {$ref: '#/$defs/CorpusEntry'}
    - {type: 'null'}
    default: null
    description: A second corpus for H14. Tables 3, 4 and 6 are then built on both, and 7 and 8 on this.
  lexicon: {default: auto, description: 'How words split into stem and suffix: inflect or wordnet for English, simplemma,
      learned, combined (those two), or the path of CELEX or of your own table. auto is wordnet for English, and otherwise
      follows `language`.', title: Lexicon, type: string}
  lexicon_columns:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Your table's columns, if unclear, as in `lemma,form`.
    title: Lexicon Columns
  longer_corpus:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: A longer text, which adds one size to `results/scaling`.
    title: Longer Corpus
  longer_parsed:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The same for H14's models, as text or as parses.
    title: Longer Parsed
  longer_seeds: {default: 1, description: The number of seeds on those longer texts., minimum: 1, title: Longer Seeds, type: integer}
  lowercase: {default: true, description: Put the text in lower case., title: Lowercase, type: boolean}
  max_job_gb: {default: 64, description: 'No job asks a cluster for more memory, unless it must.', minimum: 1, title: Max
      Job Gb, type: number}
  max_job_hours: {default: 48, description: 'No job asks a cluster for more time, unless it must.', minimum: 0.01, title: Max
      Job Hours, type: number}
  max_suffix: {default: 4, description: The most letters that a suffix may have and still be stripped., minimum: 1, title: Max
      Suffix, type: integer}
  max_words:
    anyOf:
    - {ge: 1, type: integer}
    - {type: 'null'}
    default: null
    description: Read only the first so many words of the corpus.
    title: Max Words
  models:
    default: [cbow, cbsow, cbom, cbsowm, skipgram, glove, lexicon-only]
    description: The rows of Table 1.
    items:
      enum: [cbom, cbow, cbsow, cbsowm, csow, glove, skipgram, cbom-best, cbow-best, cbsow-best, cbsowm-best, csow-best, glove-best,
        skipgram-best, lexicon-only, lexicon-only-best]
      type: string
    minItems: 1
    title: Models
    type: array
  modern:
    anyOf:
    - items: {type: string}
      type: array
    - additionalProperties: {type: string}
      type: object
    default: []
    description: Models for `results/modern`, if not BERT, RoBERTa and GPT-2. Any also add it to the report.
    title: Modern
  noun_verb_ratings:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Mitchell's 2013 ratings, in place of MEN's pairs.
    title: Noun Verb Ratings
  orthogonality_dim: {default: 100, description: 'The dimensions of Figures 3, 4 and 8.', minimum: 2, title: Orthogonality
      Dim, type: integer}
  other_corpus:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Text of another kind, which `results/robustness` also tries.
    title: Other Corpus
  paragraphs:
    anyOf:
    - {type: boolean}
    - {type: 'null'}
    default: null
    description: Join lines, so that a blank line ends a unit. The default does so for hard-wrapped text.
    title: Paragraphs
  parsed:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Your own CoNLL-U or Enju output, in place of H14's corpus.
    title: Parsed
  parser:
    default: spacy
    description: spacy is fast; stanza is slow and more accurate.
    enum: [spacy, stanza]
    title: Parser
    type: string
  parser_gpu: {default: false, description: Ask for a GPU for each job that parses with stanza., title: Parser Gpu, type: boolean}
  parser_model:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: A folder with the parser's model, in place of the download.
    title: Parser Model
  pas_corpus: {$ref: '#/$defs/CorpusEntry', description: 'H14''s corpus, which is parsed.'}
  preset: {default: sample, description: 'sample, open, text8, paper, czech, or the path of your own YAML file.', title: Preset,
    type: string}
  questions:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: A file of analogies, in place of Google's English ones.
    title: Questions
  recipe:
    default: paper
    description: best adds the best recipe's rows to Tables 1, 3 and 4.
    enum: [paper, best]
    title: Recipe
    type: string
  report_robustness: {default: false, description: 'Add `results/robustness` to the verdicts, report and pages.', title: Report
      Robustness, type: boolean}
  report_scaling: {default: false, description: Add `results/scaling` to the report and the pages., title: Report Scaling,
    type: boolean}
  scaling_words:
    default: []
    description: The corpus sizes of `results/scaling`, in words.
    items: {ge: 1, type: integer}
    title: Scaling Words
    type: array
  seeds: {default: 1, description: 'How often each model is trained, with `seed` 1, 2 and so on.', minimum: 1, title: Seeds,
    type: integer}
  shards:
    anyOf:
    - {maximum: 10000, minimum: 1, type: integer}
    - {type: 'null'}
    default: null
    description: Jobs that share the reading or parsing of a corpus.
    title: Shards
  side_seeds:
    anyOf:
    - {minimum: 1, type: integer}
    - {type: 'null'}
    default: null
    description: The most seeds for `modern`, the best PAS-CLBLM, and MS15's robustness runs.
    title: Side Seeds
  similarities:
    additionalProperties: {type: string}
    default: {}
    description: 'Your own ratings, as `name: path`. Each adds to Table 1.'
    title: Similarities
    type: object
  similarity_columns:
    anyOf:
    - {type: string}
    - additionalProperties: {type: string}
      type: object
    default: {}
    description: 'The columns of your ratings, if unclear, as in `word1,word2,-,score`. Or `name: columns`.'
    title: Similarity Columns
  sizes:
    default: [10, 40, 100, 300]
    description: The dimensions of Figures 5 to 7.
    items: {minimum: 2, type: integer}
    minItems: 1
    title: Sizes
    type: array
  sources:
    additionalProperties: {$ref: '#/$defs/SourceEntry'}
    default: {}
    description: New downloads, or other addresses for listed ones.
    title: Sources
    type: object
  table1_seeds:
    anyOf:
    - {minimum: 1, type: integer}
    - {type: 'null'}
    default: null
    description: Another number of seeds for Table 1's slow models.
    title: Table1 Seeds
  threads: {default: 8, description: The most threads for one training job. It takes one per minute of work., minimum: 1,
    title: Threads, type: integer}
  tokeniser:
    default: unicode
    description: How text is split into words.
    enum: [text8, unicode, whitespace]
    title: Tokeniser
    type: string
  training:
    additionalProperties: false
    default: {}
    description: Training settings, under a model's name or a group.
    properties:
      cbom:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbom-best:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbow:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbow-best:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbsow:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbsow-best:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbsowm:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          smooth: {$ref: '#/$defs/smooth'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          suffix_weight: {$ref: '#/$defs/suffix_weight'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          tie: {$ref: '#/$defs/tie'}
          window: {$ref: '#/$defs/window'}
        type: object
      cbsowm-best:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          smooth: {$ref: '#/$defs/smooth'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          suffix_weight: {$ref: '#/$defs/suffix_weight'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          tie: {$ref: '#/$defs/tie'}
          window: {$ref: '#/$defs/window'}
        type: object
      csow:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          window: {$ref: '#/$defs/window'}
        type: object
      csow-best:
        additionalProperties: false
        properties:
          average: {$ref: '#/$defs/average'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          window: {$ref: '#/$defs/window'}
        type: object
      glove:
        additionalProperties: false
        properties:
          alpha: {$ref: '#/$defs/alpha'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          rate: {$ref: '#/$defs/rate'}
          window: {$ref: '#/$defs/window'}
          x_max: {$ref: '#/$defs/x_max'}
        type: object
      glove-best:
        additionalProperties: false
        properties:
          alpha: {$ref: '#/$defs/alpha'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          rate: {$ref: '#/$defs/rate'}
          window: {$ref: '#/$defs/window'}
          x_max: {$ref: '#/$defs/x_max'}
        type: object
      pas:
        additionalProperties: false
        properties:
          adagrad_start: {$ref: '#/$defs/adagrad_start'}
          bag_of_words: {$ref: '#/$defs/bag_of_words'}
          batch: {$ref: '#/$defs/batch'}
          centre: {$ref: '#/$defs/centre'}
          composition: {$ref: '#/$defs/composition'}
          damping: {$ref: '#/$defs/damping'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          fit_weight: {$ref: '#/$defs/fit_weight'}
          held_out: {$ref: '#/$defs/held_out'}
          keep_phrases: {$ref: '#/$defs/keep_phrases'}
          loss: {$ref: '#/$defs/loss'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          noise: {$ref: '#/$defs/noise'}
          parallel: {$ref: '#/$defs/parallel'}
          predict_verb: {$ref: '#/$defs/predict_verb'}
          rate: {$ref: '#/$defs/rate'}
          role_weight: {$ref: '#/$defs/role_weight'}
          spread: {$ref: '#/$defs/spread'}
          subsample: {$ref: '#/$defs/subsample'}
          topic_epochs: {$ref: '#/$defs/topic_epochs'}
          topic_share: {$ref: '#/$defs/topic_share'}
          tuples: {$ref: '#/$defs/tuples'}
          typical_weight: {$ref: '#/$defs/typical_weight'}
        type: object
      pas-clblm:
        additionalProperties: false
        properties:
          adagrad_start: {$ref: '#/$defs/adagrad_start'}
          bag_of_words: {$ref: '#/$defs/bag_of_words'}
          batch: {$ref: '#/$defs/batch'}
          centre: {$ref: '#/$defs/centre'}
          composition: {$ref: '#/$defs/composition'}
          damping: {$ref: '#/$defs/damping'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          fit_weight: {$ref: '#/$defs/fit_weight'}
          held_out: {$ref: '#/$defs/held_out'}
          keep_phrases: {$ref: '#/$defs/keep_phrases'}
          loss: {$ref: '#/$defs/loss'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          noise: {$ref: '#/$defs/noise'}
          parallel: {$ref: '#/$defs/parallel'}
          predict_verb: {$ref: '#/$defs/predict_verb'}
          rate: {$ref: '#/$defs/rate'}
          role_weight: {$ref: '#/$defs/role_weight'}
          spread: {$ref: '#/$defs/spread'}
          subsample: {$ref: '#/$defs/subsample'}
          topic_epochs: {$ref: '#/$defs/topic_epochs'}
          topic_share: {$ref: '#/$defs/topic_share'}
          tuples: {$ref: '#/$defs/tuples'}
          typical_weight: {$ref: '#/$defs/typical_weight'}
        type: object
      pas-clblm-best:
        additionalProperties: false
        properties:
          adagrad_start: {$ref: '#/$defs/adagrad_start'}
          bag_of_words: {$ref: '#/$defs/bag_of_words'}
          batch: {$ref: '#/$defs/batch'}
          centre: {$ref: '#/$defs/centre'}
          composition: {$ref: '#/$defs/composition'}
          damping: {$ref: '#/$defs/damping'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          fit_weight: {$ref: '#/$defs/fit_weight'}
          held_out: {$ref: '#/$defs/held_out'}
          keep_phrases: {$ref: '#/$defs/keep_phrases'}
          loss: {$ref: '#/$defs/loss'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          noise: {$ref: '#/$defs/noise'}
          parallel: {$ref: '#/$defs/parallel'}
          predict_verb: {$ref: '#/$defs/predict_verb'}
          rate: {$ref: '#/$defs/rate'}
          role_weight: {$ref: '#/$defs/role_weight'}
          spread: {$ref: '#/$defs/spread'}
          subsample: {$ref: '#/$defs/subsample'}
          topic_epochs: {$ref: '#/$defs/topic_epochs'}
          topic_share: {$ref: '#/$defs/topic_share'}
          tuples: {$ref: '#/$defs/tuples'}
          typical_weight: {$ref: '#/$defs/typical_weight'}
        type: object
      pas-lblm:
        additionalProperties: false
        properties:
          adagrad_start: {$ref: '#/$defs/adagrad_start'}
          bag_of_words: {$ref: '#/$defs/bag_of_words'}
          batch: {$ref: '#/$defs/batch'}
          centre: {$ref: '#/$defs/centre'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          held_out: {$ref: '#/$defs/held_out'}
          keep_phrases: {$ref: '#/$defs/keep_phrases'}
          loss: {$ref: '#/$defs/loss'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          noise: {$ref: '#/$defs/noise'}
          parallel: {$ref: '#/$defs/parallel'}
          predict_verb: {$ref: '#/$defs/predict_verb'}
          rate: {$ref: '#/$defs/rate'}
          spread: {$ref: '#/$defs/spread'}
          subsample: {$ref: '#/$defs/subsample'}
        type: object
      pas-lblm-best:
        additionalProperties: false
        properties:
          adagrad_start: {$ref: '#/$defs/adagrad_start'}
          bag_of_words: {$ref: '#/$defs/bag_of_words'}
          batch: {$ref: '#/$defs/batch'}
          centre: {$ref: '#/$defs/centre'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          held_out: {$ref: '#/$defs/held_out'}
          keep_phrases: {$ref: '#/$defs/keep_phrases'}
          loss: {$ref: '#/$defs/loss'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          noise: {$ref: '#/$defs/noise'}
          parallel: {$ref: '#/$defs/parallel'}
          predict_verb: {$ref: '#/$defs/predict_verb'}
          rate: {$ref: '#/$defs/rate'}
          spread: {$ref: '#/$defs/spread'}
          subsample: {$ref: '#/$defs/subsample'}
        type: object
      skipgram:
        additionalProperties: false
        properties:
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          exact_order: {$ref: '#/$defs/exact_order'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          window: {$ref: '#/$defs/window'}
        type: object
      skipgram-best:
        additionalProperties: false
        properties:
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          exact_order: {$ref: '#/$defs/exact_order'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          window: {$ref: '#/$defs/window'}
        type: object
      words:
        additionalProperties: false
        properties:
          alpha: {$ref: '#/$defs/alpha'}
          average: {$ref: '#/$defs/average'}
          bag_spread: {$ref: '#/$defs/bag_spread'}
          dim: {$ref: '#/$defs/dim'}
          epochs: {$ref: '#/$defs/epochs'}
          exact_order: {$ref: '#/$defs/exact_order'}
          max_vocabulary: {$ref: '#/$defs/max_vocabulary'}
          min_count: {$ref: '#/$defs/min_count'}
          negatives: {$ref: '#/$defs/negatives'}
          output: {$ref: '#/$defs/output'}
          output_weight: {$ref: '#/$defs/output_weight'}
          parallel: {$ref: '#/$defs/parallel'}
          rate: {$ref: '#/$defs/rate'}
          reuse: {$ref: '#/$defs/reuse'}
          sequence_skips: {$ref: '#/$defs/sequence_skips'}
          sequence_window: {$ref: '#/$defs/sequence_window'}
          shrink_window: {$ref: '#/$defs/shrink_window'}
          smooth: {$ref: '#/$defs/smooth'}
          step_limit: {$ref: '#/$defs/step_limit'}
          subsample: {$ref: '#/$defs/subsample'}
          suffix_weight: {$ref: '#/$defs/suffix_weight'}
          syntactic_dim: {$ref: '#/$defs/syntactic_dim'}
          syntactic_weight: {$ref: '#/$defs/syntactic_weight'}
          tie: {$ref: '#/$defs/tie'}
          window: {$ref: '#/$defs/window'}
          x_max: {$ref: '#/$defs/x_max'}
        type: object
    title: Training
    type: object
  treebank:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The Penn Treebank's `.mrg` files, in place of NLTK's sample.
    title: Treebank
  wide_dim: {default: 1000, description: The dimensions of the larger models of Table 5., minimum: 1, title: Wide Dim, type: integer}
  wide_seeds: {default: 1, description: The number of seeds for those larger models., minimum: 1, title: Wide Seeds, type: integer}
title: Config
type: object
