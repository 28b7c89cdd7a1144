"""PAS-LBLM and PAS-CLBLM: the models of H14 section 3, with the paper's equation numbers.

A predicate-argument structure (PAS) of category c has up to three roles: predicate, arg1 and arg2. Each of its
words is in turn the target w_t, and is predicted from the others, the w_i. With * for the element-wise product:

    p(w_t) = tanh(sum_i h^c_i * v(w_i) + h^c_BoW * v(BoW))        (8; equation 1 lacks the last term)

v(BoW) is the mean vector of the sentence's other nouns and verbs, its "bag". pas_losses.py scores p(w_t).
In PAS-CLBLM, an argument that heads a phrase, such as "heavy rain", has its v replaced by the phrase's vector:

    g_c(v(w_1), v(w_2)) = tanh(m^c_1 * v(w_1) + m^c_2 * v(w_2))   (7, with Wadd_nl of Table 2)

The Add functions keep m at 1, the linear ones omit the tanh, and a verb with both arguments has a third term.
"""

from typing import NamedTuple

import numpy as np

from synsem.common.jit import hot_kernel, inline
from synsem.kernels.pas_batch import Batch, Parameters, adagrad, gradient_of
from synsem.kernels.pas_losses import contrast
from synsem.kernels.simd import LINE, Ptr, address, fma, load, prefetch, row, store
from synsem.kernels.tables import add_scaled, clear, fetch, tanh

ROLES = 3  # predicate, arg1, arg2
BOW = 3  # a category has an h for each role, and then this one for the bag
# The columns of a sample. After the category, each role has: its word; the table row to use when it is context
# (-1 to compose a phrase); the sample that makes that phrase; and whether the word is predicted.
CATEGORY, WORD, INPUT, LINK, TARGET = 0, 1, 4, 7, 10
COLUMNS = 13


class Samples(NamedTuple):
    structures: np.ndarray  # one sample a row, with the columns above; -1 marks what is absent
    in_bag: np.ndarray  # per structure and role: whether that word is in its sentence's bag
    negatives: np.ndarray  # per structure and role: the negative samples, with -1 for none
    sentences: np.ndarray  # where each sentence's bag and structures start; the last row has the totals
    bags: np.ndarray  # the nouns and verbs of all the sentences, end to end


# The rows of `Batch.work`. A phrase and its gradient have one for each role.
_PHRASE, _PHRASE_GRADIENT = 0, ROLES
_PREDICTED, _SIGNAL, _BAG, _BAG_SUM, _BAG_GRADIENT = range(2 * ROLES, 11)
WORK_ROWS = 11


@inline
def _compose(out: Ptr, model: Parameters, structures: np.ndarray, s: int, width: int) -> None:
    """Write the phrase vector of structure s into `out` (equation 7)."""
    clear(out, 0, width)
    for role in range(ROLES):
        word = structures[s, WORD + role]
        if word >= 0:
            v = row(model.table, word)
            m = row(model.table, model.composition_weights + ROLES * structures[s, CATEGORY] + role)
            for i in range(0, width, LINE):
                store(out, i, fma(load(m, i), load(v, i), load(out, i)))
    if model.squash:
        for i in range(0, width, LINE):
            store(out, i, tanh(load(out, i)))


@inline
def _through_product(signal: Ptr, a: Ptr, a_gradient: Ptr, b: Ptr, b_gradient: Ptr, width: int) -> None:
    """Pass a gradient back through the element-wise product of a and b."""
    for i in range(0, width, LINE):
        g = load(signal, i)
        store(a_gradient, i, fma(g, load(b, i), load(a_gradient, i)))
        store(b_gradient, i, fma(g, load(a, i), load(b_gradient, i)))


@inline
def _through_tanh(signal: Ptr, output: Ptr, width: int) -> None:
    for i in range(0, width, LINE):
        y = load(output, i)
        store(signal, i, load(signal, i) * (1.0 - y * y))


@inline
def _decompose(role: int, model: Parameters, batch: Batch, structures: np.ndarray, s: int, width: int) -> None:
    """Pass a phrase's gradient back through `_compose`, to its words' v and to the weights m."""
    signal = row(batch.work, _PHRASE_GRADIENT + role)
    if model.squash:
        _through_tanh(signal, row(batch.work, _PHRASE + role), width)
    for part in range(ROLES):
        word = structures[s, WORD + part]
        if word >= 0:
            if model.weighted:
                m = model.composition_weights + ROLES * structures[s, CATEGORY] + part
                v, v_gradient = row(model.table, word), gradient_of(model, batch, word)
                _through_product(signal, v, v_gradient, row(model.table, m), gradient_of(model, batch, m), width)
            else:
                add_scaled(gradient_of(model, batch, word), 1.0, signal, 0, width)
    clear(signal, 0, width)


@inline
def _outside_bag(samples: Samples, s: int, target: int, words: np.ndarray) -> int:
    """List in `words`, and count, the target and context words in the bag. v(BoW) omits them (section 3.4)."""
    count = 0
    for role in range(ROLES):
        link = samples.structures[s, LINK + role]
        if role == target or link < 0:
            words[count] = samples.structures[s, WORD + role]
            count += samples.in_bag[s, role]
        else:
            for part in range(ROLES):
                words[count] = samples.structures[link, WORD + part]
                count += samples.in_bag[link, part]
    return count


@inline
def _context(model: Parameters, batch: Batch, samples: Samples, s: int, role: int) -> Ptr:
    index = samples.structures[s, INPUT + role]
    return row(model.table, index) if index >= 0 else row(batch.work, _PHRASE + role)


@inline
def _predict(
    model: Parameters, batch: Batch, samples: Samples, s: int, target: int, bag: int, skip: np.ndarray
) -> float:
    """Compute p(w_t) for one target (equation 8), add its gradients to the batch, and return its loss."""
    table, structures, width = model.table, samples.structures, batch.gradients.shape[1]
    weights = model.context_weights + (ROLES + 1) * structures[s, CATEGORY]
    p, signal, rest = row(batch.work, _PREDICTED), row(batch.work, _SIGNAL), row(batch.work, _BAG)

    skipped = _outside_bag(samples, s, target, skip) if bag else 0
    share = np.float32(1.0 / (bag - skipped) if bag > skipped else 0.0)
    whole, h = row(batch.work, _BAG_SUM), row(table, weights + BOW)
    for i in range(0, width, LINE):
        others = load(whole, i)
        for k in range(skipped):
            others = others - load(row(table, skip[k]), i)
        others = others * share
        store(rest, i, others)
        store(p, i, others * load(h, i))
    for role in range(ROLES):
        if role != target and structures[s, WORD + role] >= 0:
            v, h = _context(model, batch, samples, s, role), row(table, weights + role)
            for i in range(0, width, LINE):
                store(p, i, fma(load(h, i), load(v, i), load(p, i)))
    for i in range(0, width, LINE):
        store(p, i, tanh(load(p, i)))

    loss = contrast(model, batch, p, structures[s, WORD + target], samples.negatives[s, target], signal)
    if not loss:
        return loss

    _through_tanh(signal, p, width)
    for role in range(ROLES):
        if role != target and structures[s, WORD + role] >= 0:
            index = structures[s, INPUT + role]
            v_gradient = gradient_of(model, batch, index) if index >= 0 else row(batch.work, _PHRASE_GRADIENT + role)
            h, h_gradient = row(table, weights + role), gradient_of(model, batch, weights + role)
            _through_product(signal, _context(model, batch, samples, s, role), v_gradient, h, h_gradient, width)
    if share:
        h, h_gradient = row(table, weights + BOW), gradient_of(model, batch, weights + BOW)
        everyone = row(batch.work, _BAG_GRADIENT)
        for i in range(0, width, LINE):
            store(h_gradient, i, fma(load(signal, i), load(rest, i), load(h_gradient, i)))
            g = load(signal, i) * load(h, i) * share
            store(signal, i, g)
            store(everyone, i, load(everyone, i) + g)
        for k in range(skipped):  # the whole bag gets this gradient later, so cancel it for the omitted words
            add_scaled(gradient_of(model, batch, skip[k]), -1.0, signal, 0, width)
    return loss


@inline
def _fetch(model: Parameters, batch: Batch, index: int) -> None:
    fetch(row(model.table, index), 0, min(batch.gradients.shape[1], 128))
    prefetch(address(batch.slots), index)


@inline
def _fetch_ahead(model: Parameters, batch: Batch, samples: Samples, s: int, bagged: int) -> None:
    """Prefetch the rows of structure s, and those of two words from place `bagged` of the bags."""
    for role in range(ROLES):
        word = max(samples.structures[s, WORD + role], 0)
        _fetch(model, batch, word)
        _fetch(model, batch, model.scoring + word)
        for negative in samples.negatives[s, role]:
            _fetch(model, batch, model.scoring + negative)
    for place in range(bagged, min(bagged + 2, len(samples.bags))):
        _fetch(model, batch, samples.bags[place])


@hot_kernel
def train_pas(samples: Samples, model: Parameters, batch: Batch, skip: np.ndarray) -> float:
    """Train on the samples once, in mini-batches, and return the summed loss. `skip` is room for eight word ids."""
    structures, width = samples.structures, batch.gradients.shape[1]
    whole, everyone = row(batch.work, _BAG_SUM), row(batch.work, _BAG_GRADIENT)
    loss = 0.0
    for sentence in range(len(samples.sentences) - 1):
        first, s = samples.sentences[sentence, 0], samples.sentences[sentence, 1]
        last, end = samples.sentences[sentence + 1, 0], samples.sentences[sentence + 1, 1]
        bagged = last
        while s < end:  # each turn takes the part of this sentence that lies in one mini-batch
            stop = min(end, (s // batch.size + 1) * batch.size)
            clear(whole, 0, width)
            for k in range(first, last):
                add_scaled(whole, 1.0, row(model.table, samples.bags[k]), 0, width)
            before = loss
            while s < stop:
                _fetch_ahead(model, batch, samples, min(s + 3, len(structures) - 1), bagged)
                bagged += 2
                for role in range(1, ROLES):
                    if structures[s, LINK + role] >= 0 and structures[s, INPUT + role] < 0:
                        _compose(row(batch.work, _PHRASE + role), model, structures, structures[s, LINK + role], width)
                own = 0.0
                for role in range(ROLES):
                    if structures[s, TARGET + role]:
                        own += _predict(model, batch, samples, s, role, last - first, skip)
                for role in range(1, ROLES):
                    if own and structures[s, LINK + role] >= 0 and structures[s, INPUT + role] < 0:
                        _decompose(role, model, batch, structures, structures[s, LINK + role], width)
                loss += own
                s += 1
            if loss != before:
                for k in range(first, last):
                    add_scaled(gradient_of(model, batch, samples.bags[k]), 1.0, everyone, 0, width)
                clear(everyone, 0, width)
            if s % batch.size == 0 or s == len(structures):
                adagrad(model, batch)
    return loss
