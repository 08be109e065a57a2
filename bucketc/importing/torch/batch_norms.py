"""Folds a batch norm into the weights of the convolution or linear layer before it, where all of them are constants."""

from __future__ import annotations

from collections.abc import Mapping
from operator import getitem
from typing import Any

import numpy as np

from bucketc.frontend.tensor import as_tensor
from bucketc.importing.torch.aliases import Alias
from bucketc.importing.torch.library import pytorch
from bucketc.importing.torch.rules import rule_for
from bucketc.importing.torch.rules.table import Rule
from bucketc.ir.dtypes import NDArray, convert, float64
from bucketc.ir.graph import nodes as g
from bucketc.lower.passes.constant_folding import value_of

# The places of the weight and the bias among the arguments, and the weight's axis of output channels.
_LAYERS = dict.fromkeys(("conv1d", "conv2d", "conv3d", "convolution", "linear"), (1, 2, 0))
_LAYERS |= {"addmm": (2, 0, 1), "mm": (2, 0, 1)}


class BatchNorms:
    """Changes the rule and the arguments of the layers and the norms that it folds."""

    def __init__(self) -> None:
        self._folded: set[Any] = set()

    def rewritten(self, node: Any, rule: Rule, args: list[Any], values: Mapping[Any, Any]) -> tuple[Rule, list[Any]]:
        if node in self._folded:
            return _unchanged(rule), args
        name = _name(node)
        if name not in _LAYERS or node.kwargs.keys() & {"alpha", "beta"} or (name == "convolution" and args[6]):
            return rule, args
        weight_at, bias_at, axis = _LAYERS[name]
        own: list[Any] = [None, *args] if name == "mm" else list(args)  # As for addmm.
        # A layer's channels come before its spatial axes, of which a linear one has none.
        rank, spatial = node.meta["val"].ndim, len(own[weight_at].read().shape) - 2
        if spatial < 0 or not (norm := _norm_after(node, rank - spatial - 1)):
            return rule, args
        statistics = [each and values.get(each, False) for each in norm.args[1:5]]
        if not (folded := _folded(own[weight_at], own[bias_at], statistics, _epsilon(norm), axis)):
            return rule, args
        self._folded.add(norm)
        own[weight_at], own[bias_at] = (Alias(as_tensor(array).node) for array in folded)
        return (rule_for(pytorch().ops.aten.addmm.default) or rule) if name == "mm" else rule, own


def _name(node: Any) -> str:
    return str(node.target.overloadpacket.__name__) if getattr(node.target, "namespace", "") == "aten" else ""


def _norm_after(layer: Any, channels: int) -> Any:
    """The norm, in inference mode and along those channels, that alone uses the layer's result or its transpose."""
    node, rank = layer, layer.meta["val"].ndim
    while len(users := [each for each in node.users if not _reads_metadata(each)]) == 1 and users[0].args[0] is node:
        node = users[0]
        match _name(node), node.args[1:]:
            case "transpose", (int(first), int(second)):
                channels = {first % rank: second % rank, second % rank: first % rank}.get(channels, channels)
            case "permute", (order,):
                channels = [k % rank for k in order].index(channels)
            case "contiguous" | "clone", _:
                pass
            case "batch_norm", (_, _, _, _, False, *_):
                return node if channels == 1 else None
            case "_native_batch_norm_legit_no_training", _:
                return node if channels == 1 and all(each.target is getitem for each in node.users) else None
            case _:
                break
    return None


def _reads_metadata(node: Any) -> bool:
    return _name(node) in ("sym_size", "_assert_tensor_metadata")


def _epsilon(norm: Any) -> float:
    return float(norm.args[7 if _name(norm) == "batch_norm" else 6])


def _folded(weight: Alias, bias: Alias | None, statistics: list[Any], eps: float, axis: int) -> list[NDArray] | None:
    """The new weight and bias, worked out in float64. None if one is no constant, or does not fit the dtype."""
    given = [weight, bias, *statistics]
    if not all(each is None or (isinstance(each, Alias) and _is_constant(each.read())) for each in given):
        return None
    defaults = 0, 0, 1, 0, 0, 1
    matrix, offset, gain, shift, mean, variance = (
        np.asarray(default) if each is None else convert(value_of(each.read()), float64)
        for each, default in zip(given, defaults, strict=True)
    )
    with np.errstate(all="ignore"):
        scale = gain / np.sqrt(variance + eps)
        scaled = matrix * scale.reshape(-1, *[1] * (matrix.ndim - 1 - axis))
        folded = [convert(each, weight.read().dtype) for each in (scaled, (offset - mean) * scale + shift)]
    return folded if all(np.isfinite(each).all() for each in folded) else None


def _is_constant(node: g.Node) -> bool:
    sources = g.sort_nodes([node])
    is_fixed = all(size.value is not None for each in sources for size in each.sizes)
    return is_fixed and not any(isinstance(each, g.Input | g.Parameter) for each in sources)


def _unchanged(rule: Rule) -> Rule:
    """A norm that gives its operand. Its native form has more results, for gradients."""

    def skip(call: Any, x: Any, *rest: Any) -> Any:
        result = rule(call, x, *rest)
        return [call.typed(x), *result[1:]] if isinstance(result, list) else call.typed(x)

    return skip
