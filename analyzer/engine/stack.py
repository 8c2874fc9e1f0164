"""Arrays on the stack, since compiled code cannot allocate. From Python they are lists.

The size must be a constant. An array must be written before it is read and must not be returned, and it has
neither a length nor negative indexes.
"""

import operator
from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from analyzer.engine.jit import has_feature, instruction

# How many 64-bit integers the processor handles in one instruction, at the most.
LANES = 8 if has_feature("avx512f") else 4
LINE = 8  # 64-bit integers in a cache line


def stack_array(like: Any, size: int) -> Any:
    """Return room for `size` values of the same type as `like`, whose value does not matter."""
    return [like] * size


def stack_columns(like: Any, size: int) -> Any:
    """Return room for `size` nested tuples of integers like `like`, as a structure of arrays.

    Each field has an array of its own, so LLVM can vectorise a loop over the tuples.
    """
    return [like] * size


def copy_tuple(target: Any, place: int, source: Any, index: int) -> None:
    """Copy from columns to columns. An assignment would first load more fields than fit in registers."""
    target[place] = source[index]


def whole_vectors(size: int) -> int:
    """Return where to end a loop over `size` tuples in columns, whose room is a multiple of `LANES`.

    Compiled, this rounds up, so that LLVM needs no second copy of the loop for a remainder. Unless the extra
    tuples have been written, the loop must be plain arithmetic that uses no field as an index.
    """
    return size


@instruction(whole_vectors)
def _whole_vectors(size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(builder.add(args[0], args[0].type(LANES - 1)), args[0].type(-LANES))

    return types.int64(types.int64), emit


class _ColumnsType(types.Type):
    def __init__(self, item: Any, size: int) -> None:
        self.item, self.paths = item, list(_field_paths(item))
        self.stride = size + LINE  # a power of two would crowd all the columns into a few sets of the cache
        super().__init__(f"Columns({item}, {size})")


def _field_paths(item: Any) -> Iterator[list[int]]:
    """Yield the indexes that lead to each integer of a nested tuple."""
    if isinstance(item, types.BaseTuple):
        yield from ([place, *path] for place, field in enumerate(item) for path in _field_paths(field))
    else:
        yield []


@register_model(_ColumnsType)
class _ColumnsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, columns: _ColumnsType) -> None:
        super().__init__(manager, columns, ir.IntType(64).as_pointer())


def _type_array_maker(function: Any, array_type: Any) -> None:
    @infer_global(function)
    class Template(AbstractTemplate):
        prefer_literal = True

        def generic(self, args: Any, _: Any) -> Any:
            item, size = types.unliteral(args[0]), args[1]
            return (
                array_type(item, size.literal_value)(item, size)
                if isinstance(size, types.IntegerLiteral)
                else None
            )


_type_array_maker(stack_array, lambda item, _: types.CPointer(item))
_type_array_maker(stack_columns, _ColumnsType)


@lower_builtin(stack_array, types.Any, types.IntegerLiteral)
def _stack_array(context: Any, builder: Any, signature: Any, _: Any) -> Any:
    item, size = signature.args
    return cgutils.alloca_once(builder, context.get_data_type(item), size=size.literal_value)


@lower_builtin(stack_columns, types.Any, types.IntegerLiteral)
def _stack_columns(context: Any, builder: Any, signature: Any, _: Any) -> Any:
    columns = signature.return_type
    room = cgutils.alloca_once(builder, ir.IntType(64), size=columns.stride * len(columns.paths))
    room.align = 8 * LINE
    return room


@infer_global(operator.getitem)
class _ReadTemplate(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return args[0].item(args[0], types.int64) if isinstance(args[0], _ColumnsType) else None


@infer_global(operator.setitem)
class _WriteTemplate(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return types.none(args[0], types.int64, args[0].item) if isinstance(args[0], _ColumnsType) else None


def _field_addresses(builder: Any, columns: _ColumnsType, room: Any, index: Any) -> Iterator[Any]:
    for place in range(len(columns.paths)):
        column = builder.gep(room, [index.type(place * columns.stride)], inbounds=True)
        yield builder.gep(column, [index], inbounds=True)


@lower_builtin(operator.getitem, _ColumnsType, types.Integer)
def _read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    columns, value = signature.args[0], context.get_constant_undef(signature.return_type)
    for path, address in zip(columns.paths, _field_addresses(builder, columns, *args), strict=True):
        value = builder.insert_value(value, builder.load(address), path)
    return value


@lower_builtin(operator.setitem, _ColumnsType, types.Integer, types.Any)
def _write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    columns, (room, index, value) = signature.args[0], args
    for path, address in zip(columns.paths, _field_addresses(builder, columns, room, index), strict=True):
        builder.store(builder.extract_value(value, path), address)
    return context.get_dummy_value()


@instruction(copy_tuple)
def _copy_tuple(target: Any, place: Any, source: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        targets = _field_addresses(builder, target, *args[:2])
        for old, new in zip(_field_addresses(builder, source, *args[2:]), targets, strict=True):
            builder.store(builder.load(old), new)
        return context.get_dummy_value()

    return types.none(target, types.int64, source, types.int64), emit
