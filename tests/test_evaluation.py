"""Each metric on a known answer, and against a library that computes the same thing."""

import contextlib
import itertools

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

import synsem
from synsem import SynsemError
from synsem.evaluation import analogy, bootstrap, orthogonality, phrases, pos, similarity
from synsem.evaluation.questions import read_questions
from synsem.evaluation.ratings import read_pairs
from synsem.exchange.vector_files import write_vectors
from synsem.io.downloads import packaged
from synsem.vectors.queries import Vectors


def vectors_of(table, cut=None, **settings):
    return Vectors(list(table), np.array(list(table.values()), np.float32), {"settings": settings}, semantic_dim=cut)


def ask(tmp_path, vectors, text):
    (tmp_path / "questions").write_text(text)
    return analogy.answer(vectors, read_questions(tmp_path / "questions"))


@pytest.fixture(scope="module")
def noisy():
    """Vectors in which about half of Google's analogies work."""
    questions, generator, table = (read_questions(packaged("analogies"))[::7], np.random.default_rng(0), {})
    for _, rows in questions.groupby("section"):
        relation = generator.normal(size=16)
        for a, b in zip([*rows["a"], *rows["c"]], [*rows["b"], *rows["d"]], strict=True):
            table.setdefault(
                b, table.setdefault(a, generator.normal(size=16)) + relation + generator.normal(0, 0.5, 16)
            )
    table = dict(list(table.items())[5:]) | {f"filler{n}": generator.normal(size=16) for n in range(4000)}
    return vectors_of({word: table[word] for word in generator.permutation(list(table)).tolist()}), questions


@pytest.mark.parametrize(("metric", "cut"), [("accuracy", 10**6), ("accuracy_30k", 4000)])
def test_accuracy_equals_gensims_on_the_export(noisy, tmp_path, monkeypatch, metric, cut):
    monkeypatch.setattr(analogy, "CUT", 4000)
    vectors, questions = noisy
    text = ": all\n" + "\n".join(questions[analogy.ROLES].agg(" ".join, axis=1)).title()
    ours = analogy.summarise(ask(tmp_path, vectors, text)).set_index("metric").loc[metric]
    write_vectors(vectors.words, vectors.vectors, tmp_path / "export.vec")
    keyed = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(tmp_path / "export.vec")
    theirs, sections = keyed.evaluate_word_analogies(tmp_path / "questions", restrict_vocab=cut)
    assert 0.1 < theirs < 0.9 and ours["value"] == pytest.approx(100 * theirs)
    assert ours["used"] == len(sections[-1]["correct"] + sections[-1]["incorrect"]) < ours["total"]


def test_equation_12_scales_each_half(tmp_path):
    table = {
        "big": [1, 0, 1, 0],
        "bigger": [1, 0, 0, 1],
        "small": [0, 9, 1, 0],
        "smaller": [0, 1, 0, 1],
        "tiny": [0, 9, 1, 0.1],
    }
    answers = ask(tmp_path, vectors_of(table, 2, model="cbsow", syntactic_weight=0), "big bigger small smaller")
    assert answers.loc[0, ["equation12", "equation12_raw", "correct"]].tolist() == [True, False, True]


def test_ties_go_to_the_frequent_word_and_zero_differences_have_no_cosine(tmp_path):
    table = {"a": [1, 0, 1, 0], "b": [1, 0, 0, 1], "c": [0, 1, 1, 0], "z": [0, 1, 0, 1], "e": [0, 1, 0, 1]}
    answers = ask(tmp_path, vectors_of(table), "a b c z\na b c e\na z c e\na b c unknown\nb a z b\nb a c z")
    assert answers["correct"].tolist()[:4] == [True, False, True, False]
    np.testing.assert_allclose(answers["cosine"][[0, 2, 3, 5]], [0, np.nan, np.nan, 0.5**0.5])
    scores = analogy.summarise(answers[:4]).set_index("metric")
    assert scores.loc[["accuracy", "accuracy_all"], "value"].tolist() == pytest.approx([200 / 3, 50])
    assert scores.loc["cosine", ["used", "total"]].tolist() == [2, 3]


def test_development_and_test_questions_share_no_pair():
    questions = read_questions(packaged("analogies"))
    pairs = {
        split: {*(rows["a"] + " " + rows["b"]), *(rows["c"] + " " + rows["d"])}
        for split, rows in questions.groupby("split")
    }
    assert len(questions) == 19_544 and not pairs["development"] & pairs["test"]
    assert len(pairs["development"]) / len(pairs["mixed"]) == pytest.approx(1 / 3, abs=0.05)


def test_regression_and_its_replicates_agree_with_statsmodels(noisy):
    answers = analogy.answer(noisy[0], noisy[1].reset_index(drop=True))
    answers["correct"] = np.random.default_rng(0).random(len(answers)) < 1 / (1 + np.exp(3 * answers["cosine"]))
    ours, used = orthogonality._regression(answers).iloc[0], answers["known"].to_numpy()
    y, x = answers["correct"][used].astype(float), sm.add_constant(answers["cosine"][used])
    fit = sm.Logit(y, x).fit(disp=False)
    assert (ours["value"], ours["p"]) == pytest.approx((fit.params.iloc[1], fit.pvalues.iloc[1]))
    low, high = bootstrap.interval(*ours[["value", "replicates", "units", "scale"]])
    assert low < -3 < high < 0
    pairs = analogy.PairBootstrap(answers)
    weights = (pairs.weights[1, pairs.first] * pairs.weights[1, pairs.second])[used]
    refit = sm.GLM(y, x, sm.families.Binomial(), freq_weights=weights).fit()
    assert ours["replicates"][0] == pytest.approx(refit.params.iloc[1], rel=1e-4)
    assert pairs.mean(answers["correct"].astype(float), answers["known"])[1] == pytest.approx(
        np.average(y, weights=weights)
    )
    assert np.isnan(orthogonality._regression(answers.assign(correct=False))["value"]).all()


def test_spearman_and_its_replicates_agree_with_scipy():
    generator = np.random.default_rng(0)
    predicted = generator.integers(12, size=30).astype(float)
    ratings = [generator.integers(5, size=generator.integers(1, 5)) + value // 3 for value in predicted]
    predicted[3] = np.nan
    ours = bootstrap.spearman(predicted, ratings, bootstrap.item_weights(30))
    for replicate, weights in enumerate(bootstrap.item_weights(30)[:4]):
        rows = [(predicted[i], r) for i in np.repeat(np.arange(30), weights.astype(int)) if i != 3 for r in ratings[i]]
        assert ours[replicate] == pytest.approx(spearmanr(rows)[0])


RATINGS = 'null|nan|9.5\ncafé|"|1.25\nnan|café|5\nnan|unseen|2\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("top", ["", "Word 1|Word 2|Human (mean)\n", "Ratings of 2024\n||\nw1|w2|score\n"])
@pytest.mark.parametrize(("separator", "point"), [("\t", "."), (",", "."), (";", ","), (" ", "."), ("\u00a0", ".")])
def test_ratings_as_people_save_them(tmp_path, separator, point, top, encoding):
    if separator in " \u00a0":
        top = top.replace("||", "").replace("Ratings of 2024", "Some ratings")
    (tmp_path / "mine").write_bytes((top + RATINGS).replace(".", point).replace("|", separator).encode(encoding))
    vectors = vectors_of({"null": [1, 0], "nan": [1, 0.1], "café": [1, 1], '"': [-1, 0]})
    score = similarity.similarity(vectors, read_pairs(tmp_path / "mine"), "rho").iloc[0]
    assert score[["value", "used", "total", "unknown"]].tolist() == [pytest.approx(1), 3, 4, 1]


def test_named_columns_come_in_any_order_and_hide_no_bad_row(tmp_path):
    (path := tmp_path / "mine").write_text('Score,note,word2,word1\n"7,5",,tea,cup\n')
    assert read_pairs(path) == [(("cup", "tea"), (None, None), 7.5)]
    path.write_text("word1,word2,score\ncup,tea,n/a\nsun,hot,3\n")
    with pytest.raises(SynsemError, match="line 2"):
        read_pairs(path)


def test_tags_participants_and_bad_rows(tmp_path):
    (path := tmp_path / "mine").write_text("p1 sun-n shine-v 4\np2 sun-n shine-v 6\np1 sun-n red-j 1\n")
    assert [(pair.noun_verb, pair.rating) for pair in read_pairs(path)] == [(True, 5), (False, 1)]
    path.write_text("a b 1\nc d high\n")
    with pytest.raises(SynsemError, match="mine, line 2: expected two words and a rating"):
        read_pairs(path)


@given(st.text('ab1.:\t,;" \n()', max_size=80))
def test_any_text_gives_rows_or_a_clear_error(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "fuzzed.mrg").write_text(text)
    for reader in (
        read_pairs,
        read_questions,
        pos.read_treebank,
        synsem.load,
        lambda p: phrases.read_ratings(p, p),
    ):
        with contextlib.suppress(SynsemError):
            assert len(reader(path)) > 0


def test_phrases_keep_their_word_order_and_their_unknown_words(tmp_path, clblm):
    (tmp_path / "two").write_text(
        "participant type group a b c d rating\n"
        + "".join(
            f"p{n} verbobjects 0 cat hunt {noun} {verb} {rating + n}\n"
            for n in (0, 1)
            for noun, verb, rating in (("cat", "hunted", 6), ("dog", "play", 4), ("unicorn", "talk", 1))
        )
    )
    (tmp_path / "three").write_text("p0 hunt dog cat play 6 HIGH\np0 hunt dog cat talk 1 LOW\n")
    ratings, vectors = phrases.read_ratings(tmp_path / "two", tmp_path / "three"), synsem.load(clblm)
    assert ("VO", ("hunt", "cat"), ("play", "dog")) in ratings["VO"]
    assert ("SVO", ("dog", "hunt", "cat"), ("dog", "talk", "cat")) in ratings["SVO"]
    scores = phrases.phrase_similarity(vectors, ratings).set_index("metric")
    assert set(scores.index) == {"VO", "SVO-SVO", "SVO-V", "SVO-SVO-averaged", "SVO-V-averaged", "V-V", "V-V-averaged"}
    verbs_alone = [vectors.similarity("hunt_VB", landmark) for landmark in ("play_VB", "talk_VB")]
    assert scores.loc["V-V", "value"] == pytest.approx(spearmanr(verbs_alone, [6, 1])[0])
    assert scores.loc["VO", ["used", "unknown"]].tolist() == [3, 1]
    others = [vectors.compose(phrase, "VO", strict=False) for phrase in ("hunt cat", "play dog", "talk unicorn")]
    cosines = [vectors.similarity("hunt cat", other) for other in others]
    assert scores.loc["VO", "value"] == pytest.approx(spearmanr(cosines * 2, [6, 4, 1, 7, 5, 2])[0])


def test_human_agreement():
    raters = np.array([[1, 2, 3, 4, 5], [2, 1, 3, 5, 4], [1, 3, 2, 4, 7]])
    items = {item: [(f"p{n}", rating) for n, rating in enumerate(column)] for item, column in enumerate(raters.T)}
    between = np.mean([spearmanr(a, b)[0] for a, b in itertools.combinations(raters, 2)])
    with_rest = np.mean([spearmanr(raters[n], np.delete(raters, n, 0).mean(axis=0))[0] for n in range(3)])
    assert [phrases.human_agreement(items, averaged) for averaged in (False, True)] == pytest.approx(
        [between, with_rest]
    )


def test_kmeans_goes_by_angle_and_many_to_one_agrees_with_scikit_learn():
    generator = np.random.default_rng(0)
    truth = generator.integers(2, size=200)
    points = (np.eye(2)[truth] + generator.normal(0, 0.05, (200, 2))) * generator.uniform(0.1, 50, (200, 1))
    assert adjusted_rand_score(truth, pos.cosine_kmeans(points, 2, generator)) == 1
    labels, tags = generator.integers(5, size=200), generator.integers(3, size=200)
    assert pos.many_to_one(labels, np.eye(3)[tags]).sum() == contingency_matrix(labels, tags).max(axis=1).sum()


def test_pos_induction_with_fewer_vectors_than_clusters(tmp_path):
    (tmp_path / "a.mrg").write_text("( (S (NNS Dogs) (VBZ dogs) (NNS cats) (-NONE- *) (VBD ran) (. .) (CD 7) (. .)) )")
    vectors = vectors_of({"dogs": [1, 1, 0], "cats": [-1, 1, 0], "ran": [1, 0, 1]}, cut=1)
    scores = pos.pos_induction(vectors, pos.read_treebank(tmp_path), 1)
    assert scores[["value", "used", "total"]].to_numpy().tolist() == [[75, 4, 7], [pytest.approx(500 / 7), 7, 7]]


def test_only_the_journal_is_read_from_a_whole_treebank(saved, tmp_path):
    saved("( (S (NNS Stocks) (VBD fell)) )", "wsj_copy/parsed/mrg/wsj/00/WSJ_0001.MRG")
    brown = saved("( (S (NNS Cows) (VBD fell)) )", "wsj_copy/parsed/mrg/brown/cf/cf01.mrg").parent
    assert pos.read_treebank(tmp_path).sum(axis=1).to_dict() == {"fell": 1, "stocks": 1}
    assert pos.read_treebank(brown).index.tolist() == ["cows", "fell"]
    with pytest.raises(SynsemError, match="parsed/mrg/wsj"):
        pos.read_treebank(saved("Stocks/NNS fell/VBD", "tagged/wsj_0001.pos").parent)


def test_the_real_test_sets_have_their_known_sizes(mirror):
    ratings = phrases.read_ratings(mirror("mitchell_data.txt"), mirror("GS2011data.txt"))
    assert {kind: len(items) for kind, items in ratings.items()} == {"AN": 108, "NN": 108, "VO": 108, "SVO": 199}
    assert sum(pair.noun_verb for pair in read_pairs(mirror("MEN_dataset_lemma_form_full"))) == 312
    treebank = pos.read_treebank(mirror("nltk_data/corpora/treebank.zip"))
    assert isinstance(treebank, pd.DataFrame) and (treebank.to_numpy().sum(), treebank.shape[1]) == (94_084, 45)


def test_a_word_known_only_under_another_tag_is_unknown(clblm, saved):
    pairs = read_pairs(saved("dog-n cat-n 5\ndog-v king-n 1\nfox-n poet-n 2\n"))
    assert similarity.similarity(synsem.load(clblm), pairs, "rho")[["used", "unknown"]].values.tolist() == [[2, 1]]
