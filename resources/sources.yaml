# Everything that synsem downloads. `file` is its place under resources/downloads/ and under SYNSEM_MIRROR.
# A checksum is `sha256` or `md5` of the file, or `contents`: the sha256 of the archive's members that match
# `members`, joined in name order, which holds however the archive was packed.
# `without` leaves some of those out. With `only_members`, the rest of the archive is no part of the corpus.
# `megabytes` is the size of the download, and `words` the length of a corpus. Both serve only to estimate costs.

text8:
  file: text8.zip
  urls: [https://mattmahoney.net/dc/text8.zip]
  sha256: a6640522afe85d1963ad56c05b0ede0a0c000dddc9671758a6cc09b7a38e5232
  megabytes: 31.3
  words: 17005207
  licence: GFDL
  credit: Wikipedia's contributors; cleaned by Matt Mahoney

enwik8:
  file: enwik8.zip
  urls: [https://mattmahoney.net/dc/enwik8.zip]
  sha256: 547994d9980ebed1288380d652999f38a14fe291a6247c157c3d33d4932534bc
  megabytes: 36.4
  words: 12000000
  licence: GFDL
  credit: Wikipedia's contributors; cut by Matt Mahoney

enwik9:
  file: enwik9.zip
  urls: [https://mattmahoney.net/dc/enwik9.zip]
  members: enwik9
  contents: 159b85351e5f76e60cbe32e04c677847a9ecba3adc79addab6f4c6c7aa3744bc
  megabytes: 322.6
  words: 125000000
  licence: GFDL
  credit: Wikipedia's contributors; cut by Matt Mahoney

bnc:
  file: 2554.zip
  urls: ["https://llds.ling-phil.ox.ac.uk/llds/xmlui/bitstream/handle/20.500.14106/2554/2554.zip?sequence=4&isAllowed=y"]
  md5: 5fdea535beb437d232af2a0217e92bf1
  megabytes: 515 # roughly
  words: 110000000
  licence: BNC User Licence, http://hdl.handle.net/20.500.14106/2554
  accept: accept_bnc_licence
  credit: BNC Consortium, British National Corpus, XML Edition

# The corpora of the preset `open`. Their `megabytes` are guesses.
# The corpus wiki122 joins the first three, and nonwiki22 the other four.

wiki17:
  file: open/wikiVisual.zip
  urls: [https://github.com/jason-feng/wikiVisual/archive/1c0fac92f29f17c1603bfffbe864e0dfdff66897.zip]
  members: "*/text/AA/wiki_*"
  only_members: true
  contents: 2af13395f799dd7982c9b62fdbad0a20521e1c22f29e5ed019f2e4703b37ad32
  megabytes: 155
  words: 17528225
  licence: CC BY-SA 3.0
  credit: Wikipedia's contributors; its first articles in 2015, through WikiExtractor

wiki35:
  file: open/wikiVisual.zip
  urls: [https://github.com/jason-feng/wikiVisual/archive/1c0fac92f29f17c1603bfffbe864e0dfdff66897.zip]
  members: "*/text/A[BC]/wiki_*"
  only_members: true
  contents: f700c534c91ff7f70644fd92429a62ecedeecce09a25b62172a2d0620f18d76c
  megabytes: 0 # the same file
  words: 35160000
  licence: CC BY-SA 3.0
  credit: Wikipedia's contributors; the next articles

wiki70:
  file: open/PatchedDistro.zip
  urls: [https://github.com/ZhouYii/PatchedDistro/archive/6433a90cc5a1311a4995e8944c7d6d25fb9bc811.zip]
  members: "*/data/A[A-I]/wiki_*"
  only_members: true
  contents: 494fc59d59d37c1c69ea1eca66ff86a95ab7fadeb4527e7fc110ce769466949e
  megabytes: 300
  words: 69700000
  licence: CC BY-SA 3.0
  credit: Wikipedia's contributors; later and shorter articles

british-novels:
  file: open/ELTeC-eng.zip
  urls: [https://github.com/COST-ELTeC/ELTeC-eng/archive/3db3b6738a836f0e1b276b6c9703e42f4297f978.zip]
  members: "*/level1/*.xml"
  without: "*/ENG18460_Reynolds.xml" # the copy that the checksum was taken from lacks it
  only_members: true
  contents: c69057de0ebcce60b96e1b9c511d21ddb4f42d4b9b8ec85506b0d597a4ea1bdd
  megabytes: 110
  words: 11400000
  licence: the texts are in the public domain
  credit: The European Literary Text Collection (ELTeC)

oanc-slate:
  file: open/msds501.zip
  urls: [https://github.com/parrt/msds501/archive/5125b8ef739a17bf9c73685d9332b66d58a43f50.zip]
  members: "*/data/slate/*.txt"
  only_members: true
  contents: 209351ad7c3dc4d86c63508ed45133efd29e47150782122311724d314571ccc6
  megabytes: 25
  words: 4200000
  licence: free for any use, by its makers' terms at anc.org
  credit: The Open American National Corpus; a magazine

oanc-technical:
  file: open/docsearch-technical.zip
  urls: [https://github.com/Jguan0330/docsearch/archive/d0302df554b3ba1f47284c3e2fd279b53490b691.zip]
  members: "*/technical/*.txt"
  only_members: true
  contents: 011867e77f4b5bd6f25ecbf3e34494ec82ce0ceafacaac6acb5083f8b2c9984c
  megabytes: 12
  words: 5100000
  licence: free for any use, by its makers' terms at anc.org
  credit: The Open American National Corpus; medical and government text

oanc-books:
  file: open/docsearch-written.zip
  urls: [https://github.com/Jguan0330/docsearch/archive/18e42bb4bb3e3eb04ffb0e4191ec83c122675efa.zip]
  members: "*/written_2/*.txt"
  only_members: true
  contents: 557c69f2b77da455987350aa2102cddcfffa8cde2090158f8c754e3fed1ba6f4
  megabytes: 4
  words: 1400000
  licence: free for any use, by its makers' terms at anc.org
  credit: The Open American National Corpus; travel guides and other books

czech-novels:
  file: czech/novels.tar.xz # a tar with any compression will do
  urls: [https://github.com/COST-ELTeC/ELTeC-cze/archive/25cb4e935424a0254cf736bc88cfb8217721de15.tar.gz]
  members: "*level1/*.xml"
  contents: 0513e821821ea891b80f6f6bd3b9cc2e60d5f67e66ffa3c3daedb8488ac8d89b
  megabytes: 15.7
  words: 5500000
  licence: the texts are in the public domain
  credit: Institute of the Czech National Corpus, for the European Literary Text Collection (ELTeC)

czech-analogies:
  file: czech/czech_emb_corpus_no_phrase.txt
  urls:
    - https://raw.githubusercontent.com/Svobikl/cz_corpus/761ff0be2f5cc8f899b36ec31172d66138a279c1/corpus/czech_emb_corpus_no_phrase.txt
  sha256: a235b50f3b4a33dda55565dcd7e9a783d6b4fc35d0e4cc415f7648e6b27051fc
  megabytes: 0.7
  licence: Apache 2.0
  credit: Svoboda and Brychcín 2016

wordnet:
  file: nltk_data/corpora/wordnet.zip
  urls: [https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip]
  members: wordnet/data.*
  contents: 37e797b61672c9be37c0ecd498153184ffc7e944bcf8ffa4f5029c2017b63b11
  megabytes: 10.8
  licence: WordNet 3.0 licence
  credit: Princeton University

treebank:
  file: nltk_data/corpora/treebank.zip
  urls: [https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/treebank.zip]
  members: treebank/combined/*.mrg
  contents: f018900543fbff4571439fd5e5ebdae00ba53dfdd6543e48491230d76d0e06a1
  megabytes: 1.7
  licence: Linguistic Data Consortium; non-commercial use
  credit: Marcus, Santorini and Marcinkiewicz 1993; the sample that NLTK distributes

mitchell-lapata:
  file: mitchell_data.txt
  urls:
    - https://raw.githubusercontent.com/tianran/vecdcs/481dcbea42ff3f77a5ec647e63e47188a4c0d84c/acl2016_eval/phrase_similarity/original/mitchell_data.txt
  sha256: dfe02577b0aa0b85a2c9d26e94d224d52d10e32fafa467dbc4f4c65f9d089800
  megabytes: 0.35
  licence: none stated
  credit: Mitchell and Lapata 2010

grefenstette-sadrzadeh:
  file: GS2011data.txt
  urls:
    - http://www.cs.ox.ac.uk/activities/compdistmeaning/GS2011data.txt
    - https://raw.githubusercontent.com/tianran/vecdcs/481dcbea42ff3f77a5ec647e63e47188a4c0d84c/acl2016_eval/phrase_similarity/original/GS2011data.txt
  sha256: e733f60f0a10d9bd6feabe76470445f8baf2aa2c07e804eac9ea26cf8537e961
  megabytes: 0.12
  licence: none stated
  credit: Grefenstette and Sadrzadeh 2011

men:
  file: MEN_dataset_lemma_form_full
  urls:
    - https://raw.githubusercontent.com/benathi/word2gm/56bda7d964b2eede9b0280e7b9a3b9cdbb06fa38/evaluation_data/MEN/MEN_dataset_lemma_form_full
  sha256: d13c9c666691944c29aa4bdee7128fa69eb5f9734603f8c6048d1bc2ca08465a
  megabytes: 0.08
  licence: CC BY 2.0
  credit: Bruni, Tran and Baroni 2014

men-dev:
  file: MEN_dataset_lemma_form.dev
  urls:
    - https://raw.githubusercontent.com/benathi/word2gm/56bda7d964b2eede9b0280e7b9a3b9cdbb06fa38/evaluation_data/MEN/MEN_dataset_lemma_form.dev
  sha256: d7b1b92001d901dc152fa6ab019f061e6494115141f96215ed0bc88dd98f65c1
  megabytes: 0.05
  licence: CC BY 2.0
  credit: Bruni, Tran and Baroni 2014

bird:
  file: phrases/BiRD.txt
  urls:
    - https://raw.githubusercontent.com/sasaadi/BiRD/5ac54e4963452f93802748f034dd8e18eb3669e3/BiRD.txt
  sha256: 3ff0481c6c9b0060a53e441b2b4726f155b114184c4f7b8bc604c599e8a5d23c
  megabytes: 0.34
  licence: none stated in this copy
  credit: Asaadi, Mohammad and Kiritchenko 2019

ks2013:
  file: phrases/KS2013-CoNLL.txt
  urls:
    - https://raw.githubusercontent.com/francois-meyer/lexical-ambiguity-dms/118f90095c8f46beec0570d88fd8cd1f9b62b003/code/evaluation/KS2013-CoNLL.txt
  sha256: 6cbb9151a7cac8b8a9cfd4d7778e960e142fe6aec1d8ab1597d8c9d1ec416cb1
  megabytes: 0.42
  licence: none stated in this copy
  credit: Kartsaklis, Sadrzadeh and Pulman 2013

ml2008:
  file: phrases/ML2008.txt
  urls:
    - https://raw.githubusercontent.com/francois-meyer/lexical-ambiguity-dms/118f90095c8f46beec0570d88fd8cd1f9b62b003/code/evaluation/ML2008.txt
  sha256: 37cdf7e426dd8337caf4931c5d8ceba79a75614d0c881ed1e81944eb7b71f553
  megabytes: 0.15
  licence: none stated in this copy
  credit: Mitchell and Lapata 2008

relpron-dev:
  file: phrases/relpron.dev
  urls:
    - https://raw.githubusercontent.com/aaronlolo326/TCSfromDMRS/3a63b75c9ca4a06811e34b0234b33d3189aa0641/eval_data_sets/RELPRON/relpron.dev
  sha256: ad5bb6b1666967f59d869e4d18b19f8c164c71e95ad1aa5c0facbdc092738102
  megabytes: 0.03
  licence: none stated in this copy
  credit: Rimell, Maillard, Polajnar and Clark 2016

sp10k-objects:
  file: fit/dobj_annotation.txt
  urls:
    - https://raw.githubusercontent.com/HKUST-KnowComp/SP-10K/0017183faf54f8bb372704419940f286b728d650/data/dobj_annotation.txt
  sha256: 025620c507c16f636abcec9cb198f5ced27d4c3a7485f8a38adcd8e7b6c385e2
  megabytes: 0.04
  licence: none stated
  credit: Zhang, Ding and Song 2019

sp10k-subjects:
  file: fit/nsubj_annotation.txt
  urls:
    - https://raw.githubusercontent.com/HKUST-KnowComp/SP-10K/0017183faf54f8bb372704419940f286b728d650/data/nsubj_annotation.txt
  sha256: 9be438d3bd76f3ce39fc8b040732b7b64a2b19d927bc421c5085299c14351a74
  megabytes: 0.04
  licence: none stated
  credit: Zhang, Ding and Song 2019

pado:
  file: fit/pado.csv
  urls:
    - https://raw.githubusercontent.com/MughilM/RW-Eng-v3-src/2eaa8cb8bd659b8cdd0f56c77eb5378109e2bb6b/event_rep/evaluation/task_data/pado.csv
  sha256: c635998e05ab0db63a7e62636f6415a95848a2094c863428eb1fb360be91baf8
  megabytes: 0.01
  licence: CC BY-NC-SA 4.0, in this copy
  credit: Padó 2007

mcrae:
  file: fit/mcrae.csv
  urls:
    - https://raw.githubusercontent.com/MughilM/RW-Eng-v3-src/2eaa8cb8bd659b8cdd0f56c77eb5378109e2bb6b/event_rep/evaluation/task_data/mcrae.csv
  sha256: e9341d85e61bc7a8d725731726ad0a9beefe85ea9095d5cf987fb6a8bb02eeb0
  megabytes: 0.03
  licence: CC BY-NC-SA 4.0, in this copy
  credit: McRae, Spivey-Knowlton and Tanenhaus 1998

greenberg:
  file: fit/greenberg.csv
  urls:
    - https://raw.githubusercontent.com/MughilM/RW-Eng-v3-src/2eaa8cb8bd659b8cdd0f56c77eb5378109e2bb6b/event_rep/evaluation/task_data/greenberg.csv
  sha256: 4ae86f396cd61da93e128f85f8fd10e2f3a4ce7d21a97bae77b5b369649f6942
  megabytes: 0.02
  licence: CC BY-NC-SA 4.0, in this copy
  credit: Greenberg, Demberg and Sayeed 2015

stsb:
  file: sentences/stsb-en-test.csv
  urls:
    - https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-test.csv
  sha256: 11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053
  megabytes: 0.16
  licence: CC BY-SA 4.0 for the ratings; each source of the sentences has its own terms, in the copy's LICENSE
  credit: Cer, Diab, Agirre, Lopez-Gazpio and Specia 2017; the copy is Philip May's

rare-words:
  file: words/rw.csv
  urls:
    - https://raw.githubusercontent.com/vecto-ai/word-benchmarks/9b61d0e067e2e68af22160d09450f82d9544cd70/word-similarity/monolingual/en/rw.csv
  sha256: b621a724cc748e4c722e97242da16f15bbb7d73bc7f9b1f6097c11051022a899
  megabytes: 0.06
  licence: none stated in this copy
  credit: Luong, Socher and Manning 2013

spacy-model:
  file: en_core_web_sm-3.8.0-py3-none-any.whl
  urls:
    - https://github.com/explosion/spacy-models/releases/download/en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl
  sha256: 1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85
  megabytes: 12.8
  licence: MIT
  credit: Explosion

# spaCy's models for other languages. The checksums and licences are those in meta/ of explosion/spacy-models.

spacy-model-ca:
  file: ca_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/ca_core_news_sm-3.8.0/ca_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: e214211aa8da91c24ebdc453c2aa5f54fac09f44e01e65bcbdd3b0a5cb94d809
  megabytes: 18
  licence: GNU GPL 3.0
  credit: Explosion

spacy-model-da:
  file: da_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/da_core_news_sm-3.8.0/da_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 8caeb4dc26f56de8abcf70399b202a0b2223d38664b1a59f1cb8db0000808bc9
  megabytes: 11
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-de:
  file: de_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/de_core_news_sm-3.8.0/de_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: fec69fec52b1780f2d269d5af7582a5e28028738bd3190532459aeb473bfa3e7
  megabytes: 13
  licence: MIT
  credit: Explosion

spacy-model-el:
  file: el_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/el_core_news_sm-3.8.0/el_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 18df59b7f099a20d6f7cc1f964a57408a4c1663b73b5110932c1ea24f66e3027
  megabytes: 12
  licence: CC BY-NC-SA 3.0
  credit: Explosion

spacy-model-es:
  file: es_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/es_core_news_sm-3.8.0/es_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: e451a83d6df79b87e9eed0cb553f03e99e36a3bab18a7b79f0dcfd1fdf875e12
  megabytes: 12
  licence: GNU GPL 3.0
  credit: Explosion

spacy-model-fi:
  file: fi_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/fi_core_news_sm-3.8.0/fi_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 5b9bd1496f500c1fac98f5e6a5d3913aa502f188c094ecea191dc6b8a81f418d
  megabytes: 13
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-fr:
  file: fr_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/fr_core_news_sm-3.8.0/fr_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 7d6ad14cd5078e53147bfbf70fb9d433c6a3865b695fda2657140bbc59a27e29
  megabytes: 15
  licence: LGPL-LR
  credit: Explosion

spacy-model-hr:
  file: hr_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/hr_core_news_sm-3.8.0/hr_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 393ad455bba13536e6fb257bce2b5ef0253f41c1fb5249d8c16dde6cf116d196
  megabytes: 12
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-it:
  file: it_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/it_core_news_sm-3.8.0/it_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 3f617bf9a8ae0418953cf1fbf014e10272684c4229e882a7fd748b637d0100bf
  megabytes: 12
  licence: CC BY-NC-SA 3.0
  credit: Explosion

spacy-model-ja:
  file: ja_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/ja_core_news_sm-3.8.0/ja_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 65693016b7cf33ffa845af3523a9c9b8d9aabae85dfc2e46731513a5e03def04
  megabytes: 11
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-ko:
  file: ko_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/ko_core_news_sm-3.8.0/ko_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 15486b93a22ec8ee43f787390afdb4e2086851573eb12b69dd2c4f2a95b3e0a4
  megabytes: 13
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-lt:
  file: lt_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/lt_core_news_sm-3.8.0/lt_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: c1f709112fd01771c10fbd2fe7e01d9d65712c8bccd9171065a29f91c9dc151e
  megabytes: 12
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-mk:
  file: mk_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/mk_core_news_sm-3.8.0/mk_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: b6cf76608af1cf785523406b22e932fdc09a4d37c352d668a67639c446e29ad7
  megabytes: 17
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-nb:
  file: nb_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/nb_core_news_sm-3.8.0/nb_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 086f2cfcc1568b2ee49a2ab297f7910f2645ae6892f2d5d15d8b077f5d0bd773
  megabytes: 11
  licence: MIT
  credit: Explosion

spacy-model-nl:
  file: nl_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/nl_core_news_sm-3.8.0/nl_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: a76978477821f213ca76a46c686df1b1d41462905d4868bc53eac086adca8b7e
  megabytes: 12
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-pl:
  file: pl_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/pl_core_news_sm-3.8.0/pl_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 9b536db854b0cdb9132a74f68b392b8112ab6030f971bb03282462362a940dbb
  megabytes: 19
  licence: GNU GPL 3.0
  credit: Explosion

spacy-model-pt:
  file: pt_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/pt_core_news_sm-3.8.0/pt_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: c304fa04db3af73cd08a250feacf560506e15a2ec2469bd1b09f06847f6b455c
  megabytes: 12
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-ro:
  file: ro_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/ro_core_news_sm-3.8.0/ro_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 3cebfba2437131efe95345adcc7ea2131e4463915652df9099c577e618460cd9
  megabytes: 12
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-ru:
  file: ru_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/ru_core_news_sm-3.8.0/ru_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: 69978d47b43e2c4f329bebdb155e8e9d3861bba1a58ba25551419dae7d7e07fc
  megabytes: 14
  licence: MIT
  credit: Explosion

spacy-model-sl:
  file: sl_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/sl_core_news_sm-3.8.0/sl_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: d6d11f38c917d59b0fe52a15da09963bdc8011d2be288f75371e734065b6911c
  megabytes: 13
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-sv:
  file: sv_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/sv_core_news_sm-3.8.0/sv_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: be4929fb30523dca0b6672f999cdbf4d64f165419f1eed0014ca3a36599b8b4d
  megabytes: 12
  licence: CC BY-SA 4.0
  credit: Explosion

spacy-model-uk:
  file: uk_core_news_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/uk_core_news_sm-3.8.0/uk_core_news_sm-3.8.0-py3-none-any.whl]
  sha256: d20adb50b42c0dcfdedf4994dabcb96789a64983a9ab560d0c6c38a59e8efb58
  megabytes: 14
  licence: MIT
  credit: Explosion

spacy-model-zh:
  file: zh_core_web_sm-3.8.0-py3-none-any.whl
  urls: [https://github.com/explosion/spacy-models/releases/download/zh_core_web_sm-3.8.0/zh_core_web_sm-3.8.0-py3-none-any.whl]
  sha256: 7de3bd267176b9b2a8defb6997c1cd296da16c57b5e712f72ea44a51755421c8
  megabytes: 46
  licence: MIT
  credit: Explosion

# These four come from gensim's test data, so they are downloaded only on a Python for which gensim has no wheel.

sample:
  file: gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2
  urls:
    - https://raw.githubusercontent.com/piskvorky/gensim/ee2642b4fa26e689ba4595067504668bc7a89016/gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2
  sha256: a53f4648dec40467ebdcbc7a1307eddb51fe6e28e9309f6ebde81ba0d04bea2d
  megabytes: 1.7
  words: 500000
  licence: CC BY-SA 3.0
  credit: Wikipedia's contributors; cut by gensim's authors

analogies:
  file: gensim/test/test_data/questions-words.txt
  urls:
    - https://raw.githubusercontent.com/piskvorky/gensim/ee2642b4fa26e689ba4595067504668bc7a89016/gensim/test/test_data/questions-words.txt
  sha256: 8c29b3332afc46f3fb8be04cb5297bf96f39aa7131272dff57869b4485b22a36
  megabytes: 0.6
  licence: Apache 2.0, as part of word2vec
  credit: Mikolov, Chen, Corrado and Dean 2013

wordsim353:
  file: gensim/test/test_data/wordsim353.tsv
  urls:
    - https://raw.githubusercontent.com/piskvorky/gensim/ee2642b4fa26e689ba4595067504668bc7a89016/gensim/test/test_data/wordsim353.tsv
  sha256: f92a022fc2537793a15bc3a8c162ebcd74990e033a228bb6388cb71e4c0b1e1d
  megabytes: 0.01
  licence: none stated in this copy
  credit: Finkelstein and others 2002

simlex999:
  file: gensim/test/test_data/simlex999.txt
  urls:
    - https://raw.githubusercontent.com/piskvorky/gensim/ee2642b4fa26e689ba4595067504668bc7a89016/gensim/test/test_data/simlex999.txt
  sha256: d5e0501971478a511430ee880bd0121e94ac701ba86d90544d83e6d2ba3db05d
  megabytes: 0.02
  licence: none stated in this copy
  credit: Hill, Reichart and Korhonen 2015
