"""Conditions and groupings chosen from menus, and turned into the words that `chart` and `examples` read.

A row of menus has three fields: `if1=trumps`, `if1_is=4-up` and `if1_in=kept`.
"""

from collections.abc import Mapping
from typing import NamedTuple

from analyzer.common.language import Phrase
from analyzer.common.terms import capitalised
from analyzer.conditions import moments, wording
from analyzer.conditions.condition import AllOf, Part, joined, part_of
from analyzer.conditions.context import needs_table
from analyzer.conditions.parsing import parse_condition
from analyzer.conditions.quantities import IN_PLAY, LEAD, LISTED, ONE_CARD, SHAPE, Form, Quantity, Term

MOST_ROWS = 4
QUANTITIES = {quantity.code: quantity for quantity in (*LISTED, *moments.LISTED)}
SCOPE_LABELS = {
    "dealt": Phrase("of the 12 dealt"),
    "kept": Phrase("of the 9 kept"),
    "laid": Phrase("of the 3 laid"),
    "led": Phrase("in the lead"),
    "played": Phrase("in the card played"),
    "held": Phrase("in the cards held"),
}
ORDERED = (Form.CARDS, Form.SUITS, Form.LENGTH, Form.NUMBER)


class Amount(NamedTuple):
    label: str
    values: list[int]


class MenuRow(NamedTuple):
    """One row, with whatever was not chosen filled in. The last row of a list has no quantity yet."""

    name: str
    quantity: Quantity | None
    scope: str | None = None
    amount: str = ""
    at_turn: bool = False  # whether its menus offer the moments of play

    @property
    def term(self) -> Term:
        assert self.quantity
        return Term(self.quantity, self.scope)

    @property
    def amounts(self) -> dict[str, Amount]:
        """The choices of the second menu, by their codes."""
        quantity = self.term.quantity
        values = list(quantity.values)
        labels = {value: wording.value_text(quantity, value) for value in values}
        if quantity.form not in ORDERED or quantity in wording.UNORDERED:
            return {str(value): Amount(labels[value], [value]) for value in values}
        return {
            f"{value}{suffix}": Amount(
                phrase(value=labels[value]), [each for each in values if test(each, value)]
            )
            for suffix, phrase, test, choices in (
                ("-up", wording.AT_LEAST, int.__ge__, values[1:-1]),
                ("", wording.EXACTLY, int.__eq__, values),
                ("-down", wording.AT_MOST, int.__le__, values[1:-1]),
            )
            for value in choices
        }

    @property
    def part(self) -> Part:
        return part_of(self.term, self.amounts[self.amount].values)


def menu_row(
    fields: Mapping[str, str], name: str, scope: str = "dealt", default: str = "", at_turn: bool = False
) -> MenuRow:
    """Read one row. An amount left over from another quantity gives way to this one's first."""
    quantity = QUANTITIES.get(fields.get(name, default))
    if quantity is None:
        return MenuRow(name, None, at_turn=at_turn)
    chosen = fields.get(f"{name}_in", "")
    scope = chosen if chosen in scopes_for(quantity) else "played" if quantity.names_cards_in_play else scope
    term = Term(quantity).within(scope)
    row = MenuRow(name, *term, at_turn=at_turn or term.needs_turn)
    amount, first = fields.get(f"{name}_is", ""), "1" if quantity.form in (Form.HELD, Form.FLAG) else None
    return row._replace(amount=amount if amount in row.amounts else first or next(iter(row.amounts)))


def menu_rows(
    fields: Mapping[str, str], prefix: str, scope: str = "dealt", at_turn: bool = False
) -> list[MenuRow]:
    """Return the rows that are filled in, and an empty one if there is room for it."""
    rows = [
        menu_row(fields, f"{prefix}{number}", scope, at_turn=at_turn) for number in range(1, MOST_ROWS + 1)
    ]
    filled = [row for row in rows if row.quantity]
    return filled + [row for row in rows if not row.quantity][:1]


def condition_in(rows: list[MenuRow], typed: str | None = None) -> str:
    """Return the words for all the rows together with any typed condition. Raises `BadInput` for that."""
    parts = [row.part for row in rows if row.quantity]
    return wording.condition_words(joined(AllOf, [*parts, *([parse_condition(typed)] if typed else [])]))


def quantity_names(for_condition: bool, at_turn: bool = True) -> dict[str, str]:
    """Label the first menu. The kind of lead only groups: a condition counts cards in the lead instead."""
    listed = QUANTITIES.values() if at_turn else LISTED
    offered = (quantity for quantity in listed if not (for_condition and quantity is LEAD))
    return {quantity.code: capitalised(wording.term_name(Term(quantity))) for quantity in offered}


def scopes_for(quantity: Quantity, at_turn: bool = True) -> dict[str, str]:
    """Label the menu of the cards in which a quantity can be counted."""
    return {
        scope: label()
        for scope, label in SCOPE_LABELS.items()
        if (scope not in ONE_CARD or quantity.fits_one_card)
        and (scope in IN_PLAY or not quantity.names_cards_in_play)
        and (at_turn or not Term(quantity, scope).needs_turn)
        and not (scope == "led" and needs_table(quantity))
        and (quantity, scope) != (SHAPE, "held")
    }
