"""Which files an export may replace."""

import pytest

import synsem


@pytest.mark.parametrize(
    "content",
    [b"Boil the water.\nAdd salt.\n", b"the 120\nof 80\n", b"cup 12 0.5\nmug 3 0.1\n", b"cup mug 6.5\n", b"\0\1\2" * 9],
)
def test_export_overwrites_nothing_but_vectors(run, kitchen, saved, content):
    path = saved(content, "precious.txt")
    assert "exists and holds no vectors" in run("export", kitchen, path, status=1)
    assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["out.vec", "out.bin"])
def test_export_replaces_an_earlier_export(run, kitchen, cbsowm, saved, name):
    path = saved("", name)
    run("export", cbsowm, path)
    run("export", kitchen, path)
    assert len(synsem.load(path)) == 4
