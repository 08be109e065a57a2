"""Shortens generated code for reading, in ways that hide no change to it."""

import re
import zlib
from collections import Counter

_WIDTH, _LONGEST_PERIOD = 200, 200
_VALUE = re.compile(r'%"\.\d+"|%v\d+\b')


def nested(llvm):
    """A value that only the next line uses goes into that line, in brackets. The rest are numbered afresh."""
    return "".join(map(_nested, re.split(r"(?m)^(?=define )", llvm)))


def _nested(function):
    mentions, lines = Counter(_VALUE.findall(function)), []
    for line in filter(None, function.splitlines()):
        while lines:
            name, _, meaning = lines[-1].strip().partition(" = ")
            if mentions[name] != 2 or name not in _VALUE.findall(line) or len(line + meaning) > _WIDTH:
                break
            line = re.sub(rf"{re.escape(name)}(?!\d)", lambda _, text=meaning: f"({text})", line)
            lines.pop()
        lines.append(line)
    numbers = {}
    return _VALUE.sub(lambda found: f"%{numbers.setdefault(found[0], len(numbers))}", "\n".join([*lines, ""]))


def rolled(code, comment):
    """Of unrolled copies, which differ only in their numbers, the first is shown. A checksum stands for the others."""
    lines, shown, at = code.splitlines(), [], 0
    forms = [re.sub(r"(?<![a-z])-?\d+|(?<=\bv)\d+|(?<=raw)\d+|(?<=sums)\d+|\.[xyzw]\b", "", x) for x in lines]

    def repeated(period):
        end = at + period
        while forms[end : end + period] == forms[at : at + period] and end < len(forms):
            end += period
        return end - at - period

    while at < len(lines):
        period = max(range(1, _LONGEST_PERIOD), key=repeated)
        if (count := repeated(period)) < 4:
            shown.append(lines[at])
            at += 1
            continue
        first, others = lines[at : at + period], lines[at + period : at + period + count]
        checksum, indent = zlib.crc32("\n".join(others).encode()), re.match(" *", first[0])[0]
        shown += rolled("\n".join(first), comment).splitlines()
        shown.append(f"{indent}{comment} ... {count // period} more of the last {period} lines: {checksum:08x}")
        at += period + count
    return "\n".join([*shown, ""])
