$schema: https://json-schema.org/draft/2020-12/schema
description: The config of synsem. The keys under `training` are checked by synsem.models.settings.
type: object
additionalProperties: false
properties:
  preset: {type: string}
  corpora: {type: array, minItems: 1, items: {$ref: "#/$defs/corpus"}}
  pas_corpus: {$ref: "#/$defs/corpus"}
  corpus: &path {type: [string, "null"], minLength: 1}
  parsed: *path
  format: &format {enum: [auto, text, mediawiki, wikiextractor, bnc, null]}
  tokeniser: &tokeniser {enum: [auto, text8, unicode, whitespace, null]}
  lowercase: {type: [boolean, "null"]}
  encoding: *path
  lexicon: *path
  shards: &shards {type: [integer, "null"], minimum: 1, maximum: 10000}
  celex: *path
  max_suffix: &count {type: integer, minimum: 1}
  parser: {enum: [spacy, stanza]}
  parser_model: *path
  parser_gpu: {type: boolean}
  accept_bnc_licence: {type: boolean}
  recipe: {enum: [paper, best]}
  models:
    type: array
    minItems: 1
    uniqueItems: true
    items: {enum: [cbow, csow, cbsow, cbom, cbsowm, skipgram, glove, lexicon-only]}
  seeds: *count
  table1_seeds: {type: [integer, "null"], minimum: 1}
  sizes: {type: array, minItems: 1, uniqueItems: true, items: &size {type: integer, minimum: 2}}
  orthogonality_dim: *size
  wide_dim: *count
  wide_seeds: *count
  keep_sweep_models: {type: boolean}
  training: {type: object, additionalProperties: {type: object}}
  threads: *count
  glove_memory_mb: *count
  noun_verb_ratings: *path
  treebank: *path
  external: &named {type: object, propertyNames: {type: string}, additionalProperties: {type: string}}
  analogies: *named
  similarities: *named
  sources:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        file: {type: string}
        urls: {type: array, minItems: 1, items: {type: string, pattern: "^https?://"}}
        sha256: &sha256 {type: string, pattern: "^[0-9a-fA-F]{64}$"}
$defs:
  corpus:
    type: object
    additionalProperties: false
    required: [source]
    properties:
      name: {type: string, minLength: 1}
      source: {type: string, minLength: 1}
      sha256: *sha256
      format: *format
      tokeniser: *tokeniser
      lowercase: {type: boolean}
      encoding: {type: string}
      lexicon: {type: string}
      shards: *shards
      epochs: *count
      words: *count
      max_words: *count
