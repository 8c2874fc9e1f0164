"""Integer network arithmetic, a whole layer at a time.

Each function says in numpy what it means, and is compiled to LLVM's portable vector code. The tables must
be array fields of a numpy record, because only there does Numba know their shape.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import NDArray

from analyzer.engine.jit import instruction

Layer: TypeAlias = NDArray[np.integer]  # compiled, one vector that stays in registers
WeightMatrix: TypeAlias = NDArray[np.integer]

DENSE_SHIFT = 8
INT16, INT32 = ir.IntType(16), ir.IntType(32)


def no_rows(table: WeightMatrix) -> Layer:
    return np.zeros(table.shape[1], np.int16)


def add_rows(layer: Layer, table: WeightMatrix, start: int, rows: tuple[int, ...]) -> Layer:
    return layer + table[[start + row for row in rows]].sum(axis=0, dtype=np.int16)


def dense_layer(layer: Layer, weights: WeightMatrix, biases: WeightMatrix, net: int) -> Layer:
    """`weights[net, pair, unit]` is a unit's weights for two neighbouring inputs, as processors like it."""
    pairs = np.maximum(layer, 0).astype(np.int32).reshape(-1, 1, 2)
    return ((pairs * weights[net]).sum(axis=(0, 2), dtype=np.int32) + biases[net]) >> DENSE_SHIFT


def read_out(layer: Layer, heads: WeightMatrix, head: int) -> int:
    return int((np.maximum(layer, 0).astype(np.int32) * heads[head]).sum(dtype=np.int32))


class _LayerType(types.Type):
    def __init__(self, units: int, bits: int) -> None:
        self.units, self.bits = units, bits
        super().__init__(f"Layer({units} x int{bits})")


@register_model(_LayerType)
class _LayerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, layer: _LayerType) -> None:
        super().__init__(manager, layer, ir.VectorType(ir.IntType(layer.bits), layer.units))


def _loader(context: Any, builder: Any, table: Any, value: Any, units: int) -> Any:
    """A function that loads the table's n-th run of `units` numbers as a vector."""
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


@instruction(dense_layer)
def _dense_layer(_: Any, layer: Any, weights: Any, biases: Any, net: Any) -> Any:
    _, pairs, units, _ = weights.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        load = _loader(context, builder, weights, args[1], 2 * units)
        total = cgutils.alloca_once_value(builder, _loader(context, builder, biases, args[2], units)(args[3]))
        inputs = cgutils.alloca_once_value(builder, _relu(builder, args[0]))
        first = builder.mul(args[3], args[3].type(pairs))
        with cgutils.for_range(builder, args[3].type(pairs)) as loop:
            pair = builder.load(builder.gep(builder.bitcast(inputs, INT32.as_pointer()), [loop.index]))
            one = builder.insert_element(ir.VectorType(INT32, 1)(None), pair, INT32(0))
            spread = builder.bitcast(_lanes(builder, one, [0] * units), ir.VectorType(INT16, 2 * units))
            products = _products(builder, spread, load(builder.add(first, loop.index)))
            even, odd = (_lanes(builder, products, range(half, 2 * units, 2)) for half in (0, 1))
            builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
        return builder.ashr(builder.load(total), ir.VectorType(INT32, units)([DENSE_SHIFT] * units))

    return _LayerType(units, 32)(layer, weights, biases, types.int64), emit


@instruction(read_out)
def _read_out(_: Any, layer: Any, heads: Any, head: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = _loader(context, builder, heads, args[1], layer.units)(args[2])
        products = _products(builder, _relu(builder, args[0]), weights)
        total = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(INT32, [products.type]),
            f"llvm.vector.reduce.add.v{layer.units}i32",
        )
        return builder.sext(builder.call(total, [products]), ir.IntType(64))

    return types.int64(layer, heads, types.int64), emit
