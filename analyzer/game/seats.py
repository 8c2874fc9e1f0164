"""Seats, numbered 0, 1, 2 in the code and 1, 2, 3 for users. Seat 0 is on the dealer's left and leads."""

from typing import TypeAlias

BySeat: TypeAlias = tuple[int, int, int]

SEATS = 3
NOBODY = -1
EVERY_SEAT = 2**SEATS - 1  # a set of seats has one bit for each


def next_seat(seat: int) -> int:
    return seat + 1 if seat < SEATS - 1 else 0


def previous_seat(seat: int) -> int:
    return seat - 1 if seat > 0 else SEATS - 1


def of_seat(values: BySeat, seat: int) -> int:
    """Return `values[seat]`, or 0 for `NOBODY`. Masks avoid a branch that the processor would mispredict."""
    return (values[0] & -int(seat == 0)) | (values[1] & -int(seat == 1)) | (values[2] & -int(seat == 2))


def add_to_seat(values: BySeat, seat: int, amount: int) -> BySeat:
    """Return `values` with `amount` added to one seat's value."""
    return (
        values[0] + (amount & -int(seat == 0)),
        values[1] + (amount & -int(seat == 1)),
        values[2] + (amount & -int(seat == 2)),
    )


def is_among(seat: int, seats: int) -> bool:
    """Return whether the seat is in a set of seats."""
    return seats >> seat & 1 != 0


def third_seat(seat: int, other: int) -> int:
    """Return the seat that is neither of two different seats."""
    return SEATS - seat - other
