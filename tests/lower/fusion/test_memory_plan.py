"""Temporaries that are alive together never overlap, and little memory goes unused."""

from itertools import combinations
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from support import H100, Runner

import bucketc as bc
from bucketc.ir.plan import Buffer
from bucketc.lower.fusion.memory_plan import assign_slots
from bucketc.symbolic.sizes import dim

A, B = dim("A"), dim("B")
SIZES = [A.size, A.size * 3, B.size, A.size * B.size, B.size // 7 + 5]


@given(
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 5), st.sampled_from(SIZES)), min_size=2, max_size=30),
    st.integers(0, 5000),
    st.integers(0, 5000),
)
def test_those_that_are_alive_together_lie_apart_at_every_shape(drawn, a, b):
    lives = {Buffer("temporary", k, (n,), bc.uint8): (at, at + span) for k, (at, span, n) in enumerate(drawn)}
    groups = [SimpleNamespace(operands=[], results=[x for x in lives if k in lives[x]]) for k in range(17)]
    program = SimpleNamespace(groups=groups, horizontal_fusions=(), waits=(), stages=[range(17)])
    ends, spans = [], {}
    for slot in assign_slots(program, {A: bc.Dim(), B: bc.Dim()}, {}):
        start = max((ends[k] for k in slot.beneath), default=0)
        ends.append(start + slot.bytes.evaluate({A: a, B: b}))
        spans |= {x: (start, start + x.bytes.evaluate({A: a, B: b})) for x in slot.buffers}
    for x, y in combinations(lives, 2):
        if lives[x][0] <= lives[y][1] and lives[y][0] <= lives[x][1]:
            assert spans[x][1] <= spans[y][0] or spans[y][1] <= spans[x][0]


def test_sizes_that_cannot_be_compared_share_memory_too():
    def pyramid(x):
        for _ in range(6):
            x = bc.softmax(bc.softmax(x, axis=0), axis=1)[1:, 2:]
        return x

    fn = Runner("simulator", pyramid, (("M", "N"), "float32"), gpu=H100, dims={"M": (8, 300), "N": (16, 300)}).fn
    for m, n in (300, 200), (40, 300):
        assert fn.memory(M=m, N=n).scratch < 2.2 * m * n * 4
