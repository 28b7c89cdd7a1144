"""The best PAS-CLBLM knows who does what to whom: composition, plausibility, kept phrases and their benchmarks."""

import itertools
import pickle
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import synsem
from synsem.common.norms import unit
from synsem.evaluation.api import run_test, task_test
from synsem.evaluation.tasks.thematic_fit import is_development
from synsem.pas import thematic_fit
from synsem.pas.noun_space import noun_space
from synsem.pas.phrase_counts import count_phrases, has_tag
from synsem.vectors import composing

STORED = Path(__file__).parents[1] / "stored"
SMALL = {"dim": 32, "epochs": 3, "topic_epochs": 3, "subsample": 0, "threads": 1}
PEOPLE = ["farmer", "sailor", "baker", "miner"]
FOODS = ["bread", "rice", "soup", "cheese"]
FORCES = ["army", "navy", "rebel", "pirate"]
UNSEEN = ("miner", "eat", "cheese")  # neither noun is ever seen with this verb


def tree(*words):
    """CoNLL-U for words that are written as lemma/tag/head/label."""
    fields = (word.split("/") for word in words)
    rows = (f"{n}\t{w}\t{w}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n" for n, (w, tag, head, label) in enumerate(fields, 1))
    return "".join(rows) + "\n"


def active(subject, verb, object_):
    return tree(f"{subject}/NN/2/nsubj", f"{verb}/VBD/0/root", f"{object_}/NN/2/obj")


def passive(subject, verb, object_):
    return tree(
        f"{object_}/NN/3/nsubj:pass",
        "be/VBD/3/aux:pass",
        f"{verb}/VBN/0/root",
        "by/IN/5/case",
        f"{subject}/NN/3/obl:agent",
    )


def invented_clauses():
    meals = itertools.product(PEOPLE, ["eat", "cook", "buy"], FOODS)
    clauses = [(s, v, o) for s, v, o in meals if v != "eat" or not {s, o} & set(UNSEEN)]
    clauses += itertools.product(FORCES[:2], ["defeat", "fight"], FORCES[2:])
    clauses += [("rebel", "defeat", "army"), ("baker", "run", "shop"), ("army", "run", "fort")]
    return clauses * 20


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    sentences = [active(*clause) for clause in invented_clauses()]
    sentences += [tree("house/NN/2/compound", "boat/NN/0/root"), tree("stale/JJ/2/amod", "bread/NN/0/root")] * 30
    sentences += [tree("she/PRP/2/nsubj", "buy/VBD/0/root", "boat/NN/2/obj")] * 7
    sentences += [tree("soup/NN/3/nsubj", "be/VBZ/3/cop", "by/IN/0/root")] * 300
    path = tmp_path_factory.mktemp("roles") / "roles.conllu"
    path.write_text("".join(np.random.default_rng(0).permutation(sentences)))
    return path


@pytest.fixture(scope="module")
def folder(corpus):
    synsem.train("pas-clblm", corpus, corpus.with_name("model"), **SMALL)
    return corpus.with_name("model")


@pytest.fixture(scope="module")
def model(folder):
    return synsem.load(folder)


def cosine(a, b):
    return float(unit(a) @ unit(b))


def with_settings(model, **settings):
    return model.replace(info=model.info | {"settings": model.info["settings"] | settings})


def test_a_phrase_is_nearer_to_its_paraphrase_than_to_its_reverse(model):
    clause = model.compose("army defeat rebel", "SVO")
    reverse, paraphrase = (model.compose(other, "SVO") for other in ("rebel defeat army", "navy fight pirate"))
    assert cosine(clause, reverse) < 0.7 < cosine(clause, paraphrase)
    assert cosine(model.compose("house boat", "NN"), model.compose("boat house", "NN")) < 0.9
    assert cosine(model.compose("army defeat", "SV"), model.compose("defeat army", "VO")) < 0.9


def test_a_sentence_agrees_with_its_passive_and_not_with_its_reverse(model):
    clause = ("army", "defeat", "rebel")
    plain, turned, reverse = model.embed([active(*clause), passive(*clause), active(*clause[::-1])])
    assert cosine(plain, model.compose(clause, "SVO")) == pytest.approx(1)
    assert cosine(plain, turned) > 0.98 and cosine(plain, reverse) < 0.7


def test_a_verb_takes_on_the_arguments_of_its_similar_clauses(model):
    typical = with_settings(model, role_weight=0, fit_weight=0, typical_weight=0.5)
    army, run, shop = model[["army", "run", "shop"]]
    subjects, objects = unit(model[["baker", "army"]]), unit(model[["shop", "fort"]])
    weights = np.exp((subjects @ unit(army) + objects @ unit(shop)) / composing.BANDWIDTH)
    added = 0.5 * np.linalg.norm(run) * (unit(weights @ subjects) + unit(weights @ objects))
    np.testing.assert_allclose(typical.compose("army run shop", "SVO"), army + run + shop + added, atol=1e-6)

    def verb_beside(noun):
        return typical.compose(["run", noun], "VO") - model[noun]

    assert cosine(verb_beside("shop"), shop) > cosine(verb_beside("fort"), shop)


def test_a_relative_clause_points_to_the_nouns_that_fill_its_gap(model):
    described = model.compose_relative("baker", "run", "boat", head="object")
    assert cosine(described, model["shop"]) > cosine(model.compose("baker run boat", "SVO"), model["shop"])
    assert not model.compose_relative("zzz", "zzz", "zzz", "object", strict=False).any()
    with pytest.raises(synsem.SynsemError, match="subject"):
        model.compose_relative("baker", "run", "boat", head="agent")


def test_new_vectors_reach_composition_and_plausibility(folder):
    model = synsem.load(folder)
    before = model.compose("army defeat rebel", "SVO"), model.plausibility("eat", object="cheese")
    model.vectors = np.random.default_rng(0).standard_normal(model.vectors.shape)
    assert cosine(before[0], model.compose("army defeat rebel", "SVO")) < 0.9
    assert model.plausibility("eat", object="cheese") != before[1]


def test_the_subjects_of_a_verb_are_not_its_objects(model):
    for role, expected in (("subject", PEOPLE), ("object", FOODS)):
        assert {word for word, _ in model.fillers("eat", role, 4)} == {f"{noun}_NN" for noun in expected}
    subject, verb, object_ = UNSEEN
    assert model.plausibility(verb, subject, object_) > model.plausibility(verb, object_, subject)
    assert {word: seen for word, _, _, seen in model.fillers("eat", counts=True)}["cheese_NN"] == 0


def test_plausibility_follows_its_equation(model, monkeypatch):
    monkeypatch.setattr(thematic_fit, "BORROWED", 0)
    space = noun_space(model.vectors, has_tag(model.words, "NN"))
    verb, noun, *fillers = space.whitened(model[["defeat", "pirate", "rebel", "pirate", "army"]])
    damped = np.array([40, 40, 20]) ** 0.75
    shares = damped / damped.sum()
    density = shares @ np.exp((np.array(fillers) @ noun - 1) / 0.15)
    as_object = (80 + 2.5) / (80 + 5)
    expected = np.log(density) + 4.5 * cosine(noun, shares @ fillers) + 2 * noun @ verb + 0.4 * np.log(as_object)
    expected += 0.5 * np.log(1 + 40)
    assert model.plausibility("defeat", object="pirate") == pytest.approx(expected, abs=1e-4)


def test_phrases_are_counted_however_the_corpus_is_cut():
    words = ["a_NN", "b_NN", "she_PRP", "c_VB"]
    structures = np.random.default_rng(0).integers([0, -1, -1, -1], 4, (500, 4))
    expected = Counter()
    for category, predicate, *arguments in structures.tolist():
        nouns = [word if word in (0, 1) else -1 for word in arguments]
        if category != 3 and predicate >= 0 and nouns != [-1, -1]:
            expected[category, predicate, *nouns] += 1
    for blocks in (1, 37):
        table = count_phrases(np.array_split(structures, blocks), words, np.zeros((0, 5), np.int32))
        assert {tuple(row[:4]): row[4] for row in table.tolist()} == expected and len(table) == len(expected)


def test_the_nearest_phrases_keep_the_roles_and_have_their_counts(model):
    found = model.nearest_phrases(model.compose("army defeat rebel", "SVO"), 4, ["SVO"])
    assert found[0] == ("army_NN defeat_VB rebel_NN", "SVO", pytest.approx(1), 20)
    assert all(near.phrase.split()[0] in ("army_NN", "navy_NN") for near in found)
    everything = model.nearest_phrases(model["boat"], 1000)
    counts = {near.phrase: near.corpus_count for near in everything}
    assert (counts["buy_VB boat_NN"], counts["eat_VB rice_NN"], counts["stale_JJ bread_NN"]) == (7, 60, 30)
    assert len(counts) == len(everything) and not any("she" in phrase for phrase in counts)
    assert min(near.corpus_count for near in model.nearest_phrases(model["boat"], 1000, min_count=30)) == 30
    assert model.nearest_phrases(model["boat"], min_count=10**6) == []
    assert model.phrase_count("VO", {0: model.find("eat"), 2: model.find("rice")}) == 60


def test_phrases_with_a_light_verb_give_way_to_others(model):
    vectors = unit(np.array(model.vectors))
    vectors[model.find("cook")] *= 0.01
    light = model.replace(vectors=vectors)
    found = [near.phrase for near in light.nearest_phrases(light["rice"], 3, ["VO"])]
    assert light.similarity("rice", light.compose("cook rice", "VO")) > 0.9 and not any("cook" in one for one in found)
    assert light.nearest_phrases(light.compose("cook rice", "VO"), 1, ["VO"])[0].phrase == "cook_VB rice_NN"


def test_a_model_without_phrases_says_how_to_get_them(clblm):
    paper = synsem.load(clblm)
    with pytest.raises(synsem.SynsemError, match="keep_phrases"):
        paper.nearest_phrases(paper["dog"])
    with pytest.raises(synsem.SynsemError, match="held_out"):
        synsem.evaluate(paper, "role-reversal")


def test_a_pickled_model_composes_alike(model):
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.compose("army run shop", "SVO") == model.compose("army run shop", "SVO")).all()


def counts_of(model):
    return {near.phrase: near.corpus_count for near in model.nearest_phrases(model.vectors[0], 1000)}


def test_continued_training_adds_to_the_counts_of_the_phrases(model, folder, saved):
    more = saved(active("wolf", "eat", "rice") * 500, "more.conllu")
    before, after = counts_of(model), counts_of(synsem.train("pas-clblm", more, start_from=folder, epochs=0))
    assert after == before | {"wolf_NN eat_VB rice_NN": 500, "eat_VB rice_NN": 560}


def test_a_model_without_phrases_passes_on_its_pairs(corpus, saved, tmp_path):
    synsem.train("pas-clblm", corpus, tmp_path / "old", recipe="paper", dim=8, epochs=0)
    more = saved(active("wolf", "eat", "rice") * 5, "more.conllu")
    new = synsem.train("pas-clblm", more, start_from=tmp_path / "old", epochs=0, typical_weight=0.4)
    assert counts_of(new)["eat_VB rice_NN"] == 65


def test_a_model_with_unknown_pairs_keeps_the_papers_plausibility(corpus, tmp_path):
    shutil.copytree(STORED / "format-1/pas-clblm", tmp_path / "old")
    new = synsem.train("pas-clblm", corpus, start_from=tmp_path / "old", epochs=1, keep_phrases=True, held_out=9)
    assert new.scorer is new.predictor and counts_of(new)["stale_JJ bread_NN"] > 20


def test_role_reversal_uses_held_out_clauses_or_a_sample(model, corpus, cbsowm):
    sampled = synsem.evaluate(model, "role-reversal").set_index("metric")
    assert sampled["value"].min() > 85 and sampled["note"].str.contains("counts only").all()
    held = synsem.train("pas-clblm", corpus, **SMALL, held_out=5, role_weight=0, typical_weight=0)
    scores = synsem.evaluate(held, "role-reversal").set_index("metric")
    assert scores["value"]["paraphrase"] < 5 and scores["value"]["plausible"] > 90
    assert scores["total"]["plausible"] == held.info["plausibility"]["swapped_contests"] > 100
    with pytest.raises(synsem.SynsemError, match="Train pas-clblm"):
        synsem.evaluate(cbsowm, "role-reversal")


def test_role_reversal_gives_no_score_for_a_corpus_without_nouns(saved):
    pronouns = saved(tree("she/PRP/2/nsubj", "buy/VBD/0/root", "it/PRP/2/obj") * 50, "pronouns.conllu")
    with pytest.raises(synsem.SynsemError, match="gives no score"):
        synsem.evaluate(synsem.train("pas-clblm", pronouns, dim=8, epochs=0, held_out=5), "role-reversal")


def test_thematic_fit_has_counting_as_its_baseline(model, saved):
    rated = [("rice", 7), ("cheese", 6), ("zzz", 4), ("army", 1)]
    by_role = "verb,noun,role,score\neat,fork,A2,7\n" + "".join(f"eat,{noun},A1,{score}\n" for noun, score in rated)
    of_one_role = "".join(f"{verb}\t{noun}\t{score}\n" for verb in ("eat", "cook", "buy") for noun, score in rated)
    files = dict.fromkeys(["sp10k_objects", "sp10k_subjects"], saved(of_one_role)) | {"pado": saved(by_role, "a.csv")}
    scores = run_test(model, task_test("thematic-fit", **files)).set_index("metric")
    assert scores["value"]["pado"] > 0.9 and scores["value"]["pado-counting"] == pytest.approx(0.6**0.5)
    assert scores.loc["pado", ["used", "total"]].tolist() == [3, 4]
    assert (scores["total"]["pado-seen"], scores["total"]["pado-unseen"]) == (1, 3)
    development = sum(map(is_development, ["eat", "cook", "buy"]))
    assert scores["total"]["sp10k-objects-dev"] == 4 * development == 12 - scores["total"]["sp10k-objects"]
    with pytest.raises(synsem.SynsemError, match="line 3"):
        run_test(model, task_test("thematic-fit", **files | {"pado": saved("v,n,r,s\neat,rice,A1,2\neat,3", "b.csv")}))
