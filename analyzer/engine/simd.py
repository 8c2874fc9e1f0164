"""Integer network arithmetic, a whole layer at a time.

Each function is written twice: in numpy, which defines it and runs from Python, and as LLVM's portable vector
code, which kernels run. The tables must be array fields of a numpy record, because only there does Numba know
their shape.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

from analyzer.engine.jit import instruction

Layer: TypeAlias = NDArray[np.integer]  # compiled, one vector that stays in registers
WeightMatrix: TypeAlias = NDArray[np.integer]

DENSE_SHIFT = 8
BLOCK_UNITS = 16  # a dense layer is computed this many units at a time
UNROLLED_PAIRS = 8  # in each turn of the dense layer's loop
INT16, INT32 = ir.IntType(16), ir.IntType(32)


def no_rows(table: WeightMatrix) -> Layer:
    return np.zeros(table.shape[1], np.int16)


def add_rows(layer: Layer, table: WeightMatrix, start: int, rows: tuple[int, ...]) -> Layer:
    return layer + table[[start + row for row in rows]].sum(axis=0, dtype=np.int16)


def fetch_rows(listed: Any, size: int, table: WeightMatrix, start: int, rows: tuple[int, ...]) -> int:
    """Append the rows to a `stack_array` of `size` rows, and return its new size.

    Compiled, this also prefetches them, so that they are in the processor's cache when they are added.
    """
    listed[size : size + len(rows)] = [start + row for row in rows]
    return size + len(rows)


def add_layers(layer: Layer, other: Layer) -> Layer:
    return layer + other


def dense_layer(layer: Layer, weights: WeightMatrix, biases: WeightMatrix, net: int, block: int) -> Layer:
    """Apply ReLU and one block of a dense layer.

    `weights[net, pair, unit]` holds a unit's weights for two neighbouring inputs, because processors multiply
    and add such pairs in one instruction.
    """
    pairs = np.maximum(layer, 0).astype(np.int32).reshape(-1, 1, 2)
    units = slice(block * BLOCK_UNITS, (block + 1) * BLOCK_UNITS)
    return (
        (pairs * weights[net, :, units]).sum(axis=(0, 2), dtype=np.int32) + biases[net, units]
    ) >> DENSE_SHIFT


def read_out(layer: Layer, heads: WeightMatrix, head: int, block: int) -> int:
    """Apply ReLU and one output head, to a layer that is this block of the head's inputs."""
    weights = heads[head].reshape(-1, len(layer))[block]
    return int((np.maximum(layer, 0).astype(np.int32) * weights).sum(dtype=np.int32))


def stack_array(like: Any, size: int) -> Any:
    """Return room for `size` values of the same type as `like`, to be written before they are read.

    Compiled code cannot allocate, so this is on the stack: `size` must be a constant, the array must not be
    returned, and it has neither a length nor negative indexes.
    """
    return [like] * size


@infer_global(stack_array)
class _StackArrayTemplate(AbstractTemplate):
    prefer_literal = True

    def generic(self, args: Any, _: Any) -> Any:
        item, size = types.unliteral(args[0]), args[1]
        return types.CPointer(item)(item, size) if isinstance(size, types.IntegerLiteral) else None


@lower_builtin(stack_array, types.Any, types.IntegerLiteral)
def _stack_array(context: Any, builder: Any, signature: Any, _: Any) -> Any:
    item, size = signature.args
    return cgutils.alloca_once(builder, context.get_data_type(item), size=size.literal_value)


class _LayerType(types.Type):
    def __init__(self, units: int, bits: int) -> None:
        self.units, self.bits = units, bits
        super().__init__(f"Layer({units} x int{bits})")


@register_model(_LayerType)
class _LayerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, layer: _LayerType) -> None:
        super().__init__(manager, layer, ir.VectorType(ir.IntType(layer.bits), layer.units))


def _loader(context: Any, builder: Any, table: Any, value: Any, units: int) -> Any:
    """Return a function that loads the table's n-th run of `units` numbers as a vector."""
    data = context.make_array(table)(context, builder, value).data
    element = ir.IntType(table.dtype.bitwidth)
    first = builder.bitcast(data, element.as_pointer())

    def load(index: Any) -> Any:
        start = builder.gep(first, [builder.mul(index, index.type(units))])
        return builder.load(builder.bitcast(start, ir.VectorType(element, units).as_pointer()), align=1)

    return load


def _widened(builder: Any, vector: Any, element: Any) -> Any:
    wide = ir.VectorType(element, vector.type.count)
    return vector if vector.type == wide else builder.sext(vector, wide)


def _relu(builder: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.icmp_signed(">", vector, zero), vector, zero)


def _lanes(builder: Any, vector: Any, places: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INT32, len(places))(list(places)))


def _products(builder: Any, left: Any, right: Any) -> Any:
    return builder.mul(_widened(builder, left, INT32), _widened(builder, right, INT32))


@instruction(no_rows)
def _no_rows(_: Any, table: Any) -> Any:
    layer = _LayerType(table.shape[1], 16)
    return layer(table), lambda context, *_: context.get_value_type(layer)(None)


@instruction(add_rows)
def _add_rows(_: Any, layer: Any, table: Any, start: Any, rows: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total, load = args[0], _loader(context, builder, table, args[1], layer.units)
        for row in cgutils.unpack_tuple(builder, args[3]):
            total = builder.add(total, _widened(builder, load(builder.add(args[2], row)), INT16))
        return total

    return layer(layer, table, types.int64, rows), emit


@instruction(fetch_rows)
def _fetch_rows(_: Any, listed: Any, size: Any, table: Any, start: Any, rows: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data, place = context.make_array(table)(context, builder, args[2]).data, args[1]
        first = builder.bitcast(data, cgutils.voidptr_t)
        prefetch = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(ir.VoidType(), [first.type, *[INT32] * 3]), "llvm.prefetch.p0"
        )
        for row in cgutils.unpack_tuple(builder, args[4]):
            index = builder.add(args[3], row)
            builder.store(index, builder.gep(args[0], [place]))
            address = builder.gep(first, [builder.mul(index, index.type(table.strides[0]))])
            builder.call(prefetch, [address, INT32(0), INT32(3), INT32(1)])  # to read, into every cache, data
            place = builder.add(place, place.type(1))
        return place

    return types.int64(listed, types.int64, table, types.int64, rows), emit


@instruction(add_layers)
def _add_layers(_: Any, layer: Any, other: Any) -> Any:
    return layer(layer, other), lambda context, builder, signature, args: builder.add(*args)


@instruction(dense_layer)
def _dense_layer(_: Any, layer: Any, weights: Any, biases: Any, net: Any, block: Any) -> Any:
    pairs, blocks, units = weights.shape[1], weights.shape[2] // BLOCK_UNITS, BLOCK_UNITS

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number, load = args[3].type, _loader(context, builder, weights, args[1], 2 * units)
        bias_place = builder.add(builder.mul(args[3], number(blocks)), args[4])
        total = _loader(context, builder, biases, args[2], units)(bias_place)
        inputs = cgutils.alloca_once_value(builder, _relu(builder, args[0]))
        first = builder.add(builder.mul(args[3], number(pairs * blocks)), args[4])
        totals = cgutils.alloca_once_value(builder, total)
        with cgutils.for_range(builder, number(pairs // UNROLLED_PAIRS)) as loop:
            total = builder.load(totals)
            for step in range(UNROLLED_PAIRS):
                place = builder.add(builder.mul(loop.index, number(UNROLLED_PAIRS)), number(step))
                pair = builder.load(builder.gep(builder.bitcast(inputs, INT32.as_pointer()), [place]))
                one = builder.insert_element(ir.VectorType(INT32, 1)(None), pair, INT32(0))
                spread = builder.bitcast(_lanes(builder, one, [0] * units), ir.VectorType(INT16, 2 * units))
                products = _products(
                    builder, spread, load(builder.add(first, builder.mul(place, number(blocks))))
                )
                even, odd = (_lanes(builder, products, range(half, 2 * units, 2)) for half in (0, 1))
                total = builder.add(total, builder.add(even, odd))
            builder.store(total, totals)
        return builder.ashr(builder.load(totals), ir.VectorType(INT32, units)([DENSE_SHIFT] * units))

    return _LayerType(units, 32)(layer, weights, biases, types.int64, types.int64), emit


@instruction(read_out)
def _read_out(_: Any, layer: Any, heads: Any, head: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.add(builder.mul(args[2], args[2].type(heads.shape[1] // layer.units)), args[3])
        weights = _loader(context, builder, heads, args[1], layer.units)(place)
        products = _products(builder, _relu(builder, args[0]), weights)
        total = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(INT32, [products.type]),
            f"llvm.vector.reduce.add.v{layer.units}i32",
        )
        return builder.sext(builder.call(total, [products]), ir.IntType(64))

    return types.int64(layer, heads, types.int64, types.int64), emit
