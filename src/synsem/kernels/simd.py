"""SIMD vectors and row pointers for Numba, so that the kernels can be written as plain arithmetic.

A SIMD vector is a run of floats that the CPU works on at once: `load` reads 16, `splat` repeats
one number, and `store` writes. They are LLVM's portable vectors, which it maps to whatever registers the CPU has.
A loop that must keep many sums in registers uses vectors of one REGISTER, or of a STRIP, which is two.
The one x86 instruction here is the reciprocal square root. A CPU without AVX gets a division in its place.
"""

import operator
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

LINE = 16  # floats in a cache line; every table's rows are padded to a multiple of it
HALF = 8  # of a cache line, which is the size of an AVX register

Ptr = Any  # a pointer to float32
Vec = Any

_FEATURES = numba.config.CPU_FEATURES
if _FEATURES is None:
    _FEATURES = llvm.get_host_cpu_features().flatten() if numba.config.ENABLE_AVX else ""
AVX = "+avx" in _FEATURES.split(",")
REGISTER = LINE if "+avx512f" in _FEATURES.split(",") else HALF
STRIP = 2 * REGISTER
_FIXED_POINT = 2.0**26  # so an int32 holds sums up to 32, in steps of 1.5e-8

_F32, _I32 = ir.FloatType(), ir.IntType(32)
_POINTER = types.CPointer(types.float32)


class Vector(types.Type):
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(name=f"float32x{size}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(_F32, kind.size))


def _emit(signature: Any, build: Callable[..., Any]) -> Any:
    return signature, lambda context, builder, _, arguments: build(builder, *arguments)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _pick(builder: Any, a: Any, b: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_I32, len(lanes)), list(lanes)))


def _address(builder: Any, pointer: Any, index: Any, size: int) -> Any:
    return builder.bitcast(builder.gep(pointer, [index]), ir.VectorType(_F32, size).as_pointer())


@intrinsic
def row(_: Any, table: Any, index: Any) -> Any:
    """A pointer to row `index` of a C-ordered float32 matrix."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(table)(context, builder, arguments[0])
        return builder.gep(array.data, [builder.mul(arguments[1], builder.extract_value(array.shape, 1))])

    if table.dtype == types.float32 and table.ndim == 2 and table.layout == "C":
        return _POINTER(table, types.intp), build
    return None


@intrinsic
def address(_: Any, array: Any) -> Any:
    """A pointer to the start of any array, for prefetching."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(context.make_array(array)(context, builder, arguments[0]).data, _F32.as_pointer())

    return _POINTER(array), build


@intrinsic
def shift(_: Any, pointer: Any, count: Any) -> Any:
    return _emit(_POINTER(_POINTER, types.intp), lambda b, p, i: b.gep(p, [i]))


@intrinsic
def distance(_: Any, start: Any, end: Any) -> Any:
    """Return how many floats `end` lies after `start`, so that shift(start, that) is `end`."""
    word = ir.IntType(64)
    signature = types.intp(_POINTER, _POINTER)
    return _emit(signature, lambda b, p, q: b.ashr(b.sub(b.ptrtoint(q, word), b.ptrtoint(p, word)), word(2)))


def _sized(size: int) -> tuple[Any, Any]:
    @intrinsic
    def load(_: Any, pointer: Any, index: Any) -> Any:
        signature = Vector(size)(_POINTER, types.intp)
        return _emit(signature, lambda b, p, i: b.load(_address(b, p, i, size), align=4))

    @intrinsic
    def splat(_: Any, value: Any) -> Any:
        return _emit(Vector(size)(types.float32), lambda b, x: _broadcast(b, x, size))

    return load, splat


def _broadcast(builder: Any, value: Any, size: int) -> Any:
    one = builder.insert_element(ir.Constant(ir.VectorType(_F32, size), ir.Undefined), value, _I32(0))
    return _pick(builder, one, one, [0] * size)


load, splat = _sized(LINE)
load_register, splat_register = _sized(REGISTER)
splat_strip = _sized(STRIP)[1]


@intrinsic
def load_like(_: Any, model: Any, pointer: Any, index: Any) -> Any:
    """Load as many floats as the vector `model` has."""
    signature = model(model, _POINTER, types.intp)
    return _emit(signature, lambda b, _, p, i: b.load(_address(b, p, i, model.size), align=4))


@intrinsic
def store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(builder, arguments[0], arguments[1], value.size), align=4)

    return types.void(_POINTER, types.intp, value), build


def _elementwise(build: Callable[..., Any], *kinds: Any) -> Any:
    """Make an element-wise operation on vectors of one size. A scalar argument is repeated to fill a vector."""
    vector = next(kind for kind in kinds if isinstance(kind, Vector))

    def widened(builder: Any, *values: Any) -> Any:
        return build(builder, *(_broadcast(builder, v, vector.size) if v.type == _F32 else v for v in values))

    return _emit(vector(*(kind if isinstance(kind, Vector) else types.float32 for kind in kinds)), widened)


def _binary(build: Callable[..., Any], symbol: Any = None) -> Any:
    operation = intrinsic(lambda _, a, b: _elementwise(build, a, b))
    if symbol:

        @overload(symbol, jit_options={"forceinline": True})
        def _(a: Any, b: Any) -> Any:
            def apply(a: Any, b: Any) -> Any:
                return operation(a, b)

            return apply if Vector in (type(a), type(b)) else None

    return operation


_binary(lambda b, x, y: b.fadd(x, y), operator.add)
_binary(lambda b, x, y: b.fsub(x, y), operator.sub)
_binary(lambda b, x, y: b.fmul(x, y), operator.mul)
_binary(lambda b, x, y: b.fdiv(x, y), operator.truediv)
# The element-wise maximum and minimum. Both keep a NaN in their first argument, so that divergence is noticed.
at_least = _binary(lambda b, x, y: b.select(b.fcmp_ordered(">", y, x), y, x))
at_most = _binary(lambda b, x, y: b.select(b.fcmp_ordered("<", y, x), y, x))


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """Fused multiply-add: a * b + c."""
    return _elementwise(lambda b, *v: _call(b, f"llvm.fmuladd.v{v[0].type.count}f32", v[0].type, *v), a, b, c)


@intrinsic
def rsqrt(_: Any, value: Any) -> Any:
    """Return 1 / sqrt(x) for a vector of LINE floats, correct to 11 bits or more."""

    def build(b: Any, x: Any) -> Any:
        if not AVX:
            return b.fdiv(ir.Constant(x.type, [1.0] * LINE), _call(b, f"llvm.sqrt.v{LINE}f32", x.type, x))
        halves = [_pick(b, x, x, range(first, first + HALF)) for first in (0, HALF)]
        low, high = (_call(b, "llvm.x86.avx.rsqrt.ps.256", half.type, half) for half in halves)
        return _pick(b, low, high, range(LINE))

    return _emit(Vector(LINE)(Vector(LINE)), build)


@intrinsic
def binade(_: Any, value: Any) -> Any:
    """Split a positive x into the mantissa m in [1, 2) and the exponent e for which x = m * 2**e."""

    def build(context: Any, b: Any, signature: Any, arguments: Any) -> Any:
        floats, integers = arguments[0].type, ir.VectorType(_I32, value.size)
        bits = b.bitcast(arguments[0], integers)
        mask, one, width, bias = (integers([n] * value.size) for n in (0x7FFFFF, 0x3F800000, 23, 127))
        mantissa = b.bitcast(b.or_(b.and_(bits, mask), one), floats)
        exponent = b.sitofp(b.sub(b.lshr(bits, width), bias), floats)
        return context.make_tuple(b, signature.return_type, [mantissa, exponent])

    return types.UniTuple(value, 2)(value), build


def _integers(builder: Any, x: Any) -> Any:
    return builder.bitcast(x, ir.VectorType(_I32, x.type.count))


@intrinsic
def to_fixed(_: Any, value: Any) -> Any:
    """Turn floats into fixed-point numbers: int32s, held in the bits of a float vector. Zero stays zero."""

    def build(b: Any, x: Any) -> Any:
        whole = b.fptosi(b.fmul(x, x.type([_FIXED_POINT] * value.size)), ir.VectorType(_I32, value.size))
        return b.bitcast(whole, x.type)

    return _emit(value(value), build)


@intrinsic
def from_fixed(_: Any, value: Any) -> Any:
    return _emit(
        value(value), lambda b, x: b.fmul(b.sitofp(_integers(b, x), x.type), x.type([1 / _FIXED_POINT] * value.size))
    )


# Unlike floats, fixed-point numbers give the same sum in any order.
add_fixed = _binary(lambda b, x, y: b.bitcast(b.add(_integers(b, x), _integers(b, y)), x.type))


def _fold(builder: Any, x: Any, size: int) -> Any:
    """Add the two halves of a vector to each other, until it has `size` elements."""
    while x.type.count >= 2 * size:
        half = x.type.count // 2
        x = builder.fadd(_pick(builder, x, x, range(half)), _pick(builder, x, x, range(half, 2 * half)))
    return x


@intrinsic
def total(_: Any, value: Any) -> Any:
    return _emit(types.float32(value), lambda b, x: b.extract_element(_fold(b, x, 1), _I32(0)))


@intrinsic
def totals(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """Sum the elements of each of four vectors, and return the four sums as one vector."""

    def build(b: Any, *vectors: Any) -> Any:
        def pairs(x: Any, y: Any) -> Any:
            even = [0, 2, 8, 10, 4, 6, 12, 14]
            return b.fadd(_pick(b, x, y, even), _pick(b, x, y, [lane + 1 for lane in even]))

        w, x, y, z = (_fold(b, vector, HALF) for vector in vectors)
        return _fold(b, pairs(pairs(w, x), pairs(y, z)), 4)

    return _emit(Vector(4)(a, b, c, d), build)


def _prefetcher(writing: bool) -> Any:
    @intrinsic
    def prefetch(_: Any, pointer: Any, index: Any) -> Any:
        def build(b: Any, p: Any, i: Any) -> None:
            address = b.bitcast(b.gep(p, [i]), cgutils.voidptr_t)
            _call(b, "llvm.prefetch.p0", ir.VoidType(), address, _I32(int(writing)), _I32(3), _I32(1))

        return _emit(types.void(_POINTER, types.intp), build)

    return prefetch


# Both start to load a cache line. The first also takes it from the other cores, as a write to it would have to.
prefetch, prefetch_to_read = _prefetcher(True), _prefetcher(False)


@intrinsic
def keep_rolled(_: Any) -> Any:
    """Do nothing, in a way that stops LLVM from unrolling the loop around it.

    For AMD CPUs, LLVM repeats a loop's body several times. That slows a short loop which needs every register.
    """

    def build(b: Any) -> None:
        b.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)

    return _emit(types.void(), build)
