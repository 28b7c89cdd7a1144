"""Parsing on several processes where Python cannot fork, as on macOS and Windows."""

import gzip
import subprocess
import sys

# It has no `__main__` guard. The parser makes each word a root, so that spaCy is not needed.
SCRIPT = """
import multiprocessing, os
from synsem.pas.parsing import parse
from synsem.text.formats.conllu import Row

class Parser:
    batch_characters, processes = 200, 2

    def __init__(self, *_):
        self.parent = os.getpid()

    def parse(self, texts, notes):
        assert os.getpid() != self.parent
        for text in texts:
            yield [Row(word, word, "NOUN", "NN", "", 0, "ROOT") for word in text.split()]

print("started")
multiprocessing.set_start_method("spawn", force=True)
parse._CAN_FORK = False
parse.import_parser = parse.pipeline_folder = lambda *_: None
parse.BACK_ENDS["spacy"] = Parser
parse.parse_shard("text.txt", "model", "trees.gz", "spacy", threads=2)
"""


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    words = [f"w{number}" for number in range(4200)]
    (tmp_path / "text.txt").write_text("\n".join(words))
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("started\n", "")
    rows = gzip.decompress((tmp_path / "trees.gz").read_bytes()).decode().splitlines()
    assert [row.split("\t")[1] for row in rows if row] == words
