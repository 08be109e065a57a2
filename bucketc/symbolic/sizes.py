"""The integer algebra of sizes, strides and indices.

A Size is a polynomial with integer coefficients over atoms. It is always in one canonical form, so
equal polynomials compare equal. Division floors, and division by zero gives zero.

Sizes that a model derives from each other would grow without end, so a heavy one is `named`: it becomes
one atom, at which every recursive walk stops. What must see through names takes them from `names_in`.
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from weakref import WeakValueDictionary

from bucketc.errors import ShapeError, SizeOverflowError
from bucketc.lazy import cached_property
from bucketc.symbolic.float_functions import FLOAT_FUNCTIONS
from bucketc.symbolic.size_functions import FUNCTIONS
from bucketc.symbolic.size_text import atom_text, size_text
from bucketc.traversal import postorder

MAX_DEPTH = 64
MAX_WEIGHT = 48  # Atoms in a size that needs no name.
MAX_TERMS = 64  # In a product of sizes that is multiplied out.
_MAX_PROOF_STEPS = 64


class Atom:
    """A symbol, or one of FUNCTIONS applied to sizes.

    The symbols are a `dim` (named by the user, at least 0), a `var` (a stride or an address), a
    `flag` (0 or 1), an `axis` (a loop index, whose one argument is its extent), and a `lookup` (an
    index that is read from a tensor, whose arguments are its extent and where it is read).
    """

    dims: tuple[Atom, ...] = ()  # Those that a name depends on.
    last: tuple[list[int], int] | None = None  # A name's last value, after those of its dimensions.

    def __init__(self, op: str, args: tuple[Size, ...] = (), name: str = "") -> None:
        self.op, self.args, self.name = op, args, name
        self.key: str = f"{name!r}{op}({','.join(arg.key for arg in args)})"
        inner = [atom for arg in args for atom in arg.atoms]
        if op == "named":
            self.name = f"size_{hashlib.blake2b(args[0].key.encode(), digest_size=8).hexdigest()}"
            self.key, inner = f"{self.name!r}{op}()", []
        self.depth: int = 1 + max((atom.depth for atom in inner), default=0)
        self.weight: int = 1 + sum(atom.weight for atom in inner)
        if self.depth > MAX_DEPTH:
            raise ShapeError(f"a size expression nests deeper than {MAX_DEPTH}.")
        own = [self] if op in ("axis", "lookup") else []
        self.axes: frozenset[Atom] = frozenset(own).union(*(atom.axes for atom in inner))
        if op == "named":  # It notes these now, from the names before it, so that nothing recurses through them all.
            self.dims = tuple(x for x in args[0].all_atoms if x.op == "dim")
            self.is_nonnegative = is_nonnegative(args[0])

    @cached_property
    def is_nonnegative(self) -> bool:
        if self.op == "max":
            return any(map(is_nonnegative, self.args))
        if self.op in ("floordiv", "mod") and self.axes:
            return True  # Indices are only ever divided where they are in range.
        if self.op == "mod":
            return is_nonnegative(self.args[1])
        if self.op in ("floordiv", "min", "broadcast") or self.op in FLOAT_FUNCTIONS:
            return all(map(is_nonnegative, self.args))
        return self.op != "var"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Atom) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __lt__(self, other: Atom) -> bool:
        return self.key < other.key

    def __repr__(self) -> str:
        return atom_text(self.op, self.name, self.args, self.dims)

    @cached_property
    def size(self) -> Size:
        return Size({(self,): 1})

    @property
    def extent(self) -> Size:
        """How many values an axis or a lookup takes."""
        return self.args[0]


Monomial = tuple[Atom, ...]


class Size:
    def __init__(self, terms: Mapping[Monomial, int]) -> None:
        # Highest degree first: an order that multiplication keeps, as long division needs.
        kept = [term for term in terms.items() if term[1]]
        if len(kept) > 1:
            kept.sort(key=lambda term: (-len(term[0]), term[0]))
        self.terms = tuple(kept)

    @cached_property
    def key(self) -> str:
        return "+".join(f"{c}{'*'.join(a.key for a in m)}" for m, c in self.terms)

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        """The atoms of the polynomial itself, without those nested in them."""
        return tuple(dict.fromkeys(atom for monomial, _ in self.terms for atom in monomial))

    @cached_property
    def all_atoms(self) -> tuple[Atom, ...]:
        """Every atom at any depth, inner ones first. Of what a name stands for, just the dimensions."""
        found: dict[Atom, None] = {}
        for atom in self.atoms:
            found.update(dict.fromkeys(atom.dims))
            for arg in () if atom.op == "named" else atom.args:
                found.update(dict.fromkeys(arg.all_atoms))
            found[atom] = None
        return tuple(found)

    @cached_property
    def weight(self) -> int:
        return sum(atom.weight for monomial, _ in self.terms for atom in monomial)

    @cached_property
    def axes(self) -> frozenset[Atom]:
        return frozenset[Atom]().union(*(atom.axes for atom in self.atoms))

    @property
    def offset(self) -> int:
        """The constant term."""
        return self.terms[-1][1] if self.terms and not self.terms[-1][0] else 0

    @property
    def value(self) -> int | None:
        return None if self.atoms else self.offset

    @cached_property
    def atom(self) -> Atom | None:
        """The atom that this size is, if it is just one."""
        if len(self.terms) == 1 and self.terms[0][1] == 1 and len(self.terms[0][0]) == 1:
            return self.terms[0][0][0]
        return None

    @property
    def is_affine(self) -> bool:
        """Whether no axis stands inside a function."""
        return all(atom.op == "axis" or not atom.axes for atom in self.atoms)

    def coefficient(self, atom: Atom) -> Size:
        """The sum of the terms that have `atom` as a factor, with that factor taken out."""
        return Size({_without(m, atom): c for m, c in self.terms if atom in m})

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return self.value == other
        return isinstance(other, Size) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key if self.atoms else self.offset)

    def __repr__(self) -> str:
        return size_text(self.terms)

    def __add__(self, other: SizeLike) -> Size:
        if not ((other := as_size(other)).terms and self.terms):
            return self if self.terms else other
        terms = dict(self.terms)
        for monomial, factor in other.terms:
            terms[monomial] = terms.get(monomial, 0) + factor
        return Size(terms)

    def __mul__(self, other: SizeLike) -> Size:
        other = as_size(other)
        counts = len(self.terms), len(other.terms)
        if min(counts) > 1 and math.prod(counts) > MAX_TERMS and _is_of_dims(self) and _is_of_dims(other):
            return named(self, 0) * named(other, 0)
        terms: dict[Monomial, int] = {}
        for left, a in self.terms:
            for right, b in other.terms:
                monomial = tuple(sorted(left + right))
                terms[monomial] = terms.get(monomial, 0) + a * b
        return Size(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Size:
        return Size({monomial: -factor for monomial, factor in self.terms})

    def __sub__(self, other: SizeLike) -> Size:
        return self + -as_size(other)

    def __rsub__(self, other: SizeLike) -> Size:
        return -self + other

    def __floordiv__(self, other: SizeLike) -> Size:
        return divide(self, as_size(other))[0]

    def __mod__(self, other: SizeLike) -> Size:
        return divide(self, as_size(other))[1]

    def __rfloordiv__(self, other: SizeLike) -> Size:
        return as_size(other) // self

    def __rmod__(self, other: SizeLike) -> Size:
        return as_size(other) % self

    def rewrite(self, rule: Callable[[Atom], Size | None]) -> Size:
        """Replace each atom for which `rule` gives a size, outermost first, and simplify again.

        It does not look into names.
        """
        return self._rewrite(rule, {})

    def _rewrite(self, rule: Callable[[Atom], Size | None], images: dict[Atom, Size]) -> Size:
        for atom in (atom for atom in self.atoms if atom not in images):
            image = rule(atom)
            if image is None:
                args = atom.args if atom.op == "named" else tuple(arg._rewrite(rule, images) for arg in atom.args)
                image = atom.size if args == atom.args else _rebuild(atom, args)
            images[atom] = image
        if all(images[atom].atom == atom for atom in self.atoms):
            return self
        return total(product(images[atom] for atom in m) * c for m, c in self.terms)

    def substitute(self, values: Mapping[Atom, Size]) -> Size:
        return self.rewrite(values.get) if values else self

    def evaluate(self, values: Mapping[Atom, int]) -> int:
        result = 0
        for monomial, term in self.terms:
            for atom in monomial:
                if atom.op == "named":
                    term *= _evaluate_name(atom, values)
                else:
                    function = FUNCTIONS.get(atom.op)
                    term *= function(*[arg.evaluate(values) for arg in atom.args]) if function else values[atom]
            result += term
        return result


SizeLike = Size | int
Shape = tuple[Size, ...]
ZERO, ONE = Size({}), Size({(): 1})
_NAMES = WeakValueDictionary[str, Atom]()  # One object for each, as it keeps its last value.


def is_integer(value: object) -> bool:
    """Whether a user's value is an integer, of Python's or an array library's. Python's bools are not."""
    return hasattr(value, "__index__") and not isinstance(value, bool)


def as_size(value: SizeLike) -> Size:
    return value if isinstance(value, Size) else _constant(value)


@lru_cache(maxsize=4096, typed=True)
def _constant(value: int) -> Size:
    return Size({(): value})


def dim(name: str) -> Atom:
    return Atom("dim", name=name)


def var(name: str) -> Atom:
    return Atom("var", name=name)


def flag(name: str) -> Atom:
    return Atom("flag", name=name)


def axis(name: str, extent: Size) -> Atom:
    return Atom("axis", (extent,), name)


def lookup(name: str, extent: Size, index: Sequence[Size] = ()) -> Atom:
    return Atom("lookup", (extent, *index), name)


def named(size: Size, most: int = MAX_WEIGHT) -> Size:
    """A size of dimensions as one atom, if it weighs more than `most`. Equal sizes get one name, in any process."""
    is_heavy = size.weight > most or any(atoms and abs(factor) >> 128 for atoms, factor in size.terms)
    if not is_heavy or (size.atom and size.weight == 1):
        return size
    return _NAMES.setdefault(size.key, Atom("named", (size,))).size


def _evaluate_name(name: Atom, values: Mapping[Atom, int]) -> int:
    """Each name keeps its last value, so a model's sizes cost one pass over its names, and not one each."""

    def kept(x: Atom) -> int | None:
        return last[1] if (last := x.last) and last[0] == [values[dim] for dim in x.dims] else None

    if (value := kept(name)) is not None:
        return value
    for atom in postorder([name], lambda x: [y for y in x.args[0].all_atoms if y.op == "named" and kept(y) is None]):
        if abs(value := atom.args[0].evaluate(values)) >> 4096:  # Repeated squares would fill the memory.
            raise SizeOverflowError(f"the size {atom} does not fit in 64 bits.")
        atom.last = [values[dim] for dim in atom.dims], value
    assert value is not None
    return value


def _is_of_dims(size: Size) -> bool:
    return all(atom.op == "dim" or atom.op in FUNCTIONS for atom in size.all_atoms)


def total(sizes: Iterable[SizeLike]) -> Size:
    terms: dict[Monomial, int] = {}
    for monomial, factor in (term for size in sizes for term in as_size(size).terms):
        terms[monomial] = terms.get(monomial, 0) + factor
    return Size(terms)


def product(sizes: Iterable[SizeLike]) -> Size:
    result = ONE
    for size in sizes:
        result = as_size(size) if result is ONE else result * size
    return result


def ceil_div(a: SizeLike, b: SizeLike) -> Size:
    return (as_size(a) + b - 1) // b


def apply(op: str, *operands: SizeLike) -> Size:
    """One of FUNCTIONS, folded if its operands are constants."""
    args = tuple(map(as_size, operands))
    if all(arg.value is not None for arg in args):
        return as_size(FUNCTIONS[op](*(arg.value for arg in args)))
    return Atom(op, args).size


def minimum(a: SizeLike, b: SizeLike) -> Size:
    return _extreme("min", as_size(a), as_size(b))


def maximum(a: SizeLike, b: SizeLike) -> Size:
    return _extreme("max", as_size(a), as_size(b))


def absolute(a: Size) -> Size:
    return maximum(a, -a)


def less(a: SizeLike, b: SizeLike) -> Size:
    """1 where a < b, else 0."""
    gap = as_size(b) - a
    if is_nonnegative(gap - 1):
        return ONE
    return ZERO if is_nonnegative(-gap) else apply("less", a, b)


def all_zero(sizes: Iterable[Size]) -> Size:
    """1 where every size is 0, else 0."""
    return less(total(map(absolute, sizes)), 1)


def broadcast(*sizes: Size) -> Size:
    """The size that results where `sizes` meet. The caller requires that they are compatible."""
    parts: set[Size] = set()
    for size in sizes:
        parts.update(size.atom.args if size.atom and size.atom.op == "broadcast" else [size])
    ordered = sorted(parts - {ONE}, key=lambda part: (part.value is None, part.key))
    if len(ordered) > 1 and ordered[0].value is None:
        return apply("broadcast", *ordered)
    return ordered[0] if ordered else ONE


def step(size: Size, full: Size) -> Size:
    return ONE if size == full else ZERO if size == 1 else apply("step", size, full)


def dense_strides(shape: Sequence[Size]) -> Shape:
    return tuple(product(shape[k + 1 :]) for k in range(len(shape)))


def long_divide(a: Size, b: Size) -> tuple[Size, Size]:
    """A quotient and a rest with a == quotient*b + rest, taking out what b divides exactly."""
    lead, lead_factor = b.terms[0]
    quotient: dict[Monomial, int] = {}
    rest: dict[Monomial, int] = {}
    while a.terms:
        monomial, factor = a.terms[0]
        if factor % lead_factor == 0 and all(monomial.count(x) >= lead.count(x) for x in lead):
            for atom in lead:
                monomial = _without(monomial, atom)
            quotient[monomial] = factor // lead_factor
            a -= Size({monomial: factor // lead_factor}) * b
        else:
            rest[monomial] = factor
            a = Size(dict(a.terms[1:]))
    return Size(quotient), Size(rest)


def is_nonnegative(size: Size) -> bool:
    """Whether the size is at least 0 by its form alone. False means "not known"."""
    # Put an upper bound in the place of an atom that is subtracted, and look again. The ways to do so multiply.
    stack = [size]
    for _ in range(_MAX_PROOF_STEPS):
        size = stack.pop()
        doubtful = [(m, c) for m, c in size.terms if c < 0 or not all(atom.is_nonnegative for atom in m)]
        if not doubtful:
            return True
        for monomial, factor, atom in ((m, c, atom) for m, c in doubtful if c < 0 for atom in m):
            others = _without(monomial, atom)
            if all(x.is_nonnegative for x in others) and (tops := _ceilings(atom)):
                stack += [size + Size({others: factor}) * (top - atom.size) for top in reversed(tops)]
                break
        if not stack:
            break
    return False


def _ceilings(atom: Atom) -> Shape:
    """Sizes that the atom never passes."""
    if atom.op in ("axis", "lookup"):
        return (atom.extent - 1,)
    if atom.op == "mod" and (atom.axes or (atom.args[1].value or 0) > 0):
        return (atom.args[1] - 1,)
    if atom.op == "mod" and is_nonnegative(atom.args[1]):  # The divisor may be 0.
        return atom.args[1:]
    if atom.op == "floordiv" and not atom.axes and all(map(is_nonnegative, atom.args)):
        return atom.args[:1]
    return atom.args if atom.op == "min" else ()


def _without(monomial: Monomial, atom: Atom) -> Monomial:
    at = monomial.index(atom)
    return monomial[:at] + monomial[at + 1 :]


def divide(a: Size, b: Size) -> tuple[Size, Size]:
    if b == 0 or a == 0:
        return ZERO, ZERO
    if b == 1:
        return a, ZERO
    if a.value is not None and b.value is not None:
        return as_size(a.value // b.value), as_size(a.value % b.value)
    # A symbolic divisor may be 0, where (b*q) // b is not q. It is not 0 under an index that exists.
    if b.value is None and not a.axes:
        return apply("floordiv", a, b), apply("mod", a, b)
    quotient, rest = long_divide(a, b)
    if rest == 0 or (is_nonnegative(rest) and is_nonnegative(b - 1 - rest)):
        return quotient, rest
    if a.axes and not is_nonnegative(rest):
        quotient, rest = ZERO, a
    for unit in _common_units(rest, b) if (b.value or 0) >= 0 else ():
        # (unit*high + low) // (unit*count) is high // count, where 0 <= low < unit and count > 0.
        high, low = long_divide(rest, unit)
        count, inexact = long_divide(b, unit)
        if inexact == 0 and high != 0 and is_nonnegative(low) and is_nonnegative(unit - 1 - low):
            whole, part = divide(high, count)
            return quotient + whole, part * unit + low
    if rest.value is not None and b.value is not None:
        return quotient + rest.value // b.value, as_size(rest.value % b.value)
    return quotient + apply("floordiv", rest, b), apply("mod", rest, b)


def _common_units(a: Size, b: Size) -> list[Size]:
    """Factors other than 1 that may be common to `b` and to the leading part of `a`."""
    units = [a.coefficient(atom) for atom in a.atoms if atom.axes]
    units.append(as_size(math.gcd(*(c for m, c in a.terms if m), *(c for _, c in b.terms))))
    return [unit for unit in units if unit not in (0, 1) and not unit.axes and is_nonnegative(unit)]


def _extreme(op: str, a: Size, b: Size) -> Size:
    if is_nonnegative(a - b):
        return a if op == "max" else b
    if is_nonnegative(b - a):
        return b if op == "max" else a
    for outer, other in ((a, b), (b, a)):
        # max(max(x, y) + c, z) is max(x + c, z) if y + c <= z, so repeated slices do not nest.
        inner = (outer - outer.offset).atom
        if inner and inner.op == op:
            for x, y in (inner.args, inner.args[::-1]):
                if is_nonnegative((other - y - outer.offset) * (1 if op == "max" else -1)):
                    return _extreme(op, x + outer.offset, other)
    return apply(op, *sorted((a, b), key=lambda size: (size.value is not None, size.key)))


_SIMPLIFIED: dict[str, Callable[..., Size]] = {
    "floordiv": Size.__floordiv__,
    "mod": Size.__mod__,
    "min": minimum,
    "max": maximum,
    "less": less,
    "broadcast": broadcast,
    "step": step,
}


def _rebuild(atom: Atom, args: Shape) -> Size:
    if atom.op in ("axis", "lookup"):
        return Atom(atom.op, args, atom.name).size
    return _SIMPLIFIED[atom.op](*args) if atom.op in _SIMPLIFIED else apply(atom.op, *args)
