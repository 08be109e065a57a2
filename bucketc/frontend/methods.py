"""The methods of a NumPy array, for traced tensors. Each has NumPy's signature, so `np.sum(x)` finds it too."""

from __future__ import annotations

from typing import Any

from bucketc.errors import ArgumentError, OptionError, UnsupportedError
from bucketc.frontend.context import unknown_while_tracing
from bucketc.ir.dtypes import DType, float64
from bucketc.symbolic.sizes import is_integer


def _refuse(method: str, out: object, initial: object = None, where: object = True) -> None:
    if out is not None:
        raise UnsupportedError(f"{method} takes no `out`, as a traced tensor cannot be changed in place.")
    if initial is not None:
        raise UnsupportedError(f"{method} of a traced tensor takes no `initial`. Combine it with the result.")
    if where is not True:
        raise UnsupportedError(f"{method} of a traced tensor takes no `where`. Use bc.where first.")


def _one_of(name: str, value: object, *choices: str) -> None:
    if not (isinstance(value, str) and value in choices):
        raise OptionError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")


class NumpyMethods:
    """They are written in the public operations, which the tensor's namespace has."""

    def __array_namespace__(self) -> Any:
        raise NotImplementedError

    @property
    def _xp(self) -> Any:
        return self.__array_namespace__()

    @property
    def shape(self) -> tuple[Any, ...]:
        raise NotImplementedError

    @property
    def dtype(self) -> DType:
        raise NotImplementedError

    def sum(
        self,
        axis: Any = None,
        dtype: Any = None,
        out: None = None,
        keepdims: bool = False,
        initial: None = None,
        where: bool = True,
    ) -> Any:
        _refuse("sum", out, initial, where)
        return self._xp.sum(self, axis=axis, dtype=dtype, keepdims=keepdims)

    def prod(
        self,
        axis: Any = None,
        dtype: Any = None,
        out: None = None,
        keepdims: bool = False,
        initial: None = None,
        where: bool = True,
    ) -> Any:
        _refuse("prod", out, initial, where)
        return self._xp.prod(self, axis=axis, dtype=dtype, keepdims=keepdims)

    def max(
        self, axis: Any = None, out: None = None, keepdims: bool = False, initial: None = None, where: bool = True
    ) -> Any:
        _refuse("max", out, initial, where)
        return self._xp.max(self, axis=axis, keepdims=keepdims)

    def min(
        self, axis: Any = None, out: None = None, keepdims: bool = False, initial: None = None, where: bool = True
    ) -> Any:
        _refuse("min", out, initial, where)
        return self._xp.min(self, axis=axis, keepdims=keepdims)

    def any(self, axis: Any = None, out: None = None, keepdims: bool = False, *, where: bool = True) -> Any:
        _refuse("any", out, where=where)
        return self._xp.any(self, axis=axis, keepdims=keepdims)

    def all(self, axis: Any = None, out: None = None, keepdims: bool = False, *, where: bool = True) -> Any:
        _refuse("all", out, where=where)
        return self._xp.all(self, axis=axis, keepdims=keepdims)

    def mean(
        self, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False, *, where: bool = True
    ) -> Any:
        _refuse("mean", out, where=where)
        return self._statistic(self._xp.mean, dtype, axis=axis, keepdims=keepdims)

    def var(
        self,
        axis: Any = None,
        dtype: Any = None,
        out: None = None,
        ddof: float = 0,
        keepdims: bool = False,
        *,
        where: bool = True,
    ) -> Any:
        _refuse("var", out, where=where)
        return self._statistic(self._xp.var, dtype, axis=axis, correction=ddof, keepdims=keepdims)

    def std(
        self,
        axis: Any = None,
        dtype: Any = None,
        out: None = None,
        ddof: float = 0,
        keepdims: bool = False,
        *,
        where: bool = True,
    ) -> Any:
        _refuse("std", out, where=where)
        return self._statistic(self._xp.std, dtype, axis=axis, correction=ddof, keepdims=keepdims)

    def _statistic(self, operation: Any, dtype: Any, **options: Any) -> Any:
        if dtype is None:
            return operation(self, **options)
        return self._xp.astype(operation(self._xp.astype(self, dtype), **options), dtype)

    def argmax(self, axis: int | None = None, out: None = None, *, keepdims: bool = False) -> Any:
        _refuse("argmax", out)
        return self._xp.argmax(self, axis=axis, keepdims=keepdims)

    def argmin(self, axis: int | None = None, out: None = None, *, keepdims: bool = False) -> Any:
        _refuse("argmin", out)
        return self._xp.argmin(self, axis=axis, keepdims=keepdims)

    def cumsum(self, axis: int | None = None, dtype: Any = None, out: None = None) -> Any:
        _refuse("cumsum", out)
        return self._xp.cumulative_sum(self.ravel() if axis is None else self, axis=axis, dtype=dtype)

    def cumprod(self, axis: int | None = None, dtype: Any = None, out: None = None) -> Any:
        _refuse("cumprod", out)
        return self._xp.cumulative_prod(self.ravel() if axis is None else self, axis=axis, dtype=dtype)

    def clip(self, min: Any = None, max: Any = None, out: None = None) -> Any:
        _refuse("clip", out)
        return self._xp.clip(self, min, max)

    def round(self, decimals: int = 0, out: None = None) -> Any:
        _refuse("round", out)
        if not is_integer(decimals) or abs(decimals) > 308:
            raise ArgumentError(f"decimals must be an int from -308 to 308, not {decimals!r}.")
        xp, scale = self._xp, 10.0 ** abs(int(decimals))
        if decimals == 0 or (decimals > 0 and not self.dtype.is_float):
            return xp.round(self)
        x = xp.astype(self, self.dtype if self.dtype.is_float else float64)
        return xp.astype(xp.round(x * scale) / scale if decimals > 0 else xp.round(x / scale) * scale, self.dtype)

    def reshape(self, *shape: Any, order: str = "C", copy: bool | None = None) -> Any:
        _one_of("order", order, "C", "F")
        wanted = shape[0] if len(shape) == 1 else shape
        if order == "C":
            return self._xp.reshape(self, wanted)
        return self.transpose().reshape(wanted[::-1] if isinstance(wanted, tuple | list) else wanted).transpose()

    def ravel(self, order: str = "C") -> Any:
        return self.reshape(-1, order=order)

    flatten = ravel

    def transpose(self, *axes: Any) -> Any:
        order = axes[0] if len(axes) == 1 else axes or None
        return self._xp.permute_dims(self, tuple(reversed(range(len(self.shape)))) if order is None else order)

    def swapaxes(self, axis1: int, axis2: int, /) -> Any:
        rank = len(self.shape)
        if is_integer(axis1) and is_integer(axis2) and rank and axis1 % rank == axis2 % rank:
            return self._xp.moveaxis(self, axis1, axis2)
        return self._xp.moveaxis(self, (axis1, axis2), (axis2, axis1))

    def squeeze(self, axis: Any = None) -> Any:
        if axis is None:
            if dynamic := [size for size in self.shape if not isinstance(size, int)]:
                raise unknown_while_tracing(f"whether {dynamic[0]} is 1", "Tell squeeze which axes to remove.")
            axis = tuple(k for k, size in enumerate(self.shape) if size == 1)
        return self._xp.squeeze(self, axis)

    def take(self, indices: Any, axis: int | None = None, out: None = None, mode: str = "raise") -> Any:
        _refuse("take", out)
        _one_of("mode", mode, "raise", "wrap", "clip")
        xp = self._xp
        if mode != "raise":
            length = (self.ravel() if axis is None else xp.moveaxis(self, axis, 0)).shape[0]
            indices = xp.asarray(indices)
            indices = xp.astype(indices, xp.int64) if indices.dtype.is_int else indices
            indices = indices % length if mode == "wrap" else xp.clip(indices, 0, length - 1)
        return xp.take(self, indices, axis=axis)

    def repeat(self, repeats: Any, axis: int | None = None) -> Any:
        return self._xp.repeat(self, repeats, axis=axis)

    def dot(self, b: Any, out: None = None) -> Any:
        _refuse("dot", out)
        xp, b = self._xp, self._xp.asarray(b)
        if not (self.shape and b.shape):
            return xp.multiply(self, b)
        return xp.matmul(self, b) if b.ndim <= 2 else xp.tensordot(self, b, axes=((-1,), (-2,)))

    def copy(self, order: str = "C") -> Any:
        """A traced tensor never changes, and has no layout."""
        _one_of("order", order, "C", "F", "A", "K")
        return self
