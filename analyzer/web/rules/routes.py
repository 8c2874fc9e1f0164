"""The Rules page. It remembers the rules, and puts them in the address of the page that led here."""

from urllib.parse import parse_qsl

from fastapi import Response

from analyzer.game.names import trump_code
from analyzer.game.notation.parsing import parse_card, settle_trump
from analyzer.game.rules import REVISED
from analyzer.game.rules_reading import rules_from_keys
from analyzer.game.rules_writing import rules_line
from analyzer.web.visits import (
    RULES,
    Visit,
    Visiting,
    address,
    page_router,
    redirect,
    remember,
    rules_field,
    rules_in,
)

# The pages to go back to. Any other, such as another site's, leads home.
WAYS_BACK = (
    *("/advice", "/play", "/play/guide", "/review", "/review/enter", "/practice", "/practice/problem"),
    *("/statistics", "/chart", "/examples", "/report"),
)
# What was entered under other rules, and may not fit the new ones.
OUTDATED = ("no_premiums", "answer", "lay")
AFTER_THE_CALLS = ("calls", "shown", "shown_hand", "played")

router = page_router()


@router.get("/rules")
def rules_page(visit: Visiting) -> Response:
    return visit.page("rules/rules.html")


@router.post("/rules")
def set_rules(visit: Visiting) -> Response:
    keys: dict[str, object] = {
        name: visit.fields[name] for name in ("base", "trick", "declare", "reveal") if visit.get(name)
    }
    if exact := visit.get("exact"):
        keys["exact"] = exact.split()
    rules = rules_from_keys(keys | {"premiums": not visit.get("no_premiums")})
    path, fields = _way_back(visit)
    outdated = OUTDATED + (AFTER_THE_CALLS if rules.premiums != rules_in(fields).premiums else ())
    kept = {name: value for name, value in fields.items() if name not in outdated}
    if rules.base == REVISED and "turn_up" in kept:
        kept["trump"] = trump_code(settle_trump(None, parse_card(kept.pop("turn_up"))))
    response = redirect(address(path, kept | rules_field(rules)))
    remember(response, RULES, rules_line(rules))
    return response


def _way_back(visit: Visit) -> tuple[str, dict[str, str]]:
    path, _, query = (visit.get("back") or "").partition("?")
    return (path, dict(parse_qsl(query))) if path in WAYS_BACK else ("/", {})
