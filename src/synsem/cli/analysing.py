"""The commands that ask MS15's question of finished vectors: orthogonality and decompose."""

from typing import Any

import click

import synsem
from synsem.cli.building import lexicon_flags
from synsem.cli.flags import LazyCommand, given
from synsem.cli.output import as_option, show


@click.command()
@click.argument("models", nargs=-1, required=True, metavar="MODEL...")
@click.option("--analogies", metavar="PATH", help="Four words a line, or lists of pairs. Default: Google's.")
@click.option("--plot", metavar="FILE", help="Draw MS15's Figures 3 and 4, and the control: .png, .pdf or .svg.")
@as_option
def orthogonality(models: tuple[str, ...], analogies: str | None, plot: str | None, style: str | None) -> None:
    """Test whether orthogonality helps any vectors to answer analogies, as in MS15.

    In big (a), bigger (b), small (c), smaller (d), `cosine` is that between d - b and d - c, and `size` is the absolute
    cosine. A `slope` is a logistic coefficient, and a negative one agrees with MS15. An `auc` says how well a number
    predicts a right answer, where 0.5 is chance. The control is the plain cosine of c and d: `controlled` slopes hold
    it fixed, and `auc_added` is what the cosine and the absolute cosine add to it.

    \b
    Example:
      synsem orthogonality hf:openai-community/gpt2 glove.6B.300d.txt --plot angles.png
    """
    scores = synsem.orthogonality(*models, analogies=analogies, plot=plot)
    show(list(scores), (row.values() for row in scores.to_dict("records")), style)


@click.command(cls=LazyCommand, more=lexicon_flags)
@click.argument("model", metavar="MODEL")
@click.option("--out", required=True, metavar="DIR", help="The folder for the new model.")
def decompose(model: str, out: str, **options: Any) -> None:
    """Split finished vectors into a semantic and a syntactic subspace, with a lexicon and no text.

    \b
    Example:
      synsem decompose hf:openai-community/gpt2 --out gpt2
      synsem neighbours gpt2 walked --space syntactic
    """
    from synsem.common.progress import log

    result = synsem.decompose(model, out, **given(options))
    sizes = (result.matrix(space).shape[1] for space in ("semantic", "syntactic"))
    log.info("Wrote %s: %s words, with %s semantic and %s syntactic dimensions.", out, f"{len(result):,}", *sizes)
