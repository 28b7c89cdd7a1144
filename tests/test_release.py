"""The arguments and flags that the docs have shown stay. The system tests check the columns and run the examples."""

import inspect
import json
from pathlib import Path

import click
import pytest

import synsem
from synsem.cli.main import main

RELEASE = json.loads((Path(__file__).parent / "stored/documented.json").read_text())


@pytest.mark.parametrize("name", RELEASE["functions"])
def test_functions_take_the_same_arguments_in_the_same_order(name):
    function = getattr(synsem.Vectors if "." in name else synsem, name.removeprefix("Vectors."))
    before = RELEASE["functions"][name]
    assert list(inspect.signature(function).parameters)[: len(before)] == before


def test_train_takes_every_keyword(text):
    reading = {"format": "text", "tokeniser": "whitespace", "lowercase": False, "encoding": "utf-8"}
    others = {"recipe": "paper", "threads": 1, "lexicon": "inflect", "parser": "spacy", "parser_model": None}
    assert "dog" in synsem.train(model="cbom", corpus=text, out=None, epochs=0, **reading, **others)


@pytest.mark.parametrize("name", RELEASE["flags"])
def test_commands_keep_their_flags(name):
    command = main.commands[name]
    parameters = command.get_params(click.Context(command))
    assert set(RELEASE["flags"][name]) <= {flag for one in parameters for flag in one.opts + one.secondary_opts}
