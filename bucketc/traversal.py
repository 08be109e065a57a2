"""Walks a directed acyclic graph of any depth."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def postorder(roots: Iterable[T], operands: Callable[[T], Iterable[T]]) -> list[T]:
    """Everything reachable from `roots`, each after its operands, without recursion."""
    order: list[T] = []
    seen: set[T] = set()
    for root in roots:
        stack = [] if root in seen else [(root, iter(operands(root)))]
        seen.add(root)
        while stack:
            for operand in stack[-1][1]:
                if operand not in seen:
                    seen.add(operand)
                    stack.append((operand, iter(operands(operand))))
                    break
            else:
                order.append(stack.pop()[0])
    return order
