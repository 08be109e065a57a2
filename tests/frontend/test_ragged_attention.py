"""Attention over sequences that lie end to end or in pages, whose lengths only the device knows."""

import dataclasses
import json

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import H100, SMALL_HOPPER, Runner, assert_same_bits, random_array, with_layout
from support.attention import (
    AMPERE,
    LOOPS,
    check,
    checked,
    kernels_used,
    paged_specs,
    ragged_specs,
    ran,
    running,
    starts_of,
)

import bucketc as bc
from bucketc.ir.graph.attention import Attention

ROOMY = dataclasses.replace(SMALL_HOPPER, multiprocessors=8)


def ragged_arrays(dtype, queries, keys, spare=0, heads=4, shared=2, depth=16):
    q = random_array((sum(queries) + spare, heads, depth), dtype, 1)
    k, v = (random_array((sum(keys) + spare, shared, depth), dtype, seed) for seed in (2, 3))
    k[sum(keys) :] = v[sum(keys) :] = np.nan
    return [q, k, v, starts_of(queries), starts_of(keys)]


def in_pages(given, size):
    """The same keys in shuffled pages. What no sequence uses is NaN, or in the table no page at all."""
    q, k, v, q_starts, k_starts = given
    lengths = np.diff(k_starts)
    counts = -(-lengths // size)
    order = np.random.default_rng(0).permutation(counts.sum() + 1)
    table = np.full((len(lengths), counts.max(initial=0) + 1), -7, "int32")
    pools = [np.full((len(order), size, *x.shape[1:]), np.nan, x.dtype) for x in (k, v)]
    for b, first in enumerate(np.cumsum(counts) - counts):
        table[b, : counts[b]] = order[first : first + counts[b]]
        entry, slot = np.divmod(np.arange(lengths[b]), size)
        for pool, x in zip(pools, (k, v), strict=True):
            pool[table[b, entry], slot] = x[k_starts[b] : k_starts[b + 1]]
    return [q, *pools, q_starts, table, lengths.astype("int32")]


def test_each_sequence_gets_what_it_would_alone():
    given = q, k, v, q_starts, k_starts = ragged_arrays("float64", [3, 0, 1, 6, 2], [5, 2, 9, 4, 0], spare=2)
    options = {"causal": True, "window": (3, None), "softcap": 2.0, "sinks": np.arange(4.0)}
    want = np.zeros_like(q)
    for b in range(5):
        rows, keys = (slice(*x[b : b + 2]) for x in (q_starts, k_starts))
        want[rows] = bc.attention(*(x.swapaxes(0, 1) for x in (q[rows], k[keys], v[keys])), **options).swapaxes(0, 1)
    np.testing.assert_allclose(bc.ragged_attention(*given, **options), want, atol=1e-13)
    np.testing.assert_allclose(bc.paged_attention(*in_pages(given, 4), **options), want, atol=1e-13)


@pytest.mark.parametrize("target, label, dtype", LOOPS)
def test_ragged_sequences(target, label, dtype):
    runner = running(target, label, lambda *xs: bc.ragged_attention(*xs, causal=True), *ragged_specs(dtype))
    check(runner, *ragged_arrays(dtype, [70, 0, 1, 5, 2], [140, 3, 1, 2, 0], spare=3))
    check(runner, *ragged_arrays(dtype, [], [], spare=1))
    assert ran(runner, label)


@pytest.mark.parametrize("target, label, dtype", LOOPS)
def test_prompts_and_single_tokens_mix_over_pages(target, label, dtype):
    def attend(*given):
        return bc.paged_attention(*given[:-1], sinks=given[-1])

    runner = running(target, label, attend, *paged_specs(dtype, 2, 1), ((2,), "float32"), gpu=ROOMY)
    for longest in 300, 1100:
        given = ragged_arrays(dtype, [1, 34, 0, 1], [longest, 40, 5, 1], heads=2, shared=1)
        check(runner, *in_pages(given, 24), np.array([0.5, 4], "float32"))
    splits = target != "cpu" and label != "wgmma_attention"
    assert ran(runner, label) and splits == any(name.endswith("_split") for name in kernels_used(runner))


@pytest.mark.slow
@pytest.mark.parametrize("target, label, dtype", LOOPS)
@settings(max_examples=settings().max_examples // 8)
@given(data=st.data())
def test_any_lengths_pages_and_windows(target, label, dtype, data):
    def draw(*choices):
        return data.draw(st.sampled_from(choices))

    sizes = {"heads": draw(2, 6), "shared": draw(1, 2), "depth": draw(8, 20, 40)}
    options = {"causal": draw(False, True), "window": draw(None, (0, 0), (70, None), (None, 2))}
    is_paged, gpu = draw(False, True), draw(ROOMY, ROOMY if label == "wgmma_attention" else AMPERE)
    attend, specs = (bc.paged_attention, paged_specs) if is_paged else (bc.ragged_attention, ragged_specs)
    runner = running(target, label, lambda *xs: attend(*xs, **options), *specs(dtype, **sizes), gpu=gpu)
    lengths = st.tuples(st.sampled_from([0, 1, 2, 11, 33]), st.sampled_from([0, 1, 31, 64, 65, 300]))
    for _ in range(2):
        pairs = data.draw(st.lists(lengths, max_size=4)) + [(0, 0), (1, 2)][: draw(0, 0, 2)] * 17
        given = ragged_arrays(dtype, [q for q, _ in pairs], [k for _, k in pairs], draw(0, 5), **sizes)
        given, layout = (
            in_pages(given, draw(1, 7, 16, 256)) if is_paged else given,
            draw("dense", "dense", "every_other"),
        )
        check(runner, *(with_layout(x, layout) for x in given))


BAD_STARTS = [[0, 5, 3, 9], [0, 2, 4, 10], [1, 2, 4, 9], [0, -1, 4, 9], [0, 2**31 - 1, -(2**31), 9]]


def test_starts_that_do_not_fit_raise(target):
    runner = Runner(target, lambda *xs: bc.ragged_attention(*xs), *ragged_specs("float16"), stored=True)
    good = ragged_arrays("float16", [2, 3, 4], [2, 3, 4])
    for place, starts in ((place, starts) for place in (3, 4) for starts in BAD_STARTS):
        given = [*good[:place], np.array(starts, "int32"), *good[place + 1 :]]
        for attend in (checked(runner), bc.ragged_attention):
            with pytest.raises(IndexError, match=r"start, length or page is out of range \(at .*test_ragged"):
                attend(*given)
    check(runner, *good)


def test_pages_and_lengths_that_do_not_fit_raise(target):
    runner = Runner(target, lambda *xs: bc.paged_attention(*xs), *paged_specs("float16"))
    good = in_pages(ragged_arrays("float16", [1, 2], [5, 8]), 4)
    for place, index, value in [(4, (0, 1), -1), (4, (1, 1), 5), (5, 0, -1), (5, 1, 9), (5, 1, 2**31 - 1), (3, 2, 4)]:
        given = [x.copy() for x in good]
        given[place][index] = value
        for attend in (checked(runner), bc.paged_attention):
            with pytest.raises(IndexError, match="out of range"):
                attend(*given)
    check(runner, *good)


def test_layers_share_one_check_and_copy_nothing(target):
    def layers(qkv, starts):
        q, k, v = bc.unstack(qkv, axis=1)
        return bc.ragged_attention(bc.ragged_attention(q, k, v, starts), k, v, starts)

    runner = Runner(target, layers, (("T", 3, 2, 16), "float16"), (("N",), "int64"))
    check(runner, random_array((9, 3, 2, 16), "float16"), starts_of([4, 5], "int64"))
    assert len(runner.outline.groups) == 3 or target == "cpu"


@pytest.mark.slow
@pytest.mark.parametrize("attend, specs", [(bc.ragged_attention, ragged_specs), (bc.paged_attention, paged_specs)])
def test_verify_draws_lengths_that_fit(target, attend, specs, monkeypatch):
    seen, sequences = [], Attention.sequences
    monkeypatch.setattr(Attention, "sequences", lambda *given: seen.append(found := sequences(*given)) or found)
    dims = {"T": (0, 40), "N": (1, 5)} | (
        {"S": (0, 300)} if specs is ragged_specs else {"size": 8, "M": (0, 40), "P": (0, 9)}
    )
    Runner(target, lambda *xs: attend(*xs), *specs("float16", 2, 1), gpu=ROOMY, dims=dims).fn.verify(max_bytes=1 << 21)
    assert None not in seen and any(rows.stop > rows.start and slots.size for each in seen for rows, (_, slots) in each)


@pytest.mark.slow
def test_tuning_leaves_it_alone():
    graph = bc.trace(lambda *xs: bc.ragged_attention(*xs), *(bc.Spec(*each) for each in ragged_specs("float32")))
    log = bc.ShapeLog([{"T": 9, "S": 9, "N": 4}])
    fn = bc.compile(graph, target="cpu", strategy=bc.tune(graph, log, target="cpu", time_limit_s=30, progress=False))
    assert fn.module.groups[-1].schedules == bc.compile(graph, target="cpu").module.groups[-1].schedules


@pytest.mark.gpu
def test_a_captured_call_stays_right_when_the_lengths_change():
    given = in_pages(ragged_arrays("float16", [1, 5, 1], [700, 40, 300]), 16)
    fn = bc.compile(bc.trace(lambda *xs: bc.paged_attention(*xs), *(bc.Spec(*each) for each in paged_specs("float16"))))
    tensors, graph = [torch.from_numpy(x).cuda() for x in given], torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = fn(*tensors)
    for queries, lengths in [([1, 5, 1], [700, 40, 300]), ([4, 0, 2], [9, 0, 299])]:
        given[3], given[5] = starts_of(queries), np.array(lengths, "int32")
        for place in (3, 5):
            tensors[place].copy_(torch.from_numpy(given[place]))
        graph.replay()
        np.testing.assert_allclose(result.cpu(), bc.paged_attention(*given), atol=0.02)


@pytest.mark.slow
def test_scratch_memory_does_not_grow_with_the_cache():
    specs = paged_specs("bfloat16", 32, 8, 128, size=16)
    fn = Runner("simulator", lambda *xs: bc.paged_attention(*xs), *specs, gpu=H100, whole=True).fn
    sizes = [{"T": 8, "N": 9, "B": 8, "M": pages, "P": 8 * pages} for pages in (64, 65536)]
    assert all("_split" in fn.explain(**each) for each in sizes)
    small, large = (fn.memory(**each) for each in sizes)
    assert small.scratch == large.scratch < 64 << 20


def test_a_sequence_has_the_same_bits_in_any_batch(target):
    strategy = bc.strategies.Auto(batch_invariant=True)
    runner = Runner(
        target, lambda *xs: bc.ragged_attention(*xs, window=(90, 0)), *ragged_specs("float16", 1, 1), strategy=strategy
    )
    q, k, v, *starts = ragged_arrays("float16", [7, 3], [50, 300], heads=1, shared=1)
    assert_same_bits(runner(q, k, v, *starts)[9:], runner(q[9:], k[50:], v[50:], starts_of([1]), starts_of([300])))


def test_a_file_cannot_claim_that_its_starts_were_checked():
    graph = bc.trace(lambda *xs: bc.paged_attention(*xs), *(bc.Spec(*each) for each in paged_specs("float32")))
    document = json.loads(graph.to_json())
    assert bc.Graph.from_json(json.dumps(document)).to_json() == graph.to_json()
    next(x for x in document["nodes"] if x["kind"] == "attention")["extras"] = ["q_starts", "pages", "k_starts"]
    with pytest.raises(bc.errors.FormatError, match="extras"):
        bc.Graph.from_json(json.dumps(document))


@pytest.mark.parametrize(
    "place, value, error, words",
    [
        (0, np.ones((3, 16)), ValueError, r"q needs the axes \(tokens, heads, size\)"),
        (1, np.ones((3, 4, 3, 16)), ValueError, "k and v may differ only"),
        (3, np.zeros(3), TypeError, "q_starts must hold integers"),
        (3, np.zeros(0, int), ValueError, "at least its first 0"),
        (4, np.zeros(2, int), ValueError, "page_table must have rank 2"),
        (5, np.zeros(3, int), ValueError, "is for 2 sequences"),
    ],
)
def test_bad_arguments(place, value, error, words):
    given = in_pages(ragged_arrays("float32", [1, 2], [4, 4]), 4)
    with pytest.raises(error, match=words):
        bc.paged_attention(*given[:place], value, *given[place + 1 :])
