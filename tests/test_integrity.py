"""Damage to a stored model is found."""

import json
import shutil
from pathlib import Path

import pytest

import synsem
from synsem import SynsemError


@pytest.mark.parametrize("old", [False, True])
def test_info_reports_zeroed_vectors(run, cbsowm, tmp_path, old):
    copy = shutil.copytree(Path(__file__).parent / "stored/format-1/cbsowm" if old else cbsowm, tmp_path / "copy")
    assert f"checksums\t{'none stored' if old else 'match'}\n" in run("info", copy)
    data = (copy / "vectors.npy").read_bytes()
    (copy / "vectors.npy").write_bytes(data[: len(data) // 2].ljust(len(data), b"\0"))
    for arguments in (("info", copy), ("export", copy, tmp_path / "out.vec"), ("evaluate", copy)):
        assert "vectors.npy is damaged" in run(*arguments, status=1)


def test_a_changed_byte_of_any_stored_file_is_found(cbsowm, tmp_path):
    info = json.loads((cbsowm / "model.json").read_text())
    assert info["format"] == 2 and {*info["files"], "model.json"} == {file.name for file in cbsowm.iterdir()}
    for name in info["files"]:
        copy = shutil.copytree(cbsowm, tmp_path / name)
        data = (copy / name).read_bytes()
        (copy / name).write_bytes(data[:-2] + bytes([data[-2] ^ 1]) + data[-1:])
        with pytest.raises(SynsemError, match=f"{name} is damaged"):
            synsem.load(copy, verify=name.startswith(("vectors", "state-")))
