"""One contract for every model: deterministic, learning, resumable, and clear when it cannot train."""

import errno
import os
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pydantic
import pytest

import synsem
from synsem import SynsemError
from synsem.common import cores
from synsem.models import loop
from synsem.models.model import models, settings_from
from synsem.storage import stored

MODELS = list(models())
PAS_MODELS = [name for name, model in models().items() if model.parsed]
WINDOWED = [name for name, model in models().items() if model.architecture.bag or model.architecture.sequence]
RECIPES = [(name, "paper") for name in MODELS] + [(name, "best") for name in MODELS if models()[name].best]


def lexicon_for(model):
    return {"lexicon": "inflect"} if models()[model].needs_lexicon else {}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def train(text, trees, tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "available_cores", lambda: 100)  # so that a test gets the threads that it asks for

    def run(model, name, **settings):
        own = {"subsample": 0.05} if model in WINDOWED else {}
        source = trees if model in PAS_MODELS else text
        synsem.train(
            model,
            source,
            tmp_path / name,
            **{"recipe": "paper", "dim": 18, "epochs": 3} | lexicon_for(model) | own | settings,
        )
        return tmp_path / name

    return run


@pytest.mark.parametrize(("name", "recipe"), RECIPES)
def test_a_stored_model_is_what_its_module_declares(train, name, recipe):
    model, stored = models()[name], synsem.load(train(name, "model", recipe=recipe, epochs=0))
    assert ("syntactic" in stored.spaces) == model.architecture.has_subspaces
    assert stored.can_build == model.needs_lexicon
    by_equation12 = name in ("cbsow", "cbsowm") and recipe == "paper"
    assert model.analogy_method(stored.info["settings"]) == ("equation12" if by_equation12 else "offsets")


@pytest.mark.parametrize("model", MODELS)
def test_a_seed_fixes_the_bytes_and_the_loss_falls(train, model):
    one, again, other = train(model, "one"), train(model, "again"), train(model, "other", seed=2)
    assert contents(one) == contents(again)
    assert contents(one)["vectors.npy"] != contents(other)["vectors.npy"]
    losses = pd.read_csv(one / "loss.tsv", sep="\t").groupby("pass")["loss"].mean()
    assert losses.iloc[0] > losses.iloc[-1] > 0


@pytest.mark.parametrize(("model", "recipe"), RECIPES)
def test_words_of_one_topic_end_up_together(train, model, recipe):
    own = {"recipe": "best"} if recipe == "best" else {}
    vectors = synsem.load(train(model, "model", epochs=10, **own))
    animals, people = ["dog", "cat", "horse", "bird"], ["king", "queen", "student", "poet"]
    within = np.mean([vectors.similarity("fox", word) for word in animals])
    assert within > np.mean([vectors.similarity("fox", word) for word in people])


@pytest.mark.parametrize("output", ["hierarchical", "negative"])
@pytest.mark.parametrize("model", WINDOWED)
def test_deterministic_threads_give_the_same_bytes(train, model, output):
    settings = {"parallel": "repeatable", "output": output, "epochs": 1, "dim": 70}
    results = [contents(train(model, str(count), threads=count, **settings)) for count in (1, 2, 3, 5)]
    assert results[1:] == results[:-1]


@pytest.mark.parametrize("model", ["cbsowm", "skipgram"])
def test_deterministic_threads_agree_on_a_large_vocabulary_and_short_lines(tmp_path, model, monkeypatch):
    monkeypatch.setattr(cores, "available_cores", lambda: 100)
    generator = np.random.default_rng(0)
    lines = [[f"w{word}" for word in generator.integers(0, 600, size)] for size in generator.integers(1, 9, 3000)]
    one, many = (
        synsem.train(model, lines, threads=count, parallel="repeatable", dim=40, **lexicon_for(model))
        for count in (1, 35)
    )
    assert np.array_equal(one.vectors, many.vectors)


@pytest.mark.parametrize("variable", ["SLURM_CPUS_PER_TASK", "NSLOTS"])
def test_threads_keep_to_what_the_scheduler_gave(text, monkeypatch, caplog, variable):
    monkeypatch.setenv(variable, "1")
    vectors = synsem.train("cbow", text, threads=8, dim=8, epochs=1)
    assert caplog.text.count("Using 1 of the 8 threads") == 1 and vectors.info["settings"]["parallel"] == "repeatable"


def test_training_runs_where_wordsim353_cannot_be_had(train, monkeypatch):
    def offline(name):
        raise SynsemError(f"Could not download {name}.")

    online = contents(train("pas-clblm", "online"))
    monkeypatch.setattr("synsem.training.train.packaged", offline)
    assert contents(train("pas-clblm", "offline"))["vectors.npy"] == online["vectors.npy"]


def test_a_suffix_in_every_window_does_not_upset_deterministic_threads(train):
    settings = {"window": 10, "subsample": 0, "rate": 0.07}
    alone, team = (
        pd.read_csv(train("cbom", mode, parallel=mode, **settings) / "loss.tsv", sep="\t")["loss"].iloc[-1]
        for mode in ("single", "repeatable")
    )
    assert team == pytest.approx(alone, rel=0.05)


def test_threads_that_only_prepare_examples_change_nothing(train):
    one, two = (contents(train("cbow", str(count), parallel="single", threads=count)) for count in (1, 2))
    assert one == two


def test_glove_is_the_same_on_any_threads(train):
    assert contents(train("glove", "one")) == contents(train("glove", "four", threads=4))


@pytest.mark.parametrize("model", ["cbsowm", "skipgram", "pas-clblm"])
def test_hogwild_threads_see_every_example_once(train, model):
    logs = [pd.read_csv(train(model, str(n), threads=n, parallel="lock-free") / "loss.tsv", sep="\t") for n in (1, 3)]
    assert logs[0]["items"].sum() == logs[1]["items"].sum()
    assert logs[1]["loss"].iloc[-1] == pytest.approx(logs[0]["loss"].iloc[-1], rel=0.1)


# The command line, with a checkpoint after every step and a signal to itself in the third.
INTERRUPTED = """
import os, sys
from synsem.cli.main import main
from synsem.models import loop
number, made, step = int(sys.argv.pop(1)), [], loop.Step
if number == 9:
    loop.CHECKPOINT_SECONDS, loop.CHECKPOINT_SHARE = 0, 1e9
def counted(*fields):
    made.append(1)
    if len(made) == 3:
        os.kill(os.getpid(), number)
    return step(*fields)
loop.Step = counted
main()
"""


def interrupt(model, source, out, number):
    options = ["--out", out, "--dim", "18", "--epochs", "5", "--recipe", "paper"]
    options += [f"--{name}={value}" for name, value in lexicon_for(model).items()]
    command = [sys.executable, "-c", INTERRUPTED, str(int(number)), "train", model, source, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0 and "Traceback" not in done.stderr
    assert not out.exists() and out.with_name(f".{out.name}.checkpoint").exists()


@pytest.mark.parametrize(
    ("model", "number"),
    [*((model, signal.SIGKILL) for model in MODELS), ("cbow", signal.SIGTERM), ("glove", signal.SIGINT)],
)
def test_killed_and_resumed_equals_unbroken(text, trees, tmp_path, caplog, model, number):
    source = trees if model in PAS_MODELS else text
    interrupt(model, source, tmp_path / "broken", number)
    for name in ("broken", "whole"):
        synsem.train(model, source, tmp_path / name, recipe="paper", dim=18, epochs=5, **lexicon_for(model))
    assert caplog.text.count("Resuming") == 1
    assert contents(tmp_path / "broken") == contents(tmp_path / "whole")
    assert sorted(os.listdir(tmp_path)) == ["broken", "whole"]


@pytest.mark.parametrize("change", ["settings", "data", "code", "damage"])
def test_a_foreign_checkpoint_is_ignored(text, tmp_path, caplog, monkeypatch, change):
    interrupt("cbow", text, tmp_path / "model", signal.SIGTERM)
    checkpoint, source = tmp_path / ".model.checkpoint", text
    if change == "data":
        (source := tmp_path / text.name).write_text(text.read_text().replace("dog", "cat", 1))
    elif change == "code":
        monkeypatch.setattr("synsem.models.fit.code_digest", lambda *modules: "edited")
    elif change == "damage":
        checkpoint.write_bytes(checkpoint.read_bytes()[:-4])
    for name in ("model", "fresh"):
        synsem.train(
            "cbow", source, tmp_path / name, dim=18, epochs=5, window=4 if change == "settings" else 5, recipe="paper"
        )
    assert "Ignoring the checkpoint" in caplog.text and "Resuming" not in caplog.text
    assert contents(tmp_path / "model") == contents(tmp_path / "fresh")


def test_slow_checkpoints_are_spaced_to_a_twentieth_of_the_time(monkeypatch, tmp_path):
    class Ticking(loop.Trainer):
        arrays, steps, ceiling, now = [], 400, 1, 0

        def step(self, epoch, index):
            self.now += 1
            return 0.5, 1

    for cost, gap in ((0, 31), (5, 101)):
        trainer, saved = Ticking(), []

        def save(*_, trainer=trainer, saved=saved, cost=cost):
            saved.append(trainer.now)
            trainer.now += cost

        monkeypatch.setattr(loop, "_save", save)
        monkeypatch.setattr(loop, "time", type("Clock", (), {"monotonic": lambda own=trainer: own.now}))
        loop.run(trainer, "ticking", 1, tmp_path / "checkpoint", "")
        assert saved[0] == 31 and set(np.diff(saved)) == {gap}


def test_a_full_disk_keeps_the_earlier_model(train, tmp_path, monkeypatch):
    before, save = contents(train("cbow", "model")), stored._write_array

    def full(path, array):
        save(path, array)
        if path.name == "vectors.npy":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(stored, "_write_array", full)
    with pytest.raises(SynsemError, match="No space left.*free space"):
        train("cbow", "model", seed=2)
    assert os.listdir(tmp_path) == ["model"] and contents(tmp_path / "model") == before


def test_a_folder_of_other_files_is_never_replaced(train, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/notes.txt").write_text("mine")
    with pytest.raises(SynsemError, match="something other than a model"):
        train("cbow", "model")
    assert (tmp_path / "model/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("model", MODELS)
def test_divergence_is_an_error(train, tmp_path, model):
    with pytest.raises(SynsemError, match="diverged.*Lower rate"):
        train(model, "model", rate=500, **({"tie": 0} if "tie" in models()[model].defaults else {}))
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(("model", "recipe"), RECIPES)
def test_the_untrained_loss_is_that_of_a_model_that_takes_no_steps(train, monkeypatch, model, recipe):
    judged = []
    monkeypatch.setattr(loop, "exceeds", lambda *figures: judged.append(figures))
    train(model, "model", recipe=recipe, rate=1e-9, epochs=1)
    total, items, untrained = judged[-1]
    loss = total / items
    assert loss < untrained if model == "glove" else loss == pytest.approx(untrained, rel=1e-3)  # biases ignore rate


@pytest.mark.parametrize(
    ("model", "steps"), [("cbow", {"rate": 0.2, "step_limit": 0}), ("pas-lblm", {"rate": 3, "noise": "role"})]
)
def test_a_model_that_ends_worse_than_it_began_is_not_stored(trees, tmp_path, model, steps):
    noise = np.random.default_rng(0).integers(50, size=(200, 100)).astype(str).tolist()
    source = trees if model in PAS_MODELS else noise
    with pytest.raises(SynsemError, match=f"{model} ended with loss .* before training. Lower rate."):
        synsem.train(model, source, tmp_path / "model", recipe="paper", dim=18, epochs=1, subsample=0, **steps)
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(("model", "recipe"), [pair for pair in RECIPES if pair[0] in WINDOWED])
def test_a_stored_model_learns_one_short_sentence(tmp_path, model, recipe):
    generator = np.random.default_rng(0)
    firsts = generator.integers(0, 40, (8000, 1)) * 10  # each line keeps to one of 40 groups of ten words
    lines = np.char.add("w", (firsts + generator.integers(0, 10, (8000, 8))).astype(str)).tolist()
    options = {"recipe": recipe, "dim": 24} | ({"epochs": 5} if recipe == "paper" else {})
    synsem.train(model, lines, tmp_path / "old", **options, **lexicon_for(model))
    synsem.train(model, [["w11", "w222", "novel", "w333"]] * 200, tmp_path / "new", start_from=tmp_path / "old")
    log = pd.read_csv(tmp_path / "new/loss.tsv", sep="\t")
    assert log["items"].min() > 200 and log["loss"].iloc[-1] < 0.8 * min(log["loss"].iloc[0], np.log(2))


@pytest.mark.parametrize(("model", "recipe"), [pair for pair in RECIPES if pair[0] in PAS_MODELS])
def test_a_stored_pas_model_learns_one_short_sentence(train, saved, tmp_path, model, recipe):
    rows = [("poet", "NN", 2, "nsubj"), ("zorble", "VB", 0, "root"), ("dog", "NN", 2, "obj")]
    lines = [f"{n}\t{w}\t{w}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n" for n, (w, tag, head, label) in enumerate(rows, 1)]
    source = saved(("".join(lines) + "\n") * 200, "one.conllu")
    synsem.train(model, source, tmp_path / "new", start_from=train(model, "old", recipe=recipe, subsample=0))
    log = pd.read_csv(tmp_path / "new/loss.tsv", sep="\t")
    assert log["items"].min() > 50 and log["loss"].iloc[-1] < log["loss"].iloc[0]


def test_text_that_surprises_a_stored_model_is_not_taken_for_divergence(tmp_path):
    pairs = [[f"a{n}", f"b{n}"] for n in range(20)]
    options = {"output": "negative", "subsample": 0, "dim": 16, "epochs": 20, "rate": 0.1, "average": False}
    synsem.train("cbow", pairs * 200, tmp_path / "old", **options)
    crossed = [[f"a{n}", f"b{n ^ 1}"] for n in range(2)] * 2000
    synsem.train("cbow", crossed, tmp_path / "new", start_from=tmp_path / "old", epochs=1, rate=1e-6)
    assert pd.read_csv(tmp_path / "new/loss.tsv", sep="\t")["loss"].item() > 3 * np.log(2)
    with pytest.raises(SynsemError, match="Lower rate"):
        synsem.train("cbow", crossed, start_from=tmp_path / "old", epochs=1, rate=500)


@pytest.mark.parametrize(
    ("model", "given", "name", "need"),
    [
        ("cbsowm", {"negatives": 9}, "negatives", "output set to negative"),
        ("skipgram", {"reuse": 1}, "reuse", "output set to negative"),
        ("csow", {"average": True}, "average", "a model that sums"),
        ("csow", {"window": 7, "sequence_window": 2}, "window", "sequence_window"),
        ("glove", {"alpha": 0, "x_max": 3}, "x_max", "alpha above 0"),
        ("pas-clblm", {"tuples": 10}, "tuples", "composition set to tuples"),
        ("pas-clblm", {"topic_epochs": 2}, "topic_epochs", "topic_share above 0"),
    ],
)
def test_a_setting_that_would_be_ignored_is_refused_unless_it_is_inherited(model, given, name, need):
    model = models()[model]
    with pytest.raises(SynsemError, match=f"would ignore {name}, which needs {need}"):
        model.resolve("paper", given)
    settings = model.resolve("paper", inherited=given | {"gone": 1})
    assert settings == model.resolve("paper", given | {name: model.defaults[name]}) and name in model.ignored(settings)


@pytest.mark.parametrize(("model", "recipe"), RECIPES)
def test_resolved_settings_resolve_to_themselves(model, recipe):
    settings = models()[model].resolve(recipe)
    assert models()[model].resolve("paper", dict(settings)) == settings
    assert settings_from(settings.stored()) == settings and settings.model == settings.stored()["model"] == model
    with pytest.raises(pydantic.ValidationError, match="frozen"):
        settings.dim = 7


def test_stored_settings_of_an_older_format_are_filled_in():
    settings = settings_from({"model": "cbsowm", "dim": 12, "window": 3, "retired": True})
    assert (settings.syntactic_dim, settings.sequence_window, settings.smooth) == (4, 3, False)


def test_models_are_declared_without_numba_and_import_no_later_stage():
    code = """
import pkgutil, sys, synsem.models.fit
synsem.models.model.models()
assert "numba" not in sys.modules
for package in ("synsem.kernels", "synsem.models"):
    for found in pkgutil.walk_packages(pkgutil.resolve_name(package).__path__, f"{package}."):
        pkgutil.resolve_name(found.name)
print(*{name.split(".")[1] for name in sys.modules if name.startswith("synsem.")})
"""
    packages = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "kernels" in packages and not packages & {"vectors", "exchange", "training", "evaluation", "apps"}


def test_a_model_too_large_is_refused_with_its_size(train, monkeypatch):
    monkeypatch.setattr("synsem.models.fit.available_mb", lambda: 400)
    with pytest.raises(SynsemError, match=r"needs about [\d,]+ MB of memory, and there are 400 MB"):
        train("csow", "model", dim=100_000)


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [
        ([], {}, "holds no words"),
        ([["one", "two"]], {}, "lower min_count"),
        ([["one", "two"]] * 9, {"subsample": 1e-9}, "nothing to learn"),
        ([{"text": "one two"}], {}, "Document 1 is of type dict"),
        ([["one", 2]], {}, "Tokens are strings"),
        ([], {"windwo": 2}, "Did you mean 'window'"),
        ([], {"output": "negative", "negatives": 0}, "negatives must be a whole number from 1"),
        ([], {"rate": 0}, "rate must be"),
        ([], {"output": "hierarchical"}, "Set output to negative"),
        ([], {"x_max": 5}, "cbow has no setting x_max"),
    ],
)
def test_bad_requests_say_what_to_do(sentences, settings, message):
    with pytest.raises(SynsemError, match=message):
        synsem.train("cbow", sentences, **settings)
