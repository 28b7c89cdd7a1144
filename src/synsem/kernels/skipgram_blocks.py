"""Skip-gram, trained a block of examples at a time (see team.py).

A word lies in the windows of several lanes. So each member has its own rows of `team.notes`, one for each example in or
near the block, and there it sums the changes to that example's word. The sums are in fixed-point numbers, whose total
does not depend on who added what.
"""

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.cbow import Block, Encoder, Range, coming, list_bag, rate_at, vector
from synsem.kernels.examples import Examples
from synsem.kernels.fetching import WORDS_AHEAD, Rare, fetch_examples, look_ahead
from synsem.kernels.output import list_units
from synsem.kernels.plans import Plan
from synsem.kernels.simd import LINE, add_fixed, fma, from_fixed, load, prefetch, prefetch_to_read, row, splat, store
from synsem.kernels.skipgram import learn_window
from synsem.kernels.team import Team, claim, exact_addend, meet, note_top, settle_top, share
from synsem.kernels.work import Work


@inline
def _note(team: Team, member: int, t: int, first: int) -> int:
    """A member's row of notes for example t, where its first row is for example `first`."""
    return member * (len(team.notes) // team.size) + t - first


@inline
def _fetch(team: Team, block: Block, examples: Examples, among: Range, first: int) -> None:
    for t in range(among[0], among[1]):
        word = vector(block, examples.words[examples.spans[t, 0]])
        note = row(team.notes, _note(team, team.member, t, first))
        for i in range(0, team.notes.shape[1], LINE):
            prefetch_to_read(word, i)
            prefetch(note, i)


@inline
def _list_notes(changes: np.ndarray, team: Team, examples: Examples, t: int, first: int) -> None:
    """Write the offsets of the notes for the words in example t's window."""
    target, start, stop = examples.spans[t, 0], examples.spans[t, 1], examples.spans[t, 2]
    for k in range(stop - start - 1):
        other = t + start + k + (start + k >= target) - target
        changes[k] = _note(team, team.member, other, first) * team.notes.shape[1]


@inline
def _settle_words(team: Team, plan: Plan, block: Block, examples: Examples, first: int, stop: int) -> None:
    """Add all the members' notes to the words of examples `first` to `stop`, in this thread's columns."""
    width = team.notes.shape[1]
    left, right = share(width, team.member, team.size)
    for t in range(max(first, 0), stop):
        place = examples.spans[t, 0]
        own, later = vector(block, examples.words[place]), coming(block, examples, place)
        for i in range(left, right, LINE):
            prefetch(later, i)
            change = splat(0.0)
            for member in range(team.size):
                note = row(team.notes, _note(team, member, t, first))
                prefetch(note, i + WORDS_AHEAD * width)
                change = add_fixed(change, load(note, i))
                store(note, i, splat(0.0))
            store(own, i, fma(from_fixed(change), plan.steps[0, place], load(own, i)))


@hot_kernel
def train_skipgram_blocks(
    examples: Examples,
    rare: Rare,
    rates: tuple[float, float],
    plan: Plan,
    encoder: Encoder,
    table: np.ndarray,
    work: Work,
    team: Team,
) -> float:
    """One member's part in `train_skipgram`."""
    block, window, count, loss = encoder.semantic, encoder.window, len(examples.spans), 0.0
    for number in range(len(plan.cuts)):
        cuts, meeting = plan.cuts[number], meet(team)
        first = cuts[0] - window
        for attempt in range(len(cuts) - 1):
            (start, stop), fetched = claim(team, cuts, attempt, meeting), 0
            for turn in range(start, stop):
                t, reach = plan.order[turn], min(plan.order[min(turn + 2, stop - 1)] + window + 1, count)
                _fetch(team, block, examples, (max(fetched, t + window + 1), reach), first)
                fetch_examples(examples, t)
                look_ahead(work, rare, turn)
                words, units = list_bag(work.bags[0], block, examples, t), list_units(work, table, examples, t)
                note_top(work, table, examples, t, team)
                _list_notes(work.bags[1], team, examples, t, first)
                rate, fetched = rate_at(rates, t, count), reach
                own = learn_window(block.vectors, team.notes, table, work, words, units, rate, rare, True)
                loss += exact_addend(own)
        meet(team)
        _settle_words(team, plan, block, examples, first, min(cuts[-1] + window, count))
        settle_top(team, table)
    return loss
