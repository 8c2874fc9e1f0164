"""Integer network arithmetic, a whole layer at a time.

Each function is written twice: in numpy, which defines it and runs from Python, and as LLVM's vector code,
which kernels run. The tables must be array fields of a numpy record, because only there does Numba know their
shape. A layer has 16 bits a unit, or else 8, and then its sums saturate.
"""

from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import NDArray

from analyzer.engine.jit import has_feature, instruction

Layer: TypeAlias = NDArray[np.integer]  # compiled, one vector that stays in registers
WeightMatrix: TypeAlias = NDArray[np.integer]

DENSE_SHIFT, BYTE_DENSE_SHIFT = 8, 2
BLOCK_UNITS = 16  # a dense layer is computed this many units at a time
READ_OUTS = 8  # so many output sums are cheaper together than apart
BYTE_LAYERS = 4  # so many layers share each load of a dense layer's weights
RUNNING_SUMS = 4  # of a dense layer in 16 bits, so that no addition waits for the one before
INT8, INT16, INT32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)


def no_rows(table: WeightMatrix) -> Layer:
    return np.zeros(table.shape[1], np.int16)


def no_byte_rows(table: WeightMatrix) -> Layer:
    return np.zeros(table.shape[1], np.int8)


def no_block() -> Layer:
    return np.zeros(BLOCK_UNITS, np.int32)


def locate_rows(table: WeightMatrix, start: int, rows: tuple[int, ...]) -> tuple[int, ...]:
    """Return where these rows are, counted from the row `start`, as offsets in bytes."""
    return tuple((start + row) * table.strides[0] for row in rows)


def add_rows(layer: Layer, table: WeightMatrix, offsets: tuple[int, ...]) -> Layer:
    for offset in offsets:
        row = table[offset // table.strides[0]]
        layer = _saturating_sum(layer, row) if layer.dtype == np.int8 else layer + row
    return layer


def prefetch_rows(table: WeightMatrix, offsets: tuple[int, ...]) -> None:
    """Compiled, start to bring these rows into the processor's cache."""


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


def relu(layer: Layer) -> Layer:
    return np.maximum(layer, 0)


def byte_dense_layers(
    layers: Any, first: int, weights: WeightMatrix, biases: WeightMatrix, net: int, block: int, outputs: Any
) -> None:
    """Apply one block of a dense layer, in 8 bits, to `BYTE_LAYERS` layers that have passed `relu`.

    `layers` and `outputs` are stack arrays, used from the place `first` on. `weights[net, block, four, unit]`
    holds a unit's weights for four neighbouring inputs. The first two and the last two of each four have a
    running sum of 16 bits each.
    """
    for place in range(first, first + BYTE_LAYERS):
        products = layers[place].astype(np.int16).reshape(-1, 1, 4) * weights[net, block]
        pair_sums = products.reshape(-1, BLOCK_UNITS, 2, 2).sum(axis=3, dtype=np.int16)
        totals = reduce(_saturating_sum, pair_sums).sum(axis=1, dtype=np.int32)
        outputs[place] = (totals + biases[net].reshape(-1, BLOCK_UNITS)[block]) >> BYTE_DENSE_SHIFT


def read_out(layer: Layer, heads: WeightMatrix, head: int, block: int) -> int:
    """Apply ReLU and one output head, to a layer that is this block of the head's inputs."""
    weights = heads[head].reshape(-1, len(layer))[block]
    return int((np.maximum(layer, 0).astype(np.int32) * weights).sum(dtype=np.int32))


def read_outs(layers: Any, first: int, heads: WeightMatrix, head: int, block: int, outputs: Any) -> None:
    """Write the `read_out` of `READ_OUTS` layers of a `stack_array`, from the place `first` on."""
    for place in range(first, first + READ_OUTS):
        outputs[place] = read_out(layers[place], heads, head, block)


def _saturating_sum(left: Layer, right: Layer) -> Layer:
    limits = np.iinfo(left.dtype)
    return (left.astype(np.int32) + right).clip(limits.min, limits.max).astype(left.dtype)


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


def _pair_sums(builder: Any, vector: Any) -> Any:
    return builder.add(*(_lanes(builder, vector, range(half, vector.type.count, 2)) for half in (0, 1)))


def _half_sums(builder: Any, vector: Any) -> Any:
    size = vector.type.count // 2
    return builder.add(_lanes(builder, vector, range(size)), _lanes(builder, vector, range(size, 2 * size)))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    function_type = ir.FunctionType(result, [each.type for each in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), args)


def _saturating_add(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.sadd.sat.v{left.type.count}{left.type.element}", left.type, left, right)


def _spread(builder: Any, vector: Any, place: Any, like: Any) -> Any:
    """Fill a vector of the type `like` with copies of 32 bits, from a place in the `vector` in memory."""
    word = builder.load(builder.gep(builder.bitcast(vector, INT32.as_pointer()), [place]))
    one = builder.insert_element(ir.VectorType(INT32, 1)(None), word, INT32(0))
    return builder.bitcast(_lanes(builder, one, [0] * (like.count * like.element.width // 32)), like)


def _byte_pair_products(builder: Any, inputs: Any, weights: Any) -> Any:
    """Multiply bytes, of which the inputs are not negative, and add each two neighbours in 16 bits."""
    if not has_feature("avx2"):
        return _pair_sums(
            builder, builder.mul(*(_widened(builder, each, INT16) for each in (inputs, weights)))
        )
    # LLVM does not find this instruction for itself.
    size, halves = inputs.type.count // 2, []
    for half in (range(size), range(size, 2 * size)):
        operands = (_lanes(builder, each, half) for each in (inputs, weights))
        halves.append(_call(builder, "llvm.x86.avx2.pmadd.ub.sw", ir.VectorType(INT16, size // 2), *operands))
    return builder.shuffle_vector(*halves, ir.VectorType(INT32, size)(list(range(size))))


def _shifted(builder: Any, vector: Any, bits: int) -> Any:
    return builder.ashr(vector, vector.type([bits] * vector.type.count))


def _row_addresses(context: Any, builder: Any, table: Any, value: Any, offsets: Any) -> list[Any]:
    first = builder.bitcast(context.make_array(table)(context, builder, value).data, cgutils.voidptr_t)
    return [builder.gep(first, [offset]) for offset in cgutils.unpack_tuple(builder, offsets)]


def _head_weights(
    context: Any, builder: Any, heads: Any, layer: Any, value: Any, head: Any, block: Any
) -> Any:
    place = builder.add(builder.mul(head, head.type(heads.shape[1] // layer.units)), block)
    return _loader(context, builder, heads, value, layer.units)(place)


def _zero_layer(table: Any, bits: int) -> Any:
    layer = _LayerType(table.shape[1], bits)
    return layer(table), lambda context, *_: context.get_value_type(layer)(None)


@instruction(no_rows)
def _no_rows(table: Any) -> Any:
    return _zero_layer(table, 16)


@instruction(no_byte_rows)
def _no_byte_rows(table: Any) -> Any:
    return _zero_layer(table, 8)


@instruction(no_block)
def _no_block() -> Any:
    layer = _LayerType(BLOCK_UNITS, 32)
    return layer(), lambda context, *_: context.get_value_type(layer)(None)


@instruction(locate_rows)
def _locate_rows(table: Any, start: Any, rows: Any) -> Any:
    offsets_type = types.UniTuple(types.int64, len(rows))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        numbers = (builder.add(args[1], row) for row in cgutils.unpack_tuple(builder, args[2]))
        return cgutils.pack_array(
            builder, [builder.mul(each, each.type(table.strides[0])) for each in numbers]
        )

    return offsets_type(table, types.int64, offsets_type), emit


@instruction(add_rows)
def _add_rows(layer: Any, table: Any, offsets: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total, row_type = args[0], ir.VectorType(ir.IntType(table.dtype.bitwidth), layer.units)
        for address in _row_addresses(context, builder, table, *args[1:]):
            row = builder.load(builder.bitcast(address, row_type.as_pointer()), align=1)
            if layer.bits == INT8.width:
                total = _saturating_add(builder, total, row)
            else:
                total = builder.add(total, _widened(builder, row, INT16))
        return total

    return layer(layer, table, offsets), emit


@instruction(prefetch_rows)
def _prefetch_rows(table: Any, offsets: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        hints = INT32(0), INT32(3), INT32(1)  # to read, into every cache, as data
        for address in _row_addresses(context, builder, table, *args):
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, *hints)
        return context.get_dummy_value()

    return types.none(table, offsets), emit


@instruction(add_layers)
def _add_layers(layer: Any, other: Any) -> Any:
    return layer(layer, other), lambda context, builder, signature, args: builder.add(*args)


@instruction(relu)
def _relu_layer(layer: Any) -> Any:
    return layer(layer), lambda context, builder, signature, args: _relu(builder, args[0])


@instruction(dense_layer)
def _dense_layer(layer: Any, weights: Any, biases: Any, net: Any, block: Any) -> Any:
    pairs, blocks, units = weights.shape[1], weights.shape[2] // BLOCK_UNITS, BLOCK_UNITS

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number, load = args[3].type, _loader(context, builder, weights, args[1], 2 * units)
        bias_place = builder.add(builder.mul(args[3], number(blocks)), args[4])
        bias = _loader(context, builder, biases, args[2], units)(bias_place)
        inputs = cgutils.alloca_once_value(builder, _relu(builder, args[0]))
        first = builder.add(builder.mul(args[3], number(pairs * blocks)), args[4])
        running_sums = [cgutils.alloca_once_value(builder, bias.type(None)) for _ in range(RUNNING_SUMS)]
        with cgutils.for_range(builder, number(pairs // RUNNING_SUMS)) as loop:
            for step, running in enumerate(running_sums):
                place = builder.add(builder.mul(loop.index, number(RUNNING_SUMS)), number(step))
                pair_weights = load(builder.add(first, builder.mul(place, number(blocks))))
                spread = _spread(builder, inputs, place, pair_weights.type)
                pair_sums = _pair_sums(builder, _products(builder, spread, pair_weights))
                builder.store(builder.add(builder.load(running), pair_sums), running)
        return _shifted(builder, reduce(builder.add, map(builder.load, running_sums), bias), DENSE_SHIFT)

    return _LayerType(units, 32)(layer, weights, biases, types.int64, types.int64), emit


@instruction(byte_dense_layers)
def _byte_dense_layers(
    layers: Any, first: Any, weights: Any, biases: Any, net: Any, block: Any, outputs: Any
) -> Any:
    _, blocks, fours, units, _ = weights.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number, load = args[4].type, _loader(context, builder, weights, args[2], 4 * units)
        block_place = builder.add(builder.mul(args[4], number(blocks)), args[5])
        places = [builder.add(args[1], number(step)) for step in range(BYTE_LAYERS)]
        zero = ir.VectorType(INT16, 2 * units)(None)
        running_sums = [cgutils.alloca_once_value(builder, zero) for _ in places]
        with cgutils.for_range(builder, number(fours)) as loop:
            four_weights = load(builder.add(builder.mul(block_place, number(fours)), loop.index))
            for place, running in zip(places, running_sums, strict=True):
                spread = _spread(builder, builder.gep(args[0], [place]), loop.index, four_weights.type)
                pair_sums = _byte_pair_products(builder, spread, four_weights)
                builder.store(_saturating_add(builder, builder.load(running), pair_sums), running)
        bias = _loader(context, builder, biases, args[3], units)(block_place)
        for place, running in zip(places, running_sums, strict=True):
            totals = builder.add(_pair_sums(builder, _widened(builder, builder.load(running), INT32)), bias)
            builder.store(_shifted(builder, totals, BYTE_DENSE_SHIFT), builder.gep(args[6], [place]))
        return context.get_dummy_value()

    return types.none(layers, types.int64, weights, biases, types.int64, types.int64, outputs), emit


@instruction(read_out)
def _read_out(layer: Any, heads: Any, head: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = _head_weights(context, builder, heads, layer, *args[1:])
        products = _products(builder, _relu(builder, args[0]), weights)
        total = _call(builder, f"llvm.vector.reduce.add.v{layer.units}i32", INT32, products)
        return builder.sext(total, ir.IntType(64))

    return types.int64(layer, heads, types.int64, types.int64), emit


@instruction(read_outs)
def _read_outs(layers: Any, first: Any, heads: Any, head: Any, block: Any, outputs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights, sums = _head_weights(context, builder, heads, layers.dtype, *args[2:5]), []
        for place in range(READ_OUTS):
            layer = builder.load(builder.gep(args[0], [builder.add(args[1], args[1].type(place))]))
            products = _products(builder, _relu(builder, layer), weights)
            # Any sum down to 8 lanes will do. For 16 bits, neighbours multiply and add in one instruction.
            sums.append((_pair_sums if layers.dtype.bits == INT16.width else _half_sums)(builder, products))
        # Each round merges the vectors in pairs. Processors shuffle fastest within a vector's halves.
        within = [(0, 2, 8, 10, 4, 6, 12, 14), (1, 3, 9, 11, 5, 7, 13, 15)]
        across = [(0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)]
        for orders in (within, within, across):
            masks = [ir.VectorType(INT32, READ_OUTS)(list(order)) for order in orders]
            pairs = zip(sums[::2], sums[1::2], strict=True)
            sums = [builder.add(*(builder.shuffle_vector(*pair, mask) for mask in masks)) for pair in pairs]
        totals = _widened(builder, sums[0], ir.IntType(64))
        builder.store(totals, builder.bitcast(builder.gep(args[5], [args[1]]), totals.type.as_pointer()), 1)
        return context.get_dummy_value()

    return types.none(layers, types.int64, heads, types.int64, types.int64, outputs), emit
