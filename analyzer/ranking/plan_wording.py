"""A plan, a card's purpose and the labels of a hand, as a friend at the table would say them."""

from collections.abc import Iterator, Sequence

from analyzer.common.language import Phrase, _, ngettext, pgettext
from analyzer.common.numbers import chance
from analyzer.common.terms import SUIT_NAMES, comma_separated
from analyzer.game.cards import Cards, count, suit_cards, suit_of
from analyzer.game.names import SUIT_ORDER, card_text, hand_text
from analyzer.game.record import Record
from analyzer.game.wording import player_name
from analyzer.ranking.labels import Label
from analyzer.ranking.plans import Danger, Plan, Remedy
from analyzer.ranking.purposes import Defence, Purpose, Role

LABELS = {
    Label.WINNER: Phrase("Winners, which outrank the others' cards if you lead from the top: {cards}."),
    Label.FLEXIBLE: Phrase(
        "Cards that become winners if you keep them, and lose if you lead them early: {cards}."
    ),
    Label.DOUBTFUL: Phrase("Doubtful cards, which may win or lose: {cards}."),
    Label.SAFE: Phrase("Safe cards, which an opponent has to beat if you lead them early: {cards}."),
}
ROLES = {
    Role.TAKE: Phrase(
        "{card} is for the one trick you need.", "{card} is for one of the {count} tricks you need."
    ),
    Role.EXIT: Phrase("{card} is to give up the lead."),
    Role.DRIVE: Phrase("{card} is to drive out a higher card."),
    Role.SHED: Phrase("{card} goes now, before it can win a trick you don't want."),
    Role.DUCK: Phrase("{card} is to duck this trick."),
    Role.VOID: Phrase("{card} goes now, so that you need not follow in {suit}."),
    Role.LOSE: Phrase("{card} lets this trick go."),
    Role.TRY: Phrase("{card} wins this trick {wins} of the time."),
}
WHOLE = Phrase("Your trick is {cards}.", "Your {count} tricks are {cards}.")
WHOLE_FROM = Phrase("Your trick comes from {cards}.", "Your {count} tricks come from {cards}.")
REST = Phrase("you need one more: {cards}", "you need {count} more: {cards}")
REST_FROM = Phrase("you need one more, from {cards}", "you need {count} more, from {cards}")
SPARE = Phrase("{cards} is a winner to spare.", "{cards} are winners to spare.")
AFTER = Phrase("After that, {rest}.")
IF_IT_WINS, IF_IT_LOSES = Phrase("If it wins, {rest}."), Phrase("If it loses, {rest}.")
REMEDIES = {
    Remedy.THROW: Phrase("throw {card} on {round}"),
    Remedy.LEAD: Phrase("lead {card} early, while it can still be beaten"),
    Remedy.DROP: Phrase("drop {card} under a higher card"),
    Remedy.RUFF: Phrase("trump {round}"),
    Remedy.CASH: Phrase("take it on the first round of the suit"),
    Remedy.WAIT: Phrase("keep it guarded for a later round"),
}
DANGERS = {  # by whether it is of ending over the bid, and whether one card is to blame
    (True, True): Phrase("{card} is the danger, for a trick too many"),
    (True, False): Phrase("The danger is a trick too many in {suit}"),
    (False, True): Phrase("{card} is the doubtful trick"),
    (False, False): Phrase("The danger is a trick too few in {suit}"),
}
AND = Phrase("{first} and {last}", context="the tricks of a plan")
OR = Phrase("{first} or {last}", context="the tricks of a plan")
ONE_CARD = (Phrase("diamond"), Phrase("spade"), Phrase("heart"), Phrase("club"))
ONE_TRUMP = Phrase("trump", context="a card of the trump suit")
TRUMPS = Phrase("trumps")
ROUNDS = (  # by the cards held in the suit
    Phrase("a {suit}", context="a trick in a suit"),
    Phrase("the second {suit}"),
    Phrase("the third {suit}"),
    Phrase("a {suit} once you have none left"),
)


def plan_lines(view: Record, plan: Plan, purpose: Purpose | None = None) -> Iterator[str]:
    """Say where the tricks come from and which cards are safe, and then what the danger is."""
    lines = [_tricks_text(view, plan, purpose)]
    if plan.spare:
        lines.append(SPARE(count=count(plan.spare), cards=hand_text(plan.spare)))
    if plan.safe:
        lines.append(
            ngettext("{cards} is safe.", "{cards} are safe.", count(plan.safe), cards=hand_text(plan.safe))
        )
    yield joined_sentences(lines)
    if plan.danger:
        yield _danger_text(view, plan, plan.danger)


def purpose_text(purpose: Purpose) -> str:
    card, role, wins, needs = purpose
    return ROLES[role](card=card_text(card), suit=SUIT_NAMES[suit_of(card)](), wins=chance(wins), count=needs)


def defence_text(view: Record, defence: Defence) -> str:
    values = {"holder": player_name(view, defence.holder), "rate": chance(defence.rate)}
    if defence.is_over:
        return _("To beat {holder}, push tricks on them: they take too many {rate} of the time.", **values)
    return _("To beat {holder}, keep tricks from them: they take too few {rate} of the time.", **values)


def label_lines(labels: dict[Cards, Label]) -> Iterator[str]:
    for wanted, phrase in LABELS.items():
        if cards := sum(run for run, label in labels.items() if label is wanted):
            yield phrase(cards=hand_text(cards))


def joined_sentences(sentences: Sequence[str]) -> str:
    """Japanese has no space after a full stop."""
    return " ".join(sentences).replace("。 ", "。")


def _tricks_text(view: Record, plan: Plan, purpose: Purpose | None) -> str:
    is_one_source = not plan.winners and len(plan.from_suits) + bool(plan.open_suits) == 1
    cards = _holdings(plan, [*plan.from_suits, *plan.open_suits]) if is_one_source else _sources(view, plan)
    if not purpose:
        whole = WHOLE_FROM if is_one_source else WHOLE
        return whole(count=plan.needs, cards=cards) if plan.needs else _("You want no tricks.")
    rest = (REST_FROM if is_one_source else REST)(count=plan.needs, cards=cards)
    start = (
        AFTER if purpose.role is not Role.TRY else IF_IT_WINS if purpose.is_planned_to_win else IF_IT_LOSES
    )
    return start(rest=rest if plan.needs else _("you want no more tricks"))


def _sources(view: Record, plan: Plan) -> str:
    sources = [hand_text(cards) for suit in SUIT_ORDER if (cards := plan.winners & suit_cards(suit))]
    for suit, tricks in plan.from_suits.items():
        if suit == view.trump and not plan.winners & suit_cards(suit):
            sources.append(ngettext("one trump", "{count} trumps", tricks))
        else:
            sources.append(_from(tricks, _holdings(plan, [suit])))
    if set(plan.open_suits) & set(plan.from_suits):
        suits = _listed(
            [(TRUMPS if suit == view.trump else SUIT_NAMES[suit])() for suit in plan.open_suits], OR
        )
        sources.append(
            ngettext("one more in {suits}", "{count} more in {suits}", plan.open_tricks, suits=suits)
        )
    elif plan.open_suits:
        sources.append(_from(plan.open_tricks, _holdings(plan, plan.open_suits)))
    return _listed(sources, AND)


def _holdings(plan: Plan, suits: Sequence[int]) -> str:
    return _listed([hand_text(plan.others_in(suit)) for suit in suits], OR)


def _from(tricks: int, cards: str) -> str:
    return ngettext("one from {cards}", "{count} from {cards}", tricks, cards=cards)


def _listed(items: Sequence[str], ending: Phrase) -> str:
    return ending(first=comma_separated(items[:-1]), last=items[-1]) if items[1:] else "".join(items)


def _danger_text(view: Record, plan: Plan, danger: Danger) -> str:
    cards = hand_text(danger.cards)
    what = DANGERS[danger.is_over, danger.is_card](card=cards, suit=SUIT_NAMES[danger.suit]())
    if not danger.remedy:
        return _("{danger}.", danger=what)
    card = cards if count(danger.cards) == 1 else _("one of {cards}", cards=cards)
    values = {"card": pgettext("a card", "it") if danger.is_card else card}
    if (suit := danger.other_suit) is not None:
        held = min(count(plan.held & suit_cards(suit)), len(ROUNDS) - 1)
        values["round"] = ROUNDS[held](suit=ONE_TRUMP() if suit == view.trump else ONE_CARD[suit]())
    return _("{danger}: {remedy}.", danger=what, remedy=REMEDIES[danger.remedy](**values))
