"""Rules as results name them: in words, on one line, as JSON fields and as a CSV column."""

from collections.abc import Mapping
from typing import Any

from analyzer.common.language import Phrase, _
from analyzer.common.numbers import percent
from analyzer.common.terms import comma_separated
from analyzer.game.names import SUIT_ORDER, trump_code, trump_text
from analyzer.game.rules import CLASSIC, REVISED, Rules
from analyzer.game.scoring import CLASSIC_SCORING, Scoring

BASE_NAMES = {CLASSIC: Phrase("classic rules"), REVISED: Phrase("revised rules")}
STAKE_NAMES = {
    "trick": Phrase("trick {points}"),
    "exact": Phrase("exact bid {points}"),
    "declare": Phrase("declare {points}"),
    "reveal": Phrase("reveal {points}"),
}


def rules_text(rules: Rules, *terms: str) -> str:
    """Name the rules, as in "classic rules, no premiums". Any other `terms` follow the first."""
    parts = [BASE_NAMES[rules.base](), *terms]
    if house := _house_points(rules.scoring):
        stakes = comma_separated(STAKE_NAMES[key](points=points) for key, points in house.items())
        parts.append(_("house scoring ({stakes})", stakes=stakes))
    if not rules.premiums:
        parts.append(_("no premiums"))
    if mix := rules.trump_mix:
        shares = " ".join(f"{trump_text(suit)}{percent(mix[suit], 0)}%" for suit in SUIT_ORDER)
        parts.append(_("trumps as in a long match ({shares})", shares=shares))
    return comma_separated(parts)


def rules_sentence(rules: Rules) -> str:
    return _("Played by {rules}.", rules=rules_text(rules))


def stakes_of(scoring: Scoring) -> dict[str, int]:
    """Return the values for the placeholders of a message that explains the scoring."""
    return scoring._asdict() | dict(zip(("exact", "two", "three"), scoring.exact, strict=True))


def rules_line(rules: Rules) -> str:
    """Write the rules of a deal as `rules_from_line` reads them, such as `revised declare 20`."""
    house = (f"{key} {points}" for key, points in _house_points(rules.scoring).items())
    return " ".join([rules.base, *house, *([] if rules.premiums else ["premiums no"])])


def rules_fields(rules: Rules) -> dict[str, Any]:
    """Return the JSON fields of a result that always names its rules."""
    return {"rules": rules.base, "premiums": rules.premiums} | unusual_fields(rules)


def match_fields(rules: Rules) -> dict[str, Any]:
    first_trump = trump_code(rules.first_trump) if rules.base == REVISED else None
    ending = {"length": rules.length, "to": rules.target, "first_trump": first_trump}
    return {"rules": rules.base, **ending} | rules_fields(rules)


def unusual_fields(rules: Rules) -> dict[str, Any]:
    """Return a JSON field for each thing that is not classic: `rules`, `scoring` and `trumps`."""
    fields: dict[str, Any] = {} if rules.base == CLASSIC else {"rules": rules.base}
    if rules.scoring != CLASSIC_SCORING:
        fields["scoring"] = rules.scoring._asdict() | {"exact": list(rules.scoring.exact)}
    if mix := rules.trump_mix:
        fields["trumps"] = {trump_code(suit): mix[suit] for suit in SUIT_ORDER}
    return fields


def rules_column(rules: Rules, *others: Rules) -> dict[str, str]:
    """Return a CSV row's `rules`. There is no such column if these and the other rows' are all classic."""
    return {} if all(each.is_classic for each in (rules, *others)) else {"rules": rules_line(rules)}


def with_rules_column(fields: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """Turn a result's JSON fields into a CSV row, where one cell names the rules."""
    plain = {name: value for name, value in fields.items() if name not in ("scoring", "trumps")}
    return plain | rules_column(rules)


def _house_points(scoring: Scoring) -> dict[str, str]:
    return {
        key: "/".join(map(str, points)) if isinstance(points, tuple) else str(points)
        for key, points, classic in zip(Scoring._fields, scoring, CLASSIC_SCORING, strict=True)
        if points != classic
    }
