"""Advice in sentences. Each is short enough for a line of 80 columns."""

from collections.abc import Iterator
from typing import Any

from analyzer.analysis.ranking.bids import Bid, canonical_bid
from analyzer.analysis.ranking.candidates import Candidate
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import CALL_NAMES, SEAT_NAMES, TRUMP_NAMES, capitalised, comma_separated, seat_text
from analyzer.common.user_text import printable
from analyzer.features.advise.answers import Answer, choice_for_every_seat
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import bid_of
from analyzer.game.deal import still_held
from analyzer.game.names import card_text, cards_text, hand_text
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS
from analyzer.output.numbers import percent, with_error
from analyzer.output.provenance import NO_PREMIUMS

LAY = Phrase("lay {cards} to bid {bid}", "{cards} を伏せてビッド {bid}")
LAY_AND_CALL = Phrase("{lay}, and {call}", "{lay}、{call}")
ADVISED = Phrase(
    "{choice}: you make your bid {made}% of the time.", "おすすめは「{choice}」です（成功率 {made}%）。"
)
PLAY = Phrase("play {card}", "{card}")
HEADLINE = Phrase("{choice}", "おすすめ: {choice}")
IN_ANY_SEAT = Phrase("In any seat, {choice}.", "どの席でも、おすすめは「{choice}」です。")
DEPENDS = Phrase("The best choice depends on your seat.", "いちばん良い選択は、席によって違います。")
SEATS_AGREE = Phrase("The three seats agree.", "3つの席で答えは同じです。")
SEATS_NEARLY_AGREE = Phrase(
    "The seats differ in their first choice, but only within error.",
    "1位の候補は席によって違いますが、その差は誤差の範囲です。",
)

HAND = Phrase("Hand: {cards}", "手札: {cards}")
TRUMP = Phrase("Trump: {trump}", "切り札: {trump}")
TURN_UP = Phrase("turn-up {card}", "めくり札は {card}")
JOKER_IS = Phrase("Your joker is shown as {card}.", "ジョーカーは {card} として表示します。")
YOUR_BID = Phrase("You laid {cards} to bid {bid}.", "{cards} を伏せて、ビッドは {bid} です。")
YOU_HOLD = Phrase("You still hold {cards}.", "残りの手札は {cards} です。")
CALLS_SO_FAR = Phrase("Calls: {calls}", "宣言: {calls}")
SHOWS = Phrase("Shown by {seat}: {cards}, a bid of {bid}", "{seat}のビッドカード: {cards}（ビッド {bid}）")
STILL_HOLDS = Phrase("Still held by {seat}: {cards}", "{seat}の残りの手札: {cards}")
TRICKS_WON = Phrase("Tricks won: {tricks}", "取ったトリック: {tricks}")
SEAT_HAS = Phrase("{seat} has {count}", "{seat}は {count}")
ON_THE_TABLE = Phrase("Played to this trick: {cards}", "このトリックに出ているカード: {cards}")
YOUR_LEAD = Phrase("It is your lead.", "あなたのリードです。")

ONLY_CHOICE = Phrase("The rules leave you no other choice.", "ルール上、ほかの選択肢はありません。")
TOO_CLOSE = Phrase(
    "Options {places} and {last} are too close to tell apart.",
    "候補 {places}、{last} の差は小さく、優劣はつけられません。",
)
MORE_CLOSE = Phrase(
    "The first is too close to tell apart from some not listed: see --top.",
    "表にない候補にも、1位と優劣のつかないものがあります（--top で表示できます）。",
)
CLEARLY_BEST = Phrase("The first option is clearly the best.", "1位の候補がはっきり優れています。")
TOO_FEW = Phrase(
    "With so few samples the options are too close to tell apart: raise --samples.",
    "サンプルが少なすぎて、優劣はつけられません。--samples を増やしてください。",
)
KEPT = Phrase("You keep {cards}.", "残る9枚は {cards} です。")
MISSES = Phrase(
    "You end over your bid {over}% of the time, and under it {under}%.",
    "トリックを取りすぎる確率は {over}%、足りない確率は {under}% です。",
)
HELD = Phrase(
    "Your {call} stands {held}% of the time; otherwise another seat takes the premium.",
    "{call}が通る確率は {held}% です。残りは、ほかの席の宣言に先を越されます。",
)
SAME_CARDS = Phrase(
    "{call} with the same cards would lose {cost} of margin (made {made}%).",
    "同じ3枚で{call}すると、得点差は {cost} 下がります（成功率 {made}%）。",
)
CALLING = (Phrase("Passing", "パス"), Phrase("Declaring", "デクレア"), Phrase("Revealing", "リビール"))
OTHER_CARDS = Phrase(
    "  The best cards for a {call} are {cards}, which lose {cost}.",
    "　{call}するなら {cards} が最善で、損は {cost} です。",
)
CAUTION = Phrase(
    "Against experts, who defend better, a {lower} may be wiser than this {call}.",
    "守りのうまいエキスパートが相手なら、{call}より{lower}のほうが良いかもしれません。",
)
OWN = Phrase("Your choice, {choice}: {verdict}", "あなたの案 {choice}: {verdict}")
CARDS_AND_CALL = Phrase("{cards} and {call}", "{cards}・{call}")
OWN_BEST = Phrase("the best.", "最善です。")
OWN_CLOSE = Phrase("{cost} behind, within error.", "損は {cost} で、誤差の範囲です。")
OWN_WORSE = Phrase("{cost} behind the best.", "最善より {cost} の損です。")
TWIN = Phrase(
    "  It is the same as {cards}: touching cards are worth the same.",
    "　続き札はどれを伏せても同じなので、{cards} と同じ案です。",
)
AGAINST = Phrase("{bot} against {opponents}", "{bot}（相手は {opponents}）")


def opening(answers: list[Answer]) -> str:
    """The one sentence that answers the question: for one seat, or for all three."""
    if len(answers) == 1:
        choice, made = _choice_text(answers[0], answers[0].best.choice), answers[0].best.made.value
        return capitalised(ADVISED(choice=choice, made=percent(made, 0)))
    common = choice_for_every_seat(answers)
    return IN_ANY_SEAT(choice=_choice_text(answers[0], common)) if common else DEPENDS()


def headline(answers: list[Answer]) -> str:
    """The opening at its shortest, for a title."""
    choice = answers[0].best.choice if len(answers) == 1 else choice_for_every_seat(answers)
    if choice is None:
        return DEPENDS()
    return capitalised(HEADLINE(choice=_choice_text(answers[0], choice)))


def agreement(answers: list[Answer]) -> Iterator[str]:
    if len({answer.best.choice for answer in answers}) == 1:
        yield SEATS_AGREE()
    elif choice_for_every_seat(answers):
        yield SEATS_NEARLY_AGREE()


def question_lines(answers: list[Answer]) -> Iterator[str]:
    """The question as it was read, so that a slip is seen."""
    view, hand = answers[0].view, answers[0].hand
    yield HAND(cards=hand_text(hand))
    parts = [TRUMP(trump=TRUMP_NAMES[view.trump]())]
    if view.turn_up is not None:
        parts.append(TURN_UP(card=card_text(view.turn_up)))
    if len(answers) == 1:
        parts.append(seat_text(view.turn))
    yield comma_separated(parts if view.premiums else [*parts, NO_PREMIUMS()])
    if view.turn_up is not None and hand >> view.turn_up & 1:
        yield JOKER_IS(card=card_text(view.turn_up))
    if view.stage is not Stage.BID:
        yield from _position_lines(view)


def closeness(answer: Answer) -> str:
    if len(answer.ranking) == 1:
        return ONLY_CHOICE()
    if answer.samples < THIN:
        return TOO_FEW()
    places = [
        place for place, candidate in enumerate(answer.ranking[: answer.top], start=1) if candidate.is_close
    ]
    if len(places) > 1:
        return TOO_CLOSE(places=comma_separated(places[:-1]), last=places[-1])
    return MORE_CLOSE() if any(candidate.is_close for candidate in answer.ranking[1:]) else CLEARLY_BEST()


def own_lines(answer: Answer) -> Iterator[str]:
    for candidate in answer.own:
        own, twin = candidate.choice, canonical_bid(answer.hand, candidate.choice)
        verdict = OWN_BEST if twin == answer.best.choice else OWN_CLOSE if candidate.is_close else OWN_WORSE
        cards = cards_text(own.laid)
        choice = CARDS_AND_CALL(cards=cards, call=CALL_NAMES[own.call]()) if answer.view.premiums else cards
        yield OWN(choice=choice, verdict=verdict(cost=with_error(candidate.cost)))
        if twin != own:
            yield TWIN(cards=cards_text(twin.laid))


def lesson_lines(answer: Answer) -> Iterator[str]:
    """What follows from the advice, and what the other calls would do."""
    best, call = answer.best, answer.call_of(answer.best)
    if answer.view.stage is Stage.BID:
        yield KEPT(cards=hand_text(answer.hand & ~best.choice.laid))
    yield MISSES(over=percent(best.over, 0), under=percent(best.under, 0))
    if call != PASS and best.held < 1:
        yield HELD(call=CALL_NAMES[call](), held=percent(best.held, 0))
    if answer.view.stage is Stage.BID:
        for same, other in zip(answer.same_cards, answer.by_call, strict=True):
            yield from _other_call(same, other) if same.choice.call != call else ()
    if safer := answer.safer:
        yield CAUTION(call=CALL_NAMES[call](), lower=CALL_NAMES[answer.call_of(safer)]())


def players_text(answer: Answer) -> str:
    bot, opponents = printable(answer.bot), printable(answer.opponents)
    return bot if bot == opponents else AGAINST(bot=bot, opponents=opponents)


def _choice_text(answer: Answer, choice: Any) -> str:
    if not isinstance(choice, Bid):
        return CALL_NAMES[choice]() if answer.view.stage is Stage.CALL else PLAY(card=card_text(choice))
    lay = LAY(cards=cards_text(choice.laid), bid=choice.tricks)
    return LAY_AND_CALL(lay=lay, call=CALL_NAMES[choice.call]()) if answer.view.premiums else lay


def _other_call(same: Candidate[Bid], best: Candidate[Bid]) -> Iterator[str]:
    call = same.choice.call
    yield SAME_CARDS(call=CALLING[call](), cost=with_error(same.cost), made=percent(same.made.value, 0))
    if same.cost.value - best.cost.value > same.cost.se:
        yield OTHER_CARDS(
            call=CALL_NAMES[call](), cards=cards_text(best.choice.laid), cost=with_error(best.cost)
        )


def _position_lines(view: Record) -> Iterator[str]:
    laid, table = view.laid[view.turn], view.deal.table
    yield YOUR_BID(cards=cards_text(laid), bid=bid_of(laid))
    yield YOU_HOLD(cards=hand_text(still_held(view.deal, view.turn)))
    if view.calls:
        yield CALLS_SO_FAR(calls=comma_separated(CALL_NAMES[call]() for call in view.calls))
    if view.stage is Stage.CALL:
        return
    if table.holder not in (NOBODY, view.turn):
        seat, shown = SEAT_NAMES[table.holder](), view.laid[table.holder]
        yield SHOWS(seat=seat, cards=cards_text(shown), bid=bid_of(shown))
        if table.premium == REVEAL:
            yield STILL_HOLDS(seat=seat, cards=hand_text(still_held(view.deal, table.holder)))
    if any(table.won):
        yield TRICKS_WON(
            tricks=comma_separated(
                SEAT_HAS(seat=SEAT_NAMES[seat](), count=table.won[seat]) for seat in range(SEATS)
            )
        )
    yield ON_THE_TABLE(cards=" ".join(map(card_text, view.on_table))) if view.on_table else YOUR_LEAD()
