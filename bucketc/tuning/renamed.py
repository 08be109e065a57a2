"""Reads the schedules that bucketc 0.1.0 stored under the names of their classes."""

from __future__ import annotations

import re

_LABELS = {
    "Flat": "flat",
    "Pipelined": "pipelined",
    "Tiled": "tiled",
    "RowsInWarp": "rows_in_warp",
    "RowInBlocks": "row_in_blocks",
    "Streamed": "streamed",
    "Scanned": "scanned",
    "WarpGroups": "wgmma",
    "Warps": "mma",
    "Lanes": "fma",
    "FewRows": "few_rows",
    "Loops": "cpu_loops",
    "Narrow": "cpu_narrow",
    "Turned": "cpu_register_transpose",
    "Blocks": "cpu_blocks",
    "ShortRows": "cpu_short_rows",
    "Rows": "cpu_rows",
    "InParts": "cpu_split_reduce",
    "Panels": "cpu_panels",
    "Dots": "cpu_dots",
    "Strips": "cpu_strips",
}
_WORDS = {"lies": "majors", "along": "k", "across": "mn"}


def current_text(text: str) -> str:
    name, bracket, settings = text.partition("(")
    if name not in _LABELS:
        return text
    label = "cpu_row_scan" if name == "Scanned" and settings.startswith("grain") else _LABELS[name]
    return label + bracket + re.sub(r"\w+", lambda word: _WORDS.get(word[0], word[0]), settings)
