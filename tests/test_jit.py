import os
import shutil
import subprocess
import sys

from synsem.common.code import PACKAGE

CALLER = """
from .helper import answer
from synsem.common.jit import kernel

@kernel
def ask():
    return answer()
"""
HELPER = "from synsem.common.jit import inline\n\n@inline\ndef answer():\n    return {}\n"


def test_kernels_are_cached_but_never_stale(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "synsem") / "corpus"
    (package / "caller.py").write_text(CALLER)

    def ask(answer, cache):
        (package / "helper.py").write_text(HELPER.format(answer))
        code = "from synsem.corpus.caller import ask; print(ask(), len(ask.stats.cache_hits))"
        own = {"NUMBA_CACHE_DIR": str(cache), "TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | own, text=True)

    assert [ask(answer, tmp_path / "cache") for answer in (1, 1, 2)] == ["1 0\n", "1 1\n", "2 0\n"]
    assert ask(2, package / "caller.py" / "unwritable") == "2 0\n"
