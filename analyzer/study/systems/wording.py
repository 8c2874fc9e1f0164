"""A system's price in words, for the terminal and the web app."""

from analyzer.bots.provenance import plain_bot_name
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance, plus_minus, signed
from analyzer.common.terms import CALL_NAMES
from analyzer.drawing.readings import Reading
from analyzer.game.cards import bid_of
from analyzer.game.deal import still_held
from analyzer.game.history import moments_of
from analyzer.game.names import card_text, hand_text
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS
from analyzer.game.wording import choice_text, trump_title
from analyzer.study.systems.pricing import LinePrice, Mishap, Price

TITLE = Phrase("What each line is worth")
HEADINGS = (Phrase("Line", context="of a system"), Phrase("Rule"), Phrase("Used"), Phrase("Worth"))
NEVER = Phrase("never", context="how often a line was used")
FINDING = Phrase(
    "Against two {bot} bots, the system's margin is {margin} a hand, and it makes {made} of its bids."
)
HOW_TO_READ = Phrase(
    "Used is the share of hands in which a line decided something. Worth is the margin a hand that is lost "
    "without it, so a line whose worth is clearly negative is better deleted. Lines cover for each other, so "
    "worths do not add up. ± is the 95% range."
)
PLAYED = Phrase(
    "{count:,} deal, played with the system in each seat.",
    "{count:,} deals, played with the system in each seat.",
)
MISHAPS = Phrase("The hand in which each line went most wrong")
HINDSIGHT = Phrase("These are picked with hindsight, so even a good line has one.")
UNCHANGED = Phrase("No number could be clearly improved.")
GAINED = Phrase(
    "On fresh deals, the tuned system gains {gain} a hand. The prices are those of the tuned system."
)
NO_GAIN = Phrase(
    "On fresh deals, the tuned system is not clearly better: {gain} a hand. The prices are those of the "
    "tuned system."
)


def with_range(reading: Reading) -> str:
    return signed(reading.value, 2) + plus_minus(reading.high - reading.value, 2, " ")


def finding(price: Price) -> str:
    return FINDING(
        bot=plain_bot_name(price.opponents), margin=with_range(price.margin), made=chance(price.made.value)
    )


def line_cells(price: LinePrice) -> tuple[str, str, str, str]:
    used = chance(price.used.value) if price.used.value else NEVER()
    return str(price.line.number), price.line.text, used, with_range(price.worth)


def tuning_text(price: Price) -> str:
    assert price.tuning
    verdict = GAINED if price.tuning.gain.low > 0 else NO_GAIN  # by the range that is printed beside it
    return verdict(gain=with_range(price.tuning.gain)) if price.tuned_lines else UNCHANGED()


def parting(mishap: Mishap) -> tuple[Record, int, int]:
    """Return the seat's view where the two playings part, its choice with the line, and that without."""
    moments = zip(
        moments_of(mishap.followed, mishap.seat), moments_of(mishap.otherwise, mishap.seat), strict=False
    )
    ours, theirs = next((ours, theirs) for ours, theirs in moments if ours.choice != theirs.choice)
    return ours.before.seen_by(mishap.seat), ours.choice, theirs.choice


def situation_text(view: Record) -> str:
    """Say what the seat held and saw when it had to choose."""
    seat = view.turn
    hand, trump = hand_text(still_held(view.deal, seat)), trump_title(view.trump)
    said = [_("{trump}. Seat {seat} holds {hand}.", trump=trump, seat=seat + 1, hand=hand)]
    if view.stage is Stage.CALL:
        said.append(_("Bid {bid}.", bid=bid_of(view.laid[seat])))
    elif view.stage is Stage.PLAY:
        table, trick = view.deal.table, len(view.play) // SEATS + 1
        said.append(
            _(
                "Trick {trick}; bid {bid}, won {won}.",
                trick=trick,
                bid=bid_of(view.laid[seat]),
                won=table.won[seat],
            )
        )
        if (holder := table.holder) != NOBODY:
            values = {
                "call": CALL_NAMES[table.premium](),
                "bid": bid_of(view.laid[holder]),
                "won": table.won[holder],
            }
            said.append(_("Seat {seat} called {call}: bid {bid}, won {won}.", seat=holder + 1, **values))
        cards = " ".join(map(card_text, view.on_table))
        said.append(_("On the table: {cards}.", cards=cards) if cards else _("On lead."))
    return " ".join(said)


def outcome_text(mishap: Mishap) -> str:
    view, ours, theirs = parting(mishap)
    return _(
        "With the line: {ours}. Without it: {theirs}, which did {loss:g} better.",
        ours=choice_text(view.stage, ours),
        theirs=choice_text(view.stage, theirs),
        loss=mishap.loss,
    )
