"""The verdicts on simulated scores. `pytest -s` prints their rates of error."""

import functools
import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from synsem.evaluation.bootstrap import CORRELATION, PERCENT, interval, item_weights, spearman
from synsem.papers.statistics.effects import Effect, mean
from synsem.papers.statistics.verdicts import (
    ABSENT,
    FAILS,
    HOLDS,
    NOISE,
    ONE_SEED,
    SUPPORT,
    UNTESTED,
    WEAKER,
    Claim,
    Measurement,
    adjusted_level,
    flips,
)

TRIALS, LIMIT = 1000, 0.07


@functools.cache
def averaging(units):
    return item_weights(units) / units


def scores(generator, seeds, seed_sd=1.0, item_sd=0.0, both_sd=0.0, units=20, luck=0.0):
    """A model whose true score is zero. Each standard deviation is what one source of noise gives to one run's score.

    `both_sd` is noise that differs by seed and by item. `luck` is added to each seed's score.
    """
    by_item = generator.normal(0, item_sd, units) + generator.normal(0, both_sd, (seeds, units))
    table = by_item * math.sqrt(units) + (generator.normal(0, seed_sd, seeds) + luck)[:, None]
    return Effect({seeds: table.mean(axis=1)}, averaging(units)[1:] @ table.mean(axis=0), units)


def over_tasks(draw, seeds, generator):
    """One model's mean over three tasks, on all of which a lucky seed does well."""
    luck = generator.normal(size=seeds)
    return mean([draw(seeds, 0.2, 0.3, luck=luck) for _ in range(3)])


def over_sizes(draw, seeds):
    return mean([draw(seeds, spread, 0.3) for spread in (0.3, 1, 3)])


NO_DIFFERENCE = {
    "Seed noise alone": lambda draw, n, _: draw(n) - draw(n),
    "Seed noise, a little item noise": lambda draw, n, _: draw(n, 1, 0.2) - draw(n, 1, 0.2),
    "Seed noise, as much item noise": lambda draw, n, _: draw(n, 1, 1) - draw(n, 1, 1),
    "Item noise alone, 20 units": lambda draw, n, _: draw(n, 0, 1) - draw(n, 0, 1),
    "Each seed errs on other items": lambda draw, n, _: draw(n, 0, 0, 1) - draw(n, 0, 0, 1),
    "One model ten times as noisy": lambda draw, n, _: draw(n, 1, 0.1) - draw(n, 0.1, 0.1),
    "Against a steadier model with 12 seeds": lambda draw, n, _: draw(n, 1, 0.1) - draw(12, 0.5, 0.1),
    "Mean over three tasks": lambda draw, n, luck: over_tasks(draw, n, luck) - over_tasks(draw, n, luck),
    "Mean over three sizes": lambda draw, n, _: over_sizes(draw, n) - over_sizes(draw, n),
}


def claim(effect, *bounds, **fields):
    return Claim("", Measurement("", "rho", effect, **fields), "", "", *bounds)


def remeasured(one, **fields):
    return replace(one, measured=replace(one.measured, **fields))


def trials(case, seeds, count=TRIALS):
    generator = np.random.default_rng([seeds, list(NO_DIFFERENCE).index(case)])
    return [NO_DIFFERENCE[case](functools.partial(scores, generator), seeds, generator) for _ in range(count)]


def definite(claims):
    return np.mean([one.verdict(0.95) in SUPPORT for one in claims])


@pytest.mark.parametrize("case", NO_DIFFERENCE)
def test_no_true_difference_seldom_gets_a_definite_verdict(case):
    rates = [definite(map(claim, trials(case, seeds))) for seeds in (2, 3, 5, 10)]
    print(f"\n| {case} | {' | '.join(f'{100 * rate:.1f}' for rate in rates)} |")
    assert max(rates) <= LIMIT


def on_fixed_items(generator, seeds, lead, spreads=(1, 1)):
    """The claim about reproducing, where the test's own items give a true lead, and other items another."""
    first, second = (scores(generator, seeds, spread) for spread in spreads)
    return claim(replace(first - second, replicates=generator.normal(9, 9, 1000)) + exactly(lead, seeds)).reproduced()


def exactly(value, seeds):
    return Effect({seeds: np.full(seeds, float(value))}, np.full(1000, float(value)), 20)


@pytest.mark.parametrize("spreads", [(1, 1), (1, 0.1)])
@pytest.mark.parametrize("seeds", [2, 3, 5, 10])
def test_verdicts_on_reproducing_are_seldom_false(seeds, spreads):
    generator = np.random.default_rng(seeds)
    none = definite(on_fixed_items(generator, seeds, 0, spreads) for _ in range(TRIALS))
    as_published = [remeasured(on_fixed_items(generator, seeds, 1, spreads), published_effect=1) for _ in range(TRIALS)]
    denied = np.mean([one.verdict(0.95) in (WEAKER, ABSENT, FAILS) for one in as_published])
    print(f"\n{seeds} seeds: definite with no effect {none:.1%}; the paper's own effect denied {denied:.1%}")
    assert max(none, denied) <= LIMIT


def test_ten_seeds_can_tell_that_a_published_lead_is_absent():
    generator = np.random.default_rng(0)
    claims = [remeasured(on_fixed_items(generator, 10, 0), published_effect=2) for _ in range(200)]
    assert np.mean([one.verdict(0.95) in (ABSENT, FAILS) for one in claims]) > 0.9


def test_one_seed_gives_no_definite_verdict():
    generator = np.random.default_rng(0)
    for other in (1, 10):
        sure = claim(scores(generator, 1, 0.01, 0.01) + exactly(9, 1) - scores(generator, other, 0.01, 0.01))
        assert {one.verdict(0.95) for one in (sure.reproduced(), sure.generalised())} == {ONE_SEED}


def test_a_choice_that_changes_nothing_seldom_flips_a_verdict_and_one_that_reverses_it_does():
    generator = np.random.default_rng(0)

    def rate(before, after):
        pairs = ((on_fixed_items(generator, 5, before), on_fixed_items(generator, 3, after)) for _ in range(300))
        return np.mean([flips(*pair, 0.95) for pair in pairs])

    assert max(rate(lead, lead) for lead in (0, 2, 4)) <= LIMIT and rate(20, 40) == 0 and rate(6, -6) > 0.9


def test_the_simulation_catches_welchs_interval():
    def welch(effect):
        seeds, items = effect.by_seed[2].var(ddof=1) / 2, effect.replicates.var()
        freedom = (seeds + items) ** 2 / (seeds**2 + items**2 / (effect.units - 1))
        return abs(effect.value) > stats.t.ppf(0.975, freedom) * math.sqrt(seeds + items)

    rate = np.mean([welch(effect) for effect in trials("Seed noise, a little item noise", 2)])
    print(f"\nWelch and Satterthwaite, 2 seeds: {rate:.1%}")
    assert rate > LIMIT


def test_a_true_difference_is_found():
    case, rates = "Seed noise, as much item noise", {}
    for seeds in (2, 3, 5, 10):
        rates[seeds] = np.mean(
            [claim(effect + exactly(6, seeds)).verdict(0.95) == HOLDS for effect in trials(case, seeds, 200)]
        )
    print(f"\nFound, by seeds: {rates}")
    assert rates[3] > 0.6 and rates[10] > 0.9


def test_trailing_the_luckiest_of_five_equal_rivals_seldom_fails():
    generator, claims = np.random.default_rng(0), []
    for _ in range(TRIALS):
        ours, *rivals = (scores(generator, 3, 0, 1) for _ in range(6))
        claims.append(claim(ours - max(rivals, key=lambda rival: rival.value), rivals=5))
    print(f"\nBest of five: {definite(claims):.1%}")
    assert definite(claims) <= LIMIT < definite(remeasured(one, rivals=1) for one in claims)


def test_twenty_claims_with_nothing_in_them_seldom_give_any_definite_verdict():
    claims = list(map(claim, trials("Seed noise alone", 3, 20 * 300)))
    papers = [claims[start : start + 20] for start in range(0, len(claims), 20)]
    levels = [adjusted_level(paper) if definite(paper) else 0.95 for paper in papers]
    rate = np.mean([any(c.verdict(level) in SUPPORT for c in p) for p, level in zip(papers, levels, strict=True)])
    unadjusted = np.mean([definite(paper) > 0 for paper in papers])
    print(f"\nAny of twenty: {rate:.1%}, and {unadjusted:.1%} at 95%")
    assert rate <= LIMIT and unadjusted > 0.5


def test_seeds_alone_give_the_paired_t_test_and_the_level_is_benjamini_and_hochbergs():
    generator = np.random.default_rng(0)
    pairs = [(scores(generator, 5) + exactly(shift, 5), scores(generator, 5)) for shift in np.linspace(0, 4, 30)]
    tests = [stats.ttest_rel(first.by_seed[5], second.by_seed[5]) for first, second in pairs]
    claims = [claim(first - second) for first, second in pairs]
    np.testing.assert_allclose([one.interval() for one in claims], [test.confidence_interval() for test in tests])
    kept = stats.false_discovery_control([test.pvalue for test in tests]) <= 0.05
    level = adjusted_level([*claims, claim(None)])
    assert [one.verdict(level) in SUPPORT for one in claims] == kept.tolist()
    assert level == pytest.approx(1 - 0.05 * kept.sum() / 30) and 0 < kept.mean() < definite(claims)


def accuracy(right):
    """From a row of right and wrong answers for each seed."""
    seeds, units = right.shape
    return Effect({seeds: 100 * right.mean(axis=1)}, 100 * averaging(units)[1:] @ right.mean(axis=0), units, PERCENT)


@pytest.mark.parametrize("units", [5, 10, 40])
def test_an_accuracy_is_covered_and_its_interval_stays_on_the_scale(units):
    counts, chances = np.arange(units + 1), np.linspace(0.005, 0.995, 100)[:, None]
    low, high = np.transpose([accuracy(np.arange(units)[None] < count).interval() for count in counts]) / 100
    assert low[0] == 0 < high[0] and low[-1] < 1 == high[-1] and low.min() >= 0 and high.max() <= 1
    coverage = (stats.binom.pmf(counts, units, chances) * ((low <= chances) & (chances <= high))).sum(axis=1)
    print(f"\nAccuracy on {units} items: covered {coverage.mean():.1%} on average, {coverage.min():.1%} at worst")
    assert coverage.mean() >= 0.95 and coverage.min() > 0.84  # Wilson's interval dips where 0.2 items would be right


@pytest.mark.parametrize(("units", "pearson"), [(6, 0), (6, 0.9), (25, 0.5), (25, 0.9)])
def test_rho_is_covered_and_its_interval_stays_on_the_scale(units, pearson):
    generator, weights, bounds = np.random.default_rng(0), item_weights(units)[:201], []
    for x, y in generator.multivariate_normal([0, 0], [[1, pearson], [pearson, 1]], (200, units)).transpose(0, 2, 1):
        value, *replicates = spearman(x, y[:, None], weights)
        bounds.append(interval(value, np.array(replicates), units, CORRELATION))
    (low, high), truth = np.transpose(bounds), 6 / math.pi * math.asin(pearson / 2)
    assert np.mean((low <= truth) & (truth <= high)) >= 1 - LIMIT and low.min() >= -1 and high.max() <= 1


@pytest.mark.parametrize(("seeds", "chance"), [(2, 0.02), (3, 0.5)])
def test_equal_accuracies_seldom_get_a_definite_verdict_even_near_zero(seeds, chance):
    answers = np.random.default_rng(0).random((300, 2, seeds, 20)) < chance
    claims = [claim(accuracy(first) - accuracy(second)) for first, second in answers]
    assert definite(claims) <= LIMIT and all(-100 <= low < high <= 100 for low, high in map(Claim.interval, claims))


def test_too_few_units_give_no_interval():
    assert np.isnan(accuracy(np.array([[0, 1, 1, 0]])).interval()).all()


@pytest.mark.parametrize(
    ("centre", "bounds", "published", "verdict", "inside"),
    [
        (2, (), math.nan, HOLDS, None),
        (2, (), 2.5, HOLDS, True),
        (2, (), 0.5, HOLDS, False),
        (2, (), 20, WEAKER, False),
        (-2, (-math.inf, 0), -20, WEAKER, False),
        (15, (13,), 35, WEAKER, False),
        (0, (-2,), 1.5, HOLDS, False),
        (0.5, (), 20, ABSENT, False),
        (0.5, (), 1, NOISE, True),
        (-2, (), 2, FAILS, False),
        (0, (-2, 2), 0, HOLDS, True),
        (1.5, (-2, 2), math.nan, NOISE, None),
        (4, (-2, 2), math.nan, FAILS, None),
        (math.nan, (), 1, UNTESTED, None),
    ],
)
def test_verdicts_follow_the_rule(centre, bounds, published, verdict, inside):
    effect = Effect({2: np.full(2, centre)}, centre + np.linspace(-1, 1, 1000), 500)
    one = claim(effect, *bounds, published_effect=published)
    assert (one.verdict(0.95), one.judged(0.95).published_inside) == (verdict, inside)
