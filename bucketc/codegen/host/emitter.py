"""A small layer over llvmlite for host code, in which every integer and address is a 64-bit word."""

from __future__ import annotations

import ctypes
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial, reduce
from typing import Any

from llvmlite import ir

from bucketc.codegen.host.float_functions import emit_float_function
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.float_functions import FLOAT_FUNCTIONS
from bucketc.symbolic.size_functions import FUNCTIONS
from bucketc.symbolic.size_names import names_in
from bucketc.symbolic.sizes import Atom, Monomial, Size
from bucketc.traversal import postorder

I1, I32, I64, POINTER = ir.IntType(1), ir.IntType(32), ir.IntType(64), ir.PointerType()
Word = Any  # An llvmlite value of type i64, or a Python int.
_WORDS = Interval(-1 << 63, (1 << 63) - 1)


@lru_cache(maxsize=1024)
def _constant(value: int) -> Any:
    """A constant keeps its text, so sharing one prints it once."""
    return I64((value + (1 << 63)) % (1 << 64) - (1 << 63))


class Emitter:
    """The body of one function from words to a word. C's ints travel in the low half of one."""

    def __init__(self, module: Any, name: str, arity: int, internal: bool = False) -> None:
        self.function = ir.Function(module, ir.FunctionType(I64, [I64] * arity), name)
        self.function.linkage = "internal" if internal else ""
        self.args = self.function.args
        self.b = ir.IRBuilder(self.function.append_basic_block("entry"))

    @staticmethod
    def word(value: Word) -> Any:
        return _constant(int(value)) if isinstance(value, int) else value

    def op(self, name: str, *operands: Word) -> Any:
        return reduce(getattr(self.b, name), map(self.word, operands))

    def add(self, a: Word, b: Word) -> Any:
        return self.word(a) if isinstance(b, int) and b == 0 else self.op("add", a, b)

    def test(self, a: Word, relation: str, b: Word) -> Any:
        return self.b.icmp_signed(relation, self.word(a), self.word(b))

    def select(self, condition: Any, yes: Word, no: Word) -> Any:
        return self.b.select(condition, self.word(yes), self.word(no))

    def greatest(self, words: Sequence[Word]) -> Any:
        return reduce(lambda a, b: self.select(self.test(a, ">", b), a, b), words)

    def all(self, conditions: Sequence[Any]) -> Any:
        return reduce(self.b.and_, conditions) if conditions else I1(1)

    def any(self, conditions: Sequence[Any]) -> Any:
        return reduce(self.b.or_, conditions) if conditions else I1(0)

    def reserve(self, size: Word) -> Any:
        """The address of `size` bytes on the stack."""
        return self.b.ptrtoint(
            self.b.alloca(I64, self.op("lshr", self.add(size, 7), 3) if not isinstance(size, int) else (size + 7) // 8),
            I64,
        )

    def pointer(self, address: Word, offset: Word = 0) -> Any:
        return self.b.inttoptr(self.add(address, offset), POINTER)

    def load(self, address: Word, offset: Word = 0, size: int = 8) -> Any:
        return self.b.sext(self.b.load(self.pointer(address, offset), typ=ir.IntType(8 * size)), I64)

    def store(self, address: Word, offset: Word, value: Word, size: int = 8) -> None:
        self.b.store(self.b.trunc(self.word(value), ir.IntType(8 * size)), self.pointer(address, offset))

    def get(self, address: Word, field: Any) -> Any:
        """Read a field of a ctypes structure."""
        return self.load(address, field.offset, field.size)

    def set(self, address: Word, field: Any, value: Word) -> None:
        self.store(address, field.offset, value, field.size)

    def set_triple(self, address: Word, field: Any, x: Word, y: Word = 1) -> None:
        """Of three ints, as CUDA's dimensions are."""
        for k, value in enumerate((x, y, 1)):
            self.store(address, field.offset + 4 * k, value, 4)

    def new(self, structure: type[ctypes.Structure], count: Word = 1) -> Any:
        size = ctypes.sizeof(structure)
        return self.reserve(size * count if isinstance(count, int) else self.op("mul", count, size))

    def table(self, words: Sequence[int]) -> Any:
        """The address of constant words."""
        module, data = self.function.module, ir.Constant(ir.ArrayType(I64, len(words)), list(words))
        variable = ir.GlobalVariable(module, data.type, module.get_unique_name("table"))
        variable.initializer, variable.global_constant, variable.linkage = data, True, "private"
        return self.b.ptrtoint(variable, I64)

    def symbol(self, name: str) -> Any:
        """The address of an outside variable. The linker fills it in, so the code runs in any process."""
        module = self.function.module
        return self.b.ptrtoint(module.globals.get(name) or ir.GlobalVariable(module, I64, name), I64)

    def call(self, function: Any, *args: Word, returns_int: bool = False) -> Any:
        """Call a function of the module, an outside one by name, or one at an address."""
        type_ = ir.FunctionType(I32 if returns_int else I64, [I64] * len(args))
        if isinstance(function, str):
            module = self.function.module
            function = module.globals.get(function) or ir.Function(module, type_, function)
        elif not isinstance(function, ir.Function):
            function = self.b.inttoptr(function, ir.PointerType(type_))
        return self.b.sext(self.b.call(function, list(map(self.word, args))), I64)

    def ret(self, value: Word) -> None:
        self.b.ret(self.word(value))

    def return_if(self, condition: Any, value: Word) -> None:
        with self.b.if_then(condition):
            self.ret(value)

    def return_unless_ok(self, status: Word) -> None:
        self.return_if(self.test(status, "!=", 0), status)

    @contextmanager
    def count(self, stop: Word) -> Iterator[Any]:
        b = self.b
        before, (head, body, after) = b.block, (b.append_basic_block(name) for name in ("head", "body", "after"))
        b.branch(head)
        b.position_at_end(head)
        index = b.phi(I64)
        b.cbranch(self.test(index, "<", stop), body, after)
        b.position_at_end(body)
        yield index
        index.add_incoming(I64(0), before)
        index.add_incoming(self.add(index, 1), b.block)
        b.branch(head)
        b.position_at_end(after)


class SizeEmitter:
    """Evaluates sizes over symbols that live in a frame of words, each size once in a scope.

    Sums and products wrap, which leaves a size exact if it and the arguments of its functions fit in a word.
    """

    def __init__(self, code: Emitter, frame: Word, slots: Mapping[Atom, int]) -> None:
        self.code, self.frame, self.slots = code, frame, slots
        self.known = ChainMap[Atom | Size, Any]()

    def bind(self, symbol: Atom, value: Word) -> None:
        self.known[symbol] = self.known[symbol.size] = self.code.word(value)
        if symbol in self.slots:
            self.code.store(self.frame, 8 * self.slots[symbol], value)

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer, self.known = self.known, self.known.new_child()
        yield
        self.known = outer

    def __contains__(self, atom: object) -> bool:
        return atom in self.slots or atom in self.known

    def __getitem__(self, size: Size) -> Any:
        if size not in self.known:
            terms = [self.code.op("mul", *self._factors(*term)) for term in size.terms]
            self.known[size] = self.code.op("add", *terms or [0])
        return self.known[size]

    def overflows(self, sizes: Iterable[Size], facts: Facts) -> Iterator[Any]:
        """Binds the sizes' names, and gives a test for each part of them that the facts do not keep within 64 bits."""
        for size in postorder(sizes, lambda size: size.atom.args if size.atom else (x.size for x in size.atoms)):
            if size.atom and size.atom.op == "named":
                self.bind(size.atom, self[size.atom.args[0]])
            elif not size.atom and not _WORDS.contains(facts.bounds(size)):
                yield self.code.any(self._evaluate_checked(size))
            elif size.atom and size.atom.op == "floordiv" and facts.bounds(size.atom.args[1]).low < 0:
                a, b = (self[arg] for arg in size.atom.args)
                yield self.code.all([self.code.test(a, "==", _WORDS.low), self.code.test(b, "==", -1)])

    def _evaluate_checked(self, size: Size) -> list[Any]:
        """Gives a flag for each step, which is set if it overflows."""
        code, flags = self.code, [I1(1) for _, factor in size.terms if not _WORDS.low <= factor <= _WORDS.high]

        def step(operation: Any, a: Word, b: Word) -> Any:
            pair = operation(code.word(a), code.word(b))
            flags.append(code.b.extract_value(pair, 1))
            return code.b.extract_value(pair, 0)

        terms = [reduce(partial(step, code.b.smul_with_overflow), self._factors(*term)) for term in size.terms]
        self.known[size] = code.word(reduce(partial(step, code.b.sadd_with_overflow), terms))
        return flags

    def _factors(self, monomial: Monomial, factor: int) -> list[Word]:
        return [*map(self._atom, monomial), *[factor] * (factor != 1 or not monomial)]

    def holds(self, condition: Condition) -> Any:
        code, boxes = self.code, []
        for box in condition.boxes:
            tests = [I1(0) for interval in box.values() if interval.meet(_WORDS).is_empty]
            for size, (low, high) in box.items():
                tests += [code.test(self[size], ">=", int(low))] if low > _WORDS.low else []
                tests += [code.test(self[size], "<=", int(high))] if high < _WORDS.high else []
            boxes.append(code.all(tests))
        return code.any(boxes)

    def _atom(self, atom: Atom) -> Any:
        if atom not in self.known:
            if atom in self.slots or atom.op not in FUNCTIONS:
                self.known[atom] = self.code.load(self.frame, 8 * self.slots[atom])
            elif atom.op == "named":
                for name in names_in([atom.size], self):
                    self.known[name] = self[name.args[0]]
            else:
                self.known[atom] = self._function(atom, *(self[arg] for arg in atom.args))
        return self.known[atom]

    def _function(self, atom: Atom, *args: Any) -> Any:
        code, a, b = self.code, args[0], args[-1]
        if atom.op in FLOAT_FUNCTIONS:
            return emit_float_function(code.b, atom.op, *args)
        match atom.op:
            case "floordiv" | "mod":
                return self._divide(a, b, atom.args[1].value)[atom.op == "mod"]
            case "min" | "max":
                return code.select(code.test(a, "<" if atom.op == "min" else ">", b), a, b)
            case "less" | "step":
                return code.b.zext(code.test(a, "<" if atom.op == "less" else "==", b), I64)
            case "broadcast":
                return reduce(lambda size, other: code.select(code.test(size, "==", 1), other, size), args)
            case "ceil_log2":
                below = code.select(code.test(a, ">", 1), code.add(a, -1), 0)
                return code.op("sub", 64, code.b.ctlz(below, I1(0)))
        assert atom.op == "exp2"
        return code.op("shl", 1, a)

    def _divide(self, a: Any, b: Any, constant: int | None) -> tuple[Any, Any]:
        code = self.code
        if constant and constant > 0 and constant.bit_count() == 1:
            return code.op("ashr", a, constant.bit_length() - 1), code.op("and_", a, constant - 1)
        # Neither 0 nor -1 reaches the instruction, which would trap on them.
        special = code.b.icmp_unsigned("<=", code.add(b, 1), I64(1))
        safe = code.select(special, 1, b)
        quotient, rest = code.op("sdiv", a, safe), code.op("srem", a, safe)
        wrong_side = code.all([code.test(rest, "!=", 0), code.test(code.op("xor", rest, safe), "<", 0)])
        quotient = code.select(special, code.op("mul", a, b), code.op("add", quotient, code.b.sext(wrong_side, I64)))
        return quotient, code.select(wrong_side, code.add(rest, safe), rest)
