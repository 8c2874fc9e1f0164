"""The game's words, shared by every screen and page. Tuples are indexed by suit, call or seat."""

from collections.abc import Iterable

from analyzer.common.language import Phrase, _

SUIT_NAMES = (
    Phrase("diamonds"),
    Phrase("spades"),
    Phrase("hearts"),
    Phrase("clubs"),
)
NO_TRUMP_NAME = Phrase("no trump")
TRUMP_NAMES = (*SUIT_NAMES, NO_TRUMP_NAME)
JOKER_NAME = Phrase("joker")

CALL_NAMES = (Phrase("pass"), Phrase("declare"), Phrase("reveal"))

SEAT_NAMES = (Phrase("seat 1"), Phrase("seat 2"), Phrase("seat 3"))
SEAT_PLACES = (
    Phrase("dealer's left"),
    Phrase("dealer's right"),
    Phrase("dealer"),
)


# Headings of columns
BID = Phrase("Bid")
BID_CARDS = Phrase("Bid cards")
CALL = Phrase("Call")
DEAL = Phrase("Deal")
HANDS = Phrase("Hands")
INTERVAL = Phrase("95% range")
MADE = Phrase("Made")
MADE_PERCENT = Phrase("Made %")
MARGIN = Phrase("Margin")
PLAYER = Phrase("Player")
POINTS = Phrase("Points")
SEAT = Phrase("Seat")
TRICKS = Phrase("Tricks")
TRUMP = Phrase("Trump")

MARGIN_EXPLAINED = Phrase("Margin is a player's points less the mean of the other two players' points.")

ALL, NONE = Phrase("All"), Phrase("none")
SPAN = Phrase("{low} to {high}")


TRICK = Phrase("Trick {number}")

YOU = Phrase("You")


def seat_text(seat: int) -> str:
    """Describe a seat, as in "seat 1 (dealer's left)"."""
    return _("{text} ({aside})", text=SEAT_NAMES[seat](), aside=SEAT_PLACES[seat]())


def comma_separated(items: Iterable[object]) -> str:
    return _(", ").join(map(str, items))


def capitalised(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]
