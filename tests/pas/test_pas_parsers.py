"""Both back ends, through the real libraries."""

import gzip
import os
import shutil
import socket
import subprocess
import sys

import pytest

from synsem.common.errors import SynsemError
from synsem.pas.parsing.parse import parse_shard
from synsem.pas.parsing.parser_models import Parsing
from synsem.pas.structures.sentences import parsed, rows
from synsem.text.prose import MAX_SENTENCE

pytestmark = pytest.mark.system

PEAK = """
import re, sys
from synsem.pas.parsing import parse
from synsem.pas.parsing import spacy_parser
from synsem.pas.parsing import stanza_parser
spacy_parser.SpacyParser.batch_characters = stanza_parser.StanzaParser.batch_characters = 5000
parse.parse_shard(*sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.fixture(params=["spacy", "stanza"])
def back_end(request):
    return request.param, request.getfixturevalue(f"{request.param}_model")


def sentences(path):
    blocks = gzip.decompress(path.read_bytes()).decode().split("\n\n")[:-1]
    return [[line.split("\t")[1] for line in block.split("\n")] for block in blocks]


def test_active_and_passive_agree_through_spacy(spacy_model, saved, tmp_path):
    source = saved("Heavy rain caused car accidents.\nCar accidents were caused by heavy rain.\n")
    trees, _ = parsed(source, tmp_path, Parsing(parser_model=str(spacy_model)))
    assert sorted(rows(trees)) == [
        (number, *row)
        for number in (1, 2)
        for row in [
            ("adj_arg1", "heavy_JJ", "rain_NN", "-"),
            ("noun_arg1", "car_NN", "accident_NN", "-"),
            ("verb_arg12", "cause_VB", "rain_NN", "accident_NN"),
        ]
    ]


def test_a_long_sentence_among_short_ones_is_cut_offline(back_end, saved, tmp_path, monkeypatch, caplog):
    parser, model = back_end
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("parsing used the network"))
    text = "The people like good food.\n" + "the dog saw a cat and " * 200 + "\n\nZoë has a new café # 1.\n"
    shard = saved(gzip.compress(text.encode()), "shard.gz")
    with caplog.at_level("INFO", "synsem"):
        parse_shard(shard, model, tmp_path / "a.gz", parser)
    found = sentences(tmp_path / "a.gz")
    assert "".join(word for words in found for word in words) == "".join(text.split())
    assert max(map(len, found)) <= MAX_SENTENCE and "cuts in long sentences" in caplog.text
    assert list(rows(tmp_path / "a.gz"))
    parse_shard(shard, model, tmp_path / "b.gz", parser)
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()


def test_an_empty_shard_gives_an_empty_parse(back_end, saved, tmp_path):
    parser, model = back_end
    parse_shard(saved(gzip.compress(b"")), model, tmp_path / "out.gz", parser)
    assert sentences(tmp_path / "out.gz") == []


@pytest.mark.parametrize("forked", [sys.platform == "linux", False])
def test_spacy_gives_the_same_parse_on_two_processes_and_after_a_reload(
    spacy_model, saved, tmp_path, monkeypatch, forked
):
    monkeypatch.setattr("synsem.pas.parsing.parse._CAN_FORK", forked)
    shard = saved("".join(f"Farmer number {n} sold the old barn.\n" for n in range(64)))
    monkeypatch.setattr("synsem.pas.parsing.spacy_parser.SpacyParser.batch_characters", 400)
    monkeypatch.setattr("synsem.pas.parsing.parse._WORDS_A_PROCESS", 1)
    parse_shard(shard, spacy_model, tmp_path / "a.gz", "spacy")
    monkeypatch.setattr("synsem.pas.parsing.spacy_parser._MAX_STRINGS", 0)
    parse_shard(shard, spacy_model, tmp_path / "b.gz", "spacy", threads=2)
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="only a fork inherits the patch")
def test_a_killed_process_gives_a_message_and_no_output(spacy_model, saved, tmp_path, monkeypatch):
    monkeypatch.setattr("synsem.pas.parsing.spacy_parser.SpacyParser.parse", lambda *_: os._exit(9))
    with pytest.raises(SynsemError, match="Use fewer threads"):
        parse_shard(saved("Rain fell.\n" * 2000), spacy_model, tmp_path / "out.gz", "spacy", threads=2)
    assert not (tmp_path / "out.gz").exists()


def test_a_gpu_that_would_not_be_used_is_refused(back_end, saved, tmp_path, monkeypatch):
    parser, model = back_end
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(SynsemError, match="leave out parser_gpu"):
        parse_shard(saved("Rain."), model, tmp_path / "out.gz", parser, gpu=True)


def test_a_damaged_model_is_refused(back_end, saved, tmp_path):
    parser, model = back_end
    copy = shutil.copytree(model, tmp_path / "model", copy_function=shutil.copyfile)
    next(copy.rglob("parser/model" if parser == "spacy" else "depparse/*.pt")).write_bytes(b"half")
    with pytest.raises(SynsemError, match="cannot load"):
        parse_shard(saved("Rain."), copy, tmp_path / "out.gz", parser)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_is_level_at_ten_times_the_input(back_end, saved, tmp_path):
    parser, model = back_end
    peaks = []
    for copies in (400, 4000):  # one line: the worst case
        shard = saved("The people in the town like good food. " * copies)
        command = [sys.executable, "-c", PEAK, shard, model, tmp_path / "out.gz", parser]
        peaks.append(int(subprocess.run(command, check=True, capture_output=True, text=True).stdout))
    assert peaks[1] < 1.15 * peaks[0]
