"""What the cost models of attention share: memory traffic, and the launch that joins a split of the keys."""

from __future__ import annotations

from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.attention.row_tiles import RowTiles
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.attention.key_split import KeySplit
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import LATER_LAUNCH_SECONDS, LAUNCH_SECONDS
from bucketc.lower.schedules.gpu.roofline import overlapped

_SETUP = 2500  # Cycles until a block has its queries and its first keys, and from its last keys to its stores.


def attention_seconds(gpu: Gpu, tiles: RowTiles, shapes: Shapes, busy: Any) -> NDArray:
    """`busy` is the cycles for which the fullest multiprocessor computes."""
    moved = sum(shapes[buffer.bytes] for buffer in tiles.heads.buffers) + 2 * shapes[KeySplit(tiles).bytes]
    cycles = _SETUP + overlapped(np.maximum(busy, 1), np.asarray(moved / gpu.bytes_per_cycle))
    return np.asarray(cycles / gpu.generation.clock + LAUNCH_SECONDS + LATER_LAUNCH_SECONDS * tiles.is_split)
