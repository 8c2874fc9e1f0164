"""Sentences on the length of a match and on the first dealer, for `match` and the report."""

from analyzer.common.language import Phrase, ngettext
from analyzer.common.numbers import signed
from analyzer.game.rules import Rules
from analyzer.study.matches.luck_and_skill import first_dealer_edge
from analyzer.study.matches.match import Matches

TOO_FEW = Phrase("With under {thin} matches, no conclusions are drawn.")
LASTS = Phrase(
    "A game to {target:,} lasts {mean:.2f} deals on average (95% range {low:.2f}–{high:.2f}). "
    "At least nine in ten last {least} to {count} deal.",
    "A game to {target:,} lasts {mean:.2f} deals on average (95% range {low:.2f}–{high:.2f}). "
    "At least nine in ten last {least} to {count} deals.",
)
DEALER = Phrase(
    "{verdict} The first dealer's share of the wins, less a third, is {edge} percentage points (95% range "
    "{low} to {high})."
)
DEALER_LOSES = Phrase("The first dealer is at a disadvantage.")
DEALER_GAINS = Phrase("The first dealer has an advantage.")
DEALER_LEVEL = Phrase("These matches cannot tell whether dealing first matters.")
DEALER_UNPROVEN = Phrase(
    "Dealing first may matter a little: the range leaves out zero, but a verdict needs three standard errors."
)


def ending_text(rules: Rules) -> str:
    if rules.length:
        return ngettext("of {count:,} deal", "of {count:,} deals", rules.length)
    return ngettext("to {count:,} point", "to {count:,} points", rules.target or 0)


def length_text(matches: Matches) -> str:
    """Say how many deals a game to a target lasts."""
    length, least, most = matches.length, matches.length_at(0.05), matches.length_at(0.95)
    return LASTS(
        target=matches.rules.target,
        mean=length.value,
        low=length.low,
        high=length.high,
        least=least,
        count=most,
    )


def dealer_text(matches: Matches) -> str:
    """Say whether dealing first is an advantage, and how large."""
    edge = first_dealer_edge(matches)
    if edge.is_clear:
        verdict = DEALER_LOSES if edge.value < 0 else DEALER_GAINS
    else:
        verdict = DEALER_UNPROVEN if edge.low > 0 or edge.high < 0 else DEALER_LEVEL
    value, low, high = (signed(100 * share) for share in (edge.value, edge.low, edge.high))
    return DEALER(verdict=verdict(), edge=value, low=low, high=high)
