"""The Jinja environment of the web app, with the filters and names that every template may use.

Templates hold their own words, as `t("Deal {number}", "第{number}ラウンド", number=3)`.
"""

import re
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape

from analyzer.bots.levels import LEVELS, level_named
from analyzer.common import terms
from analyzer.common.language import Phrase, language
from analyzer.game import cards, forgotten, names
from analyzer.game.cards import JOKER, Card, rank_of, suit_of
from analyzer.game.history import tricks_of
from analyzer.game.record import Stage
from analyzer.output import numbers
from analyzer.output.coaching import reasons, reviews, tables, wording
from analyzer.output.web.messages import for_page, sentence
from analyzer.output.web.refusals import message_of
from analyzer.output.web.table_view import raised_cards, table_view
from analyzer.output.web.visits import address

WRITTEN_CARD = re.compile("([♠♥♦♣])(?:10|[6-9JQKAx])*")
COURT_NAMES = {
    cards.JACK: Phrase("jack", "ジャック"),
    cards.QUEEN: Phrase("queen", "クイーン"),
    cards.KING: Phrase("king", "キング"),
    cards.ACE: Phrase("ace", "エース"),
}
CARD_NAME = Phrase("{rank} of {suit}", "{suit}の{rank}")
JOKER_AS = Phrase("joker, as the {card}", "ジョーカー（{card}の代わり）")
FORGOTTEN = Phrase("a forgotten card", "忘れたカード")
FORGOTTEN_OF = Phrase("a forgotten card in {suit}", "ランクを忘れた{suit}")


@cache
def web_templates(base_package: str, features: tuple[str, ...]) -> Environment:
    """Load the base page and the shared parts by name, and a feature's templates as `feature/name`."""
    own = PrefixLoader({name: PackageLoader(f"analyzer.features.{name}.web") for name in features})
    environment = Environment(
        loader=ChoiceLoader([own, PackageLoader(base_package), PackageLoader("analyzer.output.web")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "suits": with_suit_colours,
        "capitalised": terms.capitalised,
        "for_page": for_page,
        "sentence": sentence,
        "percent": _percentage,
    }
    environment.globals |= {
        "t": lambda en, ja, **values: Phrase._make((en, ja))(**values),
        "language": language,
        "address": address,
        "spoken_name": spoken_name,
        "message_of": message_of,
        "raised_cards": raised_cards,
        "table_view": table_view,
        "tricks_of": tricks_of,
        "level_named": level_named,
        "LEVELS": LEVELS,
        "Stage": Stage,
        "coach": wording,
        "coach_reasons": reasons,
        "coach_reviews": reviews,
        "coach_tables": tables,
        "pack": cards,
        "forgotten": forgotten,
        "names": names,
        "numbers": numbers,
        "terms": terms,
    }
    return environment


def _percentage(rate: float, places: int = 0) -> str:
    return f"{numbers.percent(rate, places)}%"


def with_suit_colours(text: object) -> Markup:
    """Escape the text, and mark each card in it so that it is shown in its suit's colour."""

    def marked(found: re.Match[str]) -> str:
        return f'<span class="suit {"red" if found[1] in "♥♦" else "black"}">{found[0]}</span>'

    unbroken = re.sub(r"(?<=[6-9JQKA0]) (?=\d+%)", "\u00a0", str(escape(text)))  # as in "♥J 39%"
    return Markup(WRITTEN_CARD.sub(marked, unbroken))


def spoken_name(card: Card, joker: Card | None = None) -> str:
    """Name a card for a screen reader, as in "queen of spades". `joker` is the card that it stands for."""
    if card == JOKER:
        return terms.JOKER_NAME()
    if forgotten.is_forgotten(card):
        suit = forgotten.forgotten_suit(card)
        return FORGOTTEN() if suit is None else FORGOTTEN_OF(suit=terms.SUIT_NAMES[suit]())
    rank = COURT_NAMES[rank_of(card)]() if rank_of(card) in COURT_NAMES else names.RANK_TEXTS[rank_of(card)]
    name = CARD_NAME(rank=rank, suit=terms.SUIT_NAMES[suit_of(card)]())
    return JOKER_AS(card=name) if card == joker else name
