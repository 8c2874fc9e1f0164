"""A match's rules as JSON fields, which the results of `match` and saved matches share."""

from typing import Any

from pydantic import BaseModel, StrictBool

from analyzer.game.match import MatchRules, match_rules
from analyzer.game.names import trump_code
from analyzer.game.record_fields import Trump


def rules_to_json(rules: MatchRules) -> dict[str, Any]:
    return {
        "rules": rules.rules,
        "length": rules.length,
        "to": rules.target,
        "first_trump": None if rules.first_trump is None else trump_code(rules.first_trump),
        "premiums": rules.premiums,
    }


class RulesFields(BaseModel):
    """What `rules_to_json` wrote."""

    rules: str
    length: int | None = None
    to: int | None = None
    first_trump: Trump | None = None
    premiums: StrictBool

    def match_rules(self) -> MatchRules:
        return match_rules(
            self.rules,
            length=self.length,
            target=self.to,
            first_trump=self.first_trump,
            premiums=self.premiums,
        )
