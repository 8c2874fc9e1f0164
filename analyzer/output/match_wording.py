"""Sentences on the length of a match and on the first dealer, for `match` and the report."""

from analyzer.analysis.matches.match import Matches
from analyzer.analysis.matches.organiser import first_dealer_edge
from analyzer.common.language import Phrase
from analyzer.output.numbers import signed

TOO_FEW = Phrase(
    "With under {thin} matches, no conclusions are drawn.", "マッチが{thin}回未満のため、結論は出しません。"
)
LASTS = Phrase(
    "A game to {target:,} lasts {mean:.2f} deals on average (95% range {low:.2f}–{high:.2f}). "
    "At least nine in ten last {least} to {most} {most:deal|deals}.",
    "{target:,} 点先取のマッチは平均 {mean:.2f} ラウンドです（95%区間 {low:.2f}–{high:.2f}）。"
    "9割以上が {least}〜{most} ラウンドで終わります。",
)
DEALER = Phrase(
    "{verdict} The first dealer's share of the wins, less a third, is {edge} percentage points "
    "(95% range {low} to {high}).",
    "{verdict}勝率と3分の1との差は {edge} パーセントポイントです（95%区間 {low}〜{high}）。",
)
DEALER_LOSES = Phrase("The first dealer is at a disadvantage.", "最初のディーラーは不利です。")
DEALER_GAINS = Phrase("The first dealer has an advantage.", "最初のディーラーは有利です。")
DEALER_LEVEL = Phrase(
    "These matches cannot tell whether dealing first matters.",
    "最初のディーラーが有利か不利かは、この回数ではわかりません。",
)
DEALER_UNPROVEN = Phrase(
    "Dealing first may matter a little: the range leaves out zero, "
    "but a verdict needs three standard errors.",
    "最初のディーラーかどうかは、少し影響するかもしれません。"
    "区間は0を含みませんが、断定するには標準誤差の3倍を超える差が必要です。",
)


def length_text(matches: Matches) -> str:
    """Say how many deals a game to a target lasts."""
    length, least, most = matches.length, matches.length_at(0.05), matches.length_at(0.95)
    return LASTS(
        target=matches.rules.target,
        mean=length.value,
        low=length.low,
        high=length.high,
        least=least,
        most=most,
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
