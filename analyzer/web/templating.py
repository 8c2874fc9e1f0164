"""The Jinja environment of the web app, with the filters and names that every template may use."""

import re
import secrets
from functools import cache, partial

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape

from analyzer.bots.levels import LEVELS, level_named
from analyzer.coach.review import deal_wording as reviews
from analyzer.coach.review.habit_wording import shown_habits
from analyzer.common import numbers, terms
from analyzer.common.language import LANGUAGES, Phrase, _, call_in, language, ngettext, pgettext
from analyzer.drawing.example import shown_example
from analyzer.drawing.position import position_of, raised_cards
from analyzer.game import cards, forgotten, names
from analyzer.game.cards import JOKER, Card, rank_of, suit_of
from analyzer.game.record import Stage
from analyzer.game.rules_writing import rules_text, stakes_of
from analyzer.game.wording import player_name
from analyzer.ranking import reason_wording as reasons
from analyzer.ranking import rows as tables
from analyzer.ranking import wording
from analyzer.web.messages import field_named, for_page, sentence
from analyzer.web.refusals import message_of, most_deals, status_of
from analyzer.web.shared.diagrams import diagram_address
from analyzer.web.visits import address, rules_field

SHORT_SEEDS = 10**6
WRITTEN_CARD = re.compile("([♠♥♦♣])(?:10|[6-9JQKAx])*")
COURT_NAMES = {
    cards.JACK: Phrase("jack"),
    cards.QUEEN: Phrase("queen"),
    cards.KING: Phrase("king"),
    cards.ACE: Phrase("ace"),
}


@cache
def web_templates(screens: tuple[str, ...]) -> Environment:
    """Load the base page and the shared parts by name, and a screen's templates as `screen/name`."""
    own = PrefixLoader({name: PackageLoader(f"analyzer.web.{name}") for name in screens})
    environment = Environment(
        loader=ChoiceLoader([own, PackageLoader("analyzer.web"), PackageLoader("analyzer.drawing")]),
        extensions=["jinja2.ext.i18n", "jinja2.ext.do"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "suits": with_suit_colours,
        "capitalised": terms.capitalised,
        "field_named": field_named,
        "for_page": for_page,
        "sentence": sentence,
        "percent": numbers.chance,
    }
    environment.globals |= {
        "gettext": _,
        "ngettext": ngettext,
        "pgettext": pgettext,
        "LANGUAGES": LANGUAGES,
        "LANGUAGE_NAME": Phrase("English", context="the name of this language"),
        "call_in": call_in,
        "language": language,
        "address": address,
        "rules_field": rules_field,
        "rules_text": rules_text,
        "stakes_of": stakes_of,
        "player_name": player_name,
        "spoken_name": spoken_name,
        "message_of": message_of,
        "status_of": status_of,
        "most_deals": most_deals,
        "raised_cards": raised_cards,
        "shown_habits": shown_habits,
        "new_seed": partial(secrets.randbelow, SHORT_SEEDS),
        "shown_example": shown_example,
        "diagram_address": diagram_address,
        "position_of": position_of,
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
        return (
            _("a forgotten card")
            if suit is None
            else _("a forgotten card in {suit}", suit=terms.SUIT_NAMES[suit]())
        )
    rank = COURT_NAMES[rank_of(card)]() if rank_of(card) in COURT_NAMES else names.RANK_TEXTS[rank_of(card)]
    name = _("{rank} of {suit}", rank=rank, suit=terms.SUIT_NAMES[suit_of(card)]())
    return _("joker, as the {card}", card=name) if card == joker else name
