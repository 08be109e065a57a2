"""A group while fusion is still growing it: its iteration space, and the nodes used at points of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import Result
from bucketc.ir.graph.grouped import TiledGroups
from bucketc.ir.graph.quantization import Dequantize, DotProducts
from bucketc.ir.graph.sorting import Argsort, SegmentTotals
from bucketc.ir.plan import Buffer
from bucketc.lower.fusion import terms as f
from bucketc.lower.fusion.groups import LoopGroup, Write
from bucketc.lower.fusion.terms import Access, Guard, Term
from bucketc.lower.passes.views import is_convolution
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Atom, Shape, Size
from bucketc.traversal import postorder

MAX_OPERATIONS = 128
MAX_REDUCTIONS = 8
ROW_GROUP = "row_group"  # The lookup of a grouped matmul.
MAX_WRITES = 8
MAX_READS = 24
MAX_PARAMETERS = 256  # Addresses and strides. A launch takes 4 KiB of arguments.
MAX_INDEX_WEIGHT = 200
MAX_INDEX_TERMS = 32
MAX_GUARDS = 6

Guards = tuple[Guard, ...]
OneToOne = g.Reshape | g.Permute | g.Slice  # A slice only if it is a flip.


@dataclass(frozen=True)
class Home:
    """Where a node is stored: in a buffer, after the one-to-one views between the two."""

    buffer: Buffer
    views: tuple[OneToOne, ...] = ()

    def at(self, index: Shape, guards: Guards = ()) -> Access:
        for view in self.views:
            index = view.result_index(index)
        return Access(self.buffer, index, guards)


@dataclass(eq=False)
class Use:
    """A draft's need for a node at an index. It is met by reading a home, or from operands."""

    draft: Draft
    node: g.Node
    index: Shape
    guards: Guards = ()  # Where one does not hold, the index means nothing and the value is not used.
    source: Home | None = None
    operands: list[Use] = field(default_factory=list)

    @property
    def axes(self) -> frozenset[Atom]:
        return f.axes_of(self.index)

    @property
    def is_affine(self) -> bool:
        """Whether the index is a plain formula of the axes that holds everywhere."""
        return not self.guards and all(i.is_affine for i in self.index)

    @property
    def key(self) -> tuple[g.Node, Shape, Guards]:
        return self.node, self.index, self.guards

    def substitute(self, change: Mapping[Atom, Size]) -> None:
        self.index = tuple(i.substitute(change) for i in self.index)
        self.guards = tuple(Guard(i.substitute(change), extent) for i, extent in self.guards)


def reduced_extents(node: g.Reduce) -> Shape:
    return tuple(node.args[0].shape[k] for k in node.axes)


def squeezed(shape: Shape) -> list[Size]:
    return [size for size in shape if size != 1]


def volume(axes: Sequence[Atom]) -> Size:
    return sizes.product(axis.extent for axis in axes)


class Draft:
    def __init__(self, number: int, shape: Shape) -> None:
        self.number = number  # Drafts are made from the outputs back, so higher numbers run earlier.
        self._names = 0
        self.kept = self._new_axes(shape)
        self.reduced: list[Atom] = []
        # For some shapes, an index that meets each element once: the root's, and the first reduction's.
        self._indices = {shape: self._index(shape, self.kept)}
        self.leaves = 0  # A bit for each input and constant that the roots depend on.
        self.is_pointwise = True  # Whether they depend on no reduction, scan or matmul, which might want its axes.
        self.writes: list[tuple[Home, Use]] = []
        self._update: tuple[Use, Use, str] | None = None  # The place written, the values, and the mode.
        self._updated: list[g.Node] = []
        self._lookups: dict[str, Use] = {}
        self._sealed = False  # Whether reductions are kept out.
        self.multiplies = False  # Whether the reduced axes are those that a matmul sums over.
        self._packed: set[Atom] = set()  # The axes along which codes lie. Their runs are not to be cut short.
        self._uses: list[Use] = []
        self._met: list[Use] = []
        self._operations = self._reductions = self._reads = 0

    def need(self, node: g.Node, index: Shape, guards: Guards = ()) -> Use:
        self._uses.append(Use(self, node, index, guards))
        self._reads += not isinstance(node, g.Free)
        return self._uses[-1]

    def forget_repeats(self, count: int) -> None:
        self._reads -= count

    def read(self, use: Use, home: Home | None) -> None:
        use.source = home
        self._met.append(use)

    @property
    def has_reductions(self) -> bool:
        return self._reductions > 0

    def has_room(self, operations: int = 0, reads: int = 0, writes: int = 0) -> bool:
        if writes and self._update and self._update[2] in ix.IN_ORDER:  # It visits no point whose place is not there.
            return False
        reads, writes = self._reads + reads, len(self.writes) + writes
        parameters = (reads + writes) * (len(self.kept) + len(self.reduced) + 2)
        return (
            self._operations + operations <= MAX_OPERATIONS
            and reads <= MAX_READS
            and writes <= MAX_WRITES
            and parameters <= MAX_PARAMETERS
        )

    def can_compute(self, uses: Sequence[Use]) -> bool:
        node = uses[0].node
        if isinstance(node, g.View):
            indices = [i for use in uses for i in node.source_index(use.index)]
            light = all(atom.weight <= MAX_INDEX_WEIGHT for i in indices for atom in i.atoms)
            light &= all(len(i.terms) <= MAX_INDEX_TERMS for i in indices)
            return light and all(len(use.guards) + isinstance(node, ix.Window) <= MAX_GUARDS for use in uses)
        if isinstance(node, ix.Stored | ix.Update | Result | Attention | Argsort | SegmentTotals):
            return False
        if isinstance(node, g.MatMul):
            return len(uses) == 1 and self.can_multiply(uses[0])
        if isinstance(node, g.Scan):
            return len(uses) == 1 and self._can_run_along(uses[0], node.axis)
        if isinstance(node, ix.Lookup) and any(len(use.guards) >= MAX_GUARDS for use in uses):
            return False
        # Every index must be checked, and nothing that is not one.
        if isinstance(node, ix.Check) and not (all(u.is_affine for u in uses) and any(map(self.is_one_to_one, uses))):
            return False
        if isinstance(node, g.Reduce):
            extent = sizes.product(reduced_extents(node))
            return (
                self._reductions + len(uses) <= MAX_REDUCTIONS
                and all(use.is_affine and use.axes == uses[0].axes for use in uses)
                and self.has_rows(uses[0].axes, extent)
            )
        operands = {arg for arg in node.args if not isinstance(arg, g.Free)}
        return self.has_room(len(uses), len(uses) * (len(operands) - 1))

    def can_multiply(self, use: Use) -> bool:
        """Whether a matmul of the use's shape could give each point of the draft its element."""
        forwards = all(i.offset == 0 and all(factor > 0 for _, factor in i.terms) for i in use.index)
        whole = use.axes == set(self.kept) and self.is_one_to_one(use)
        return forwards and whole and not (self.reduced or self._sealed) and self.has_room(1, 1)

    def _can_run_along(self, use: Use, axis: int) -> bool:
        along, others = use.index[axis].atom, f.axes_of(i for k, i in enumerate(use.index) if k != axis)
        plain = along in self.kept and along not in others and along.extent == use.node.shape[axis]
        return plain and use.is_affine and use.axes == set(self.kept) and not (self.reduced or self._sealed)

    def has_rows(self, axes: frozenset[Atom], length: Size) -> bool:
        """Whether `axes` are, or can become, the kept axes of rows of this length."""
        if self._sealed:
            return False
        if self.reduced:
            return axes == set(self.kept) and volume(self.reduced) == length
        others = [axis for axis in self.kept if axis not in axes]
        return not others or volume(others) == length

    def keep(self, axes: frozenset[Atom]) -> None:
        """Make the other axes the reduced ones, unless there are some already."""
        if not self.reduced:
            self.reduced = [axis for axis in self.kept if axis not in axes]
            self.kept = [axis for axis in self.kept if axis in axes]

    def is_one_to_one(self, use: Use) -> bool:
        """Whether the use meets each element of its node exactly once, as its own axes run."""
        stretched = any(atom.op == "step" for i in use.index for atom in i.atoms)
        return use.is_affine and not stretched and volume(list(use.axes)) == sizes.product(use.node.shape)

    def index_over(self, shape: Shape) -> Shape | None:
        """An index that gives each point, or each row, one element of this shape, if there is one."""
        if shape in self._indices:
            return self._indices[shape]
        fits = self.reduced and not self._sealed and squeezed(shape) == [axis.extent for axis in self.kept]
        return self._index(shape, self.kept) if fits else None

    def make_rows_of(self, reduction: g.Reduce, shape: Shape) -> Shape | None:
        """If its points are those that the reduction runs over, an index that gives each row an element of `shape`."""
        whole = self._indices.get(reduction.args[0].shape)
        is_one_each = squeezed(shape) == squeezed(reduction.shape)
        if whole is None or self.reduced or self._sealed or not (self.is_pointwise and is_one_each):
            return None
        rows = [i for i, n in zip(whole, reduction.shape, strict=True) if n != 1]
        self.keep(f.axes_of(rows))
        return tuple(ZERO if n == 1 else rows.pop(0) for n in shape)

    def compute(self, use: Use) -> list[Use]:
        """Meet the use from its node's operands, and return the uses of those."""
        node, index, guards = use.node, use.index, use.guards
        self._operations += not isinstance(node, g.View)
        self._reads -= 1
        self._met.append(use)
        if isinstance(node, ix.Lookup):
            use.operands = self._look_up(node, index, guards)
            return use.operands
        if isinstance(node, ix.Search):
            probe, length = sizes.lookup(f"probe{len(self._uses)}", node.args[0].shape[0]).size, node.args[0].shape[0]
            haystack = self.need(node.args[0], (probe,), (Guard(probe, length),))
            use.operands = [self.need(node.args[1], index, guards), haystack]
            return use.operands
        if isinstance(node, Dequantize):
            codes, *others = (self.need(*x, guards) for x in zip(node.args, node.operand_indices(index), strict=True))
            self._packed |= f.axes_of(index[-1:])
            use.operands = [codes, self.need(g.Iota((), node.shape[-1:], int64), index[-1:], guards), *others]
            self.read(use.operands[1], None)
            return [codes, *others]
        if isinstance(node, g.MatMul):
            self.reduced, self._sealed, self.multiplies = self._new_axes((node.depth,)), True, True
            if isinstance(node, TiledGroups):
                return self._multiply_groups(use)
            use.operands = list(map(self.need, node.args, node.operand_indices(index, self.reduced[0].size)))
            return use.operands
        if isinstance(node, g.View):
            index = node.source_index(index)
            if isinstance(node, ix.Window):
                guards += (Guard(index[node.axis], node.args[0].shape[node.axis]),)
            elif isinstance(node, g.Broadcast):  # What does not move with a guard's position is in range without it.
                moving = frozenset[Atom]().union(*(i.axes for i in index))
                guards = tuple(x for x in guards if not x.position.axes or _leading(x.position) & moving)
        elif isinstance(node, g.Scan):
            self.keep(use.axes - index[node.axis].axes)
            self._sealed = True
        elif isinstance(node, g.Reduce):
            along = dict(zip(node.axes, self._along_row(use, reduced_extents(node)), strict=True))
            index = tuple(along.get(k, i) for k, i in enumerate(index))
            if self.is_one_to_one(use):
                self._indices.setdefault(node.args[0].shape, index)
            self._reductions += 1
        use.operands = [self.need(arg, index, guards) for arg in node.args]
        while isinstance(node, g.View) and self._split_an_axis(use.operands[0].index):
            pass
        return use.operands

    def _multiply_groups(self, use: Use) -> list[Use]:
        """Each row looks its matrix up, by a search in the table. Schedules that know better do so for each tile."""
        (a, weights, table), (row, column), k = use.node.args, use.index, self.reduced[0].size
        search = self.need(ix.Search((table, g.Iota((), a.shape[:1], int64)), a.shape[:1], int64, True), (row,))
        self._lookups[ROW_GROUP], group = search, sizes.lookup(ROW_GROUP, weights.shape[0], (row,))
        position, haystack = self.compute(search)
        self.read(position, None)
        matrix = self.need(weights, (group.size, k, column), (Guard(group.size, group.extent),))
        use.operands = [self.need(a, (row, k)), matrix]
        return [*use.operands, haystack]

    def update(self, node: ix.Update, buffer: Buffer) -> list[Use]:
        """Make this draft, which is new and has the shape of the values, write them. Returns what that needs."""
        index = self._indices[node.args[1].shape]
        (place, *indices), values = self._look_up(node, index, ()), self.need(node.args[1], index)
        place.source, self._update, self._sealed = Home(buffer), (place, values, node.mode), bool(indices)
        self._updated.append(node)
        return [values, *indices]

    @property
    def nodes(self) -> list[g.Node]:
        """Those that it computes or writes into."""
        return [*self._updated, *(use.node for use in self._met if not use.source)]

    def finish(self, checks: dict[str, int]) -> LoopGroup:
        """`checks` numbers the program's messages, and gains those that are new."""
        met: dict[object, Use] = {use.key: use for use in self._met}
        terms: dict[Use, Term] = {}
        writes = [(home.at(use.index), met[use.key], "set") for home, use in self.writes]
        if self._update:
            place, values, mode = self._update
            writes.insert(0, (_access(place), met[values.key], mode))

        def lookups(indices: Sequence[Size]) -> list[Use]:
            return [met[self._lookups[name].key] for name in f.lookups_of(indices)]

        def operands(use: Use) -> list[Use]:
            if isinstance(use.node, g.Free) and not use.source:
                return lookups(use.index) if isinstance(use.node, g.Iota) else []
            if use.source:
                return lookups([*use.index, *(guard.position for guard in use.guards)])
            if isinstance(use.node, ix.Window) and use.node.fill is not None:
                return [met[use.operands[0].key], *lookups([use.index[use.node.axis]])]
            one = isinstance(use.node, ix.Lookup | ix.Search)
            return [met[operand.key] for operand in use.operands[: 1 if one else None]]

        roots = [use for access, value, _ in writes for use in (value, *lookups([i for i, _ in access.guards]))]
        for use in postorder(roots, operands):
            args = tuple(terms[operand] for operand in operands(use))
            terms[use] = _term(use, args, met, checks)
        found = {name: terms[met[use.key]] for name, use in self._lookups.items() if met[use.key] in terms}
        written = tuple(Write(access, terms[use], mode) for access, use, mode in writes)
        return LoopGroup(tuple(self.kept), tuple(self.reduced), written, found, self._update is not None)

    def _look_up(self, node: ix.Indexed, index: Shape, guards: Guards) -> list[Use]:
        """The uses of the operand that is indexed, and of the indices."""
        at = node.index_into_indices(index)
        indices, atoms = [self.need(each, at, guards) for each in node.indices], []
        for use, extent in zip(indices, node.extents, strict=True):
            atoms.append(sizes.lookup(f"k{len(self._lookups)}", extent, at))
            self._lookups[atoms[-1].name] = use
        guards += tuple(Guard(atom.size, atom.extent) for atom in atoms)
        return [self.need(node.args[0], node.operand_index(index, [atom.size for atom in atoms]), guards), *indices]

    def _along_row(self, use: Use, extents: Shape) -> Shape:
        """Indices that run through `extents` once as the reduced axes run."""
        self.keep(use.axes)
        self.reduced = self.reduced or self._new_axes(extents)
        if sorted(a.extent.key for a in self.reduced) != sorted(size.key for size in extents if size != 1):
            index = tuple(axis.size for axis in self.reduced)
            return g.reshape_index(index, tuple(axis.extent for axis in self.reduced), extents)
        free = list(self.reduced)
        order = [free.pop([axis.extent for axis in free].index(size)) for size in extents if size != 1]
        return self._index(extents, order)

    def _split_an_axis(self, index: Shape) -> bool:
        """Where an index divides an axis evenly, make two axes of it, and the division goes."""
        for atom in (atom for i in index for atom in i.all_atoms):
            axis = atom.args[0].atom if atom.op in ("floordiv", "mod") else None
            if (
                axis
                and axis.op == "axis"
                and axis not in self._packed
                and (self.multiplies or not (self._sealed and axis in self.reduced))
            ):
                count, rest = sizes.long_divide(axis.extent, atom.args[1])
                if rest == 0 and count != 1 and sizes.is_nonnegative(count):
                    high, low = self._new_axes((count, atom.args[1]))
                    axes = self.kept if axis in self.kept else self.reduced
                    axes[axes.index(axis) : axes.index(axis) + 1] = [high, low]
                    change = {axis: high.size * low.extent + low.size}
                    for shape, whole in self._indices.items():
                        self._indices[shape] = tuple(i.substitute(change) for i in whole)
                    for use in self._uses:
                        use.substitute(change)
                    return True
        return False

    def _new_axes(self, shape: Shape) -> list[Atom]:
        extents = squeezed(shape)
        self._names += len(extents)
        return [sizes.axis(f"i{k}", size) for k, size in enumerate(extents, self._names - len(extents))]

    @staticmethod
    def _index(shape: Shape, axes: Sequence[Atom]) -> Shape:
        each = iter(axes)
        return tuple(ZERO if size == 1 else next(each).size for size in shape)


def _leading(position: Size) -> frozenset[Atom]:
    """Its axes and lookups, but not the axes at which those are looked up."""
    own = ({x} if x.op in ("axis", "lookup") else set().union(*map(_leading, x.args)) for x in position.atoms if x.axes)
    return frozenset[Atom]().union(*own)


def _access(use: Use) -> Access:
    assert use.source, "it is in memory"
    return use.source.at(use.index, use.guards)


def _contraction(node: g.MatMul, *operands: Term) -> Term:
    a, b = operands
    wide = tuple(x if x.dtype is node.dtype else f.Compute((x,), node.dtype, "cast", False) for x in operands)
    product = f.Compute(wide, node.dtype, f.DOT_BYTES if isinstance(node, DotProducts) else "multiply", False)
    return f.Contraction((product,), node.dtype, "add", (a.dtype, b.dtype), node.tf32, is_convolution(node))


def scalar_term(node: g.Node, index: Shape, args: tuple[Term, ...]) -> Term:
    """Of a node that is free, elementwise or a plain view."""
    match node:
        case g.Literal():
            return f.Number((), node.dtype, node.value)
        case g.SizeValue():
            return f.Number((), node.dtype, node.size)
        case g.Iota():
            return f.Position(args, node.dtype, index[0])
        case g.Elementwise():
            return f.Compute(args, node.dtype, node.op, node.rough or node.dtype.is_narrow)
    return args[0]


def _term(use: Use, args: tuple[Term, ...], met: Mapping[object, Use], checks: dict[str, int]) -> Term:
    node = use.node
    if use.source:
        return f.Read(args, node.dtype, _access(use))
    match node:
        case g.Literal() | g.SizeValue() | g.Iota() | g.Elementwise():
            return scalar_term(node, use.index, args)
        case g.Reduce():
            return f.Reduction(args, node.dtype, node.op)
        case g.MatMul():
            return _contraction(node, *args)
        case Dequantize():
            return f.Dequantized(args, node.dtype, "dequantize", False, node.bits, node.group)
        case g.Scan():
            return f.Running(args, node.dtype, node.op)
        case ix.Window(fill=bool() | int() | float() as fill):
            inside = f.Inside(args[1:], bool_, use.index[node.axis] - node.start, node.args[0].shape[node.axis])
            return f.Compute((inside, args[0], f.Number((), node.dtype, fill)), node.dtype, "where", False)
        case ix.Search():
            return f.Searched(args, node.dtype, _access(met[use.operands[1].key]), node.right)
        case ix.Check():
            return f.Checked(args, node.dtype, checks.setdefault(node.message, len(checks)))
    return args[0]
