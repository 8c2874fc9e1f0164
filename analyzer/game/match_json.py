"""A match's rules as JSON fields, which the results of `match` and saved matches share."""

from typing import Any

from analyzer.common.arguments import checked_count
from analyzer.game import record_fields as read
from analyzer.game.match import MatchRules, match_rules
from analyzer.game.names import trump_code
from analyzer.game.notation.parsing import parse_trump


def rules_to_json(rules: MatchRules) -> dict[str, Any]:
    return {
        "rules": rules.rules,
        "length": rules.length,
        "to": rules.target,
        "first_trump": None if rules.first_trump is None else trump_code(rules.first_trump),
        "premiums": rules.premiums,
    }


def rules_from_json(fields: dict[str, Any]) -> MatchRules:
    """Read what `rules_to_json` wrote, ignoring other fields. Raises `BadInput` for a wrong value."""
    length, target, trump = map(fields.get, ("length", "to", "first_trump"))
    return match_rules(
        str(fields.get("rules")),
        length=None if length is None else checked_count(length, "length"),
        target=None if target is None else checked_count(target, "to"),
        first_trump=None if trump is None else parse_trump(trump),
        premiums=read.truth(fields.get("premiums")),
    )
