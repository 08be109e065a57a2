"""`Pinned` forces a schedule where it is legal, and says so when it cannot."""

import pytest
from support import SMALL_HOPPER, TOY, Runner, random_array, with_layout
from support.programs import PROGRAMS

import bucketc as bc
from bucketc.lower.buckets.pinned import Pinned
from bucketc.lower.buckets.strategy import Auto

SPECS = (("M", 256), "float16"), ((128, 256), "float16")
ADD = bc.trace(lambda x: x + 1, bc.Spec(("N",), "float32"))


def used(runner):
    return [bucket.kernel for bucket in runner.fn.stats().buckets if bucket.hits]


@pytest.mark.slow_except("wgmma_kk_64x96x5_split3")
@pytest.mark.parametrize(
    "pinned, name",
    [
        (Pinned("wgmma", tile_m=64, tile_n=96, stages=5, split_k=3), "wgmma_kk_64x96x5_split3"),
        (Pinned("wgmma", teams=2), "wgmma_kk"),
        (Pinned("mma"), "mma_kk"),
        (Pinned("fma", stages=2), "fma_pp|fma_ss"),
        (Pinned("few_rows", tile_m=8), "few_rows_kk_8x"),
    ],
    ids=str,
)
def test_a_pinned_product(pinned, name):
    runner = Runner("simulator", lambda a, w: a @ w.T, *SPECS, gpu=SMALL_HOPPER, policy=pinned.rules)
    a, w = random_array((50, 256), "float16"), random_array((128, 256), "float16")
    for rows in (1, 50):
        runner.check_exactly(a[:rows], w)
    assert all(kernel.startswith(tuple(name.split("|"))) for kernel in used(runner))
    runner.check_exactly(with_layout(a, "reversed"), with_layout(w, "swapped"))


@pytest.mark.parametrize(
    "program, pinned, name",
    [
        ("scale", Pinned("flat", unroll=3), "flat_vectors_x3"),
        ("transpose_add", Pinned("tiled"), "tiled"),
        ("softmax", Pinned("rows_in_warp", lanes=32, slots=1), "rows_in_warp"),
        ("softmax", Pinned("row_in_blocks"), "row_in_block"),
        ("softmax", Pinned("streamed", unroll=1), "rows_streamed"),
        ("row_scan", Pinned("scanned", unroll=1), "rows_scanned"),
    ],
    ids=str,
)
def test_the_other_schedules_can_be_pinned(program, pinned, name):
    function, shapes, dtype = PROGRAMS[program]
    runner = Runner("simulator", function, *((shape, dtype) for shape in shapes), gpu=TOY, policy=pinned.rules)
    runner.check(*(random_array((16, 16), dtype) for _ in shapes))
    assert used(runner)[0].startswith(name)


def kernels(strategy, **options):
    return [kernel.name for _, kernel in bc.compile(ADD, strategy=strategy, **options).module.groups[0].buckets]


def test_an_unknown_name_warns_and_falls_back():
    with pytest.warns(UserWarning, match="no schedule 'gone'.*The names are .*wgmma") as caught:
        assert kernels(Pinned("gone", stages=99), arch="sm_90") == kernels(Auto(), arch="sm_90")
    assert [each.filename for each in caught] == [__file__]
    with pytest.warns(UserWarning, match="no parameter 'depth'"):
        assert repr(Pinned("pipelined", depth=3, stages=4)) == "Pinned('pipelined', stages=4)"


@pytest.mark.slow
@pytest.mark.parametrize(
    "pinned, options",
    [
        (Pinned("mma"), {"arch": "sm_90"}),
        (Pinned("pipelined", block=65536), {"arch": "sm_80"}),
        (Pinned("flat"), {"target": "cpu"}),
    ],
)
def test_a_schedule_that_is_legal_nowhere_warns(pinned, options):
    with pytest.warns(UserWarning, match="legal nowhere") as caught:
        assert kernels(pinned, **options) == kernels(None, **options)
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: Pinned("pipelined", stages=9), ValueError, "stages of 'pipelined' must be from 2 to 8, not 9"),
        (lambda: Pinned("pipelined", block=100), ValueError, "in steps of 128"),
        (lambda: Pinned("wgmma", tile_m="64"), ValueError, "one of 64, 128, 256, not '64'"),
        (lambda: Pinned(3), TypeError, "name of a schedule"),
        (lambda: kernels("mma"), TypeError, "strategy must come from bucketc.strategies"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words) as raised:
        call()
    assert isinstance(raised.value, bc.Error)
