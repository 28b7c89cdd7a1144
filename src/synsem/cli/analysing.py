"""The commands that ask MS15's question of finished vectors: orthogonality and decompose."""

from typing import Any

import click

import synsem
from synsem.cli.building import lexicon_flags
from synsem.cli.flags import LazyCommand, given
from synsem.cli.output import all_metrics_option, as_option, is_table, show, show_records


@click.command()
@click.argument("models", nargs=-1, required=True, metavar="MODEL...")
@click.option("--analogies", metavar="PATH", help="Four words a line, or lists of pairs. Default: Google's.")
@click.option("--plot", metavar="FILE", help="Draw accuracy against the cosine and the control: .png, .pdf or .svg.")
@all_metrics_option
@as_option
def orthogonality(
    models: tuple[str, ...], analogies: str | None, plot: str | None, all_metrics: bool, style: str | None
) -> None:
    """Test whether orthogonality helps any vectors to answer analogies, as in MS15.

    In big (a), bigger (b), small (c), smaller (d), `cosine` is that between d - b and d - c, and `size` is the absolute
    cosine. A `slope` is a logistic coefficient, and a negative one agrees with MS15. An `auc` says how well a number
    predicts a right answer, where 0.5 is chance. The control is the plain cosine of c and d: `controlled` slopes hold
    it fixed, and `auc_added` is what the cosine and the absolute cosine add to it.

    \b
    Example:
      synsem orthogonality hf:openai-community/gpt2 glove.6B.300d.txt --plot angles.png
    """
    from synsem.apps.orthogonality import HEADLINE, conclusions

    scores = synsem.orthogonality(*models, analogies=analogies, plot=plot)
    if is_table(style) and not all_metrics:
        scores = scores[scores["metric"].isin(HEADLINE)].drop(columns="p")
    show_records(scores.to_dict("records"), style)
    if is_table(style):
        click.echo("\n" + "\n".join(conclusions(scores)))


@click.command(cls=LazyCommand, more=lexicon_flags)
@click.argument("model", metavar="MODEL")
@click.option("--out", required=True, metavar="DIR", help="The folder for the new model.")
@as_option
def decompose(model: str, out: str, style: str | None, **options: Any) -> None:
    """Split finished vectors into a semantic and a syntactic subspace, with a lexicon and no text.

    It prints the fit on held-out pairs of a form and its stem: the percentage of checks that the old vectors passed
    (`before`), and that each subspace passes (`after`). Vectors that show no grammar are refused.

    \b
    Example:
      synsem decompose hf:openai-community/gpt2 --out gpt2
      synsem neighbours gpt2 walked --space syntactic
    """
    from synsem.apps.decomposing import CHANCE, CHECKS
    from synsem.common.progress import log

    result = synsem.decompose(model, out, **given(options))
    sizes = (result.matrix(space).shape[1] for space in ("semantic", "syntactic"))
    log.info("Wrote %s: %s words, with %s semantic and %s syntactic dimensions.", out, f"{len(result):,}", *sizes)
    fit = result.info["decomposed"]
    rows = [
        [space, check, fit[f"{space}_before"], fit[f"{space}_after"], CHANCE, fit["held_out_pairs"], fit["pairs"]]
        for space, check in CHECKS.items()
    ]
    show(["space", "check", "before", "after", "chance", "held_out", "pairs"], rows, style)
