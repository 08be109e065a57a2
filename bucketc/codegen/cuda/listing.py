"""A printed function whose names are not yet spelled, and the rules that make any text a name or a comment."""

from __future__ import annotations

import itertools
import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import quote

FUNCTION = "$f"  # The mark of the function's own name. The other marks are a dollar and a number.

_MARK, _COMMENT = re.compile(r"\$(?:f|\d+)"), re.compile(r"//.*")
_BETWEEN_NAMES = str.maketrans(dict.fromkeys("()[]{}<>,;:?=+-*/%&|^~!", " "))
# A backslash or a trigraph could join the next line to a comment.
_SAFE = " " + string.punctuation.translate(str.maketrans("", "", "\\?$"))
_LONGEST_NAME, _LONGEST_COMMENT = 40, 160
# C++'s keywords, and the macros that lowering the case does not rule out.
_RESERVED = frozenset(
    re.findall(
        r"\w+",
        """alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
        co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype
        default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline
        int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
        reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch
        template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void
        volatile wchar_t while xor xor_eq errno linux stderr stdin stdout unix M_E""",
    )
)


@lru_cache(1024)
def comment(text: str) -> str:
    """One line, whatever the text holds."""
    escaped = quote(text, _SAFE, errors="backslashreplace")
    return f"// {escaped}" if len(escaped) <= _LONGEST_COMMENT else f"// {escaped[:_LONGEST_COMMENT]}..."


@lru_cache(1024)
def identifier(text: str) -> str:
    """Only words such as N and Lq keep their capitals, which rules out macros and CUDA's built-in variables."""
    words = re.findall(r"[A-Za-z0-9]+", text[-_LONGEST_NAME:])
    name = "_".join(word if re.fullmatch(r"[A-Z][a-z]?\d*", word) else word.lower() for word in words)
    return name if name[:1].isalpha() else f"arg_{name}".rstrip("_")


@dataclass(frozen=True)
class Listing:
    """Two are equal if they differ only in names and comments."""

    helpers: tuple[str, ...]  # What goes before it. Users' sources are among them, so they are left as they are.
    code: str  # With no comments and no spaces.
    text: str = field(compare=False)
    wanted: Mapping[str, str] = field(compare=False)  # The name for each mark.

    @staticmethod
    def of(helpers: Sequence[str], text: str, wanted: Mapping[str, str]) -> Listing:
        return Listing(tuple(helpers), "".join(_COMMENT.sub("", text).split()), text, wanted)

    def spelled(self, name: str, header: Sequence[str]) -> str:
        names = {FUNCTION: name, **self._names()}
        return "\n".join([*self.helpers, *map(comment, header), _MARK.sub(lambda mark: names[mark[0]], self.text)])

    def _names(self) -> dict[str, str]:
        """A name gets a number if it is wanted twice, or would hide anything that the function uses."""
        names = {mark: identifier(name) for mark, name in self.wanted.items()}
        taken = {*_RESERVED, *_COMMENT.sub("", self.text).translate(_BETWEEN_NAMES).split()}
        counts = Counter(names.values())
        clashing = {mark: name for mark, name in names.items() if counts[name] > 1 or name in taken}
        taken.update(counts)
        numbers = defaultdict[str, Iterator[int]](itertools.count)
        for mark, name in clashing.items():
            names[mark] = next(free for k in numbers[name] if (free := f"{name}_{k}") not in taken)
        return names
