"""The article as HTML and as Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from analyzer.bots.provenance import stamp_text
from analyzer.bots.systems.basic import basic_system
from analyzer.common.language import Phrase, _, language
from analyzer.common.templating import templates
from analyzer.common.user_text import flag_of, printable, shell_word
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.game.rules_writing import rules_text
from analyzer.study.report.article.blocks import Block, DrawnHand, NamedFigure, Section
from analyzer.study.report.article.page_font import packed_font
from analyzer.study.report.article.sections import opening
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.strategy import STRATEGY, system_of
from analyzer.study.simulation.wording import table_text
from analyzer.study.systems.card import card_page

INDEX, MARKDOWN, CARD_PAGE = "index.html", "report.md", "crib-sheet.html"
FIGURE_FOLDER, PICTURE_KINDS = "figures", ("png", "svg")
KINDS = (*PICTURE_KINDS, "csv")
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|&~$#]")
RED_SUITS = re.compile("[♥♦]")

WORDS = {
    "summary": Phrase("The short version"),
    "details": Phrase("Numbers, method and files"),
    "print": Phrase("The whole strategy on one page, to print"),
    "caution": Phrase(
        "These are the lines of the basic strategy that are worth most. Each gain is over the same strategy "
        "without that line. Other lines make exceptions to them, so learn the whole of it."
    ),
    "contents": Phrase("Contents"),
}


class Image(NamedTuple):
    """What a page needs to know of a figure or a hand that has been drawn."""

    title: str
    description: str
    width: int  # pixels
    height: int


def figure_path(name: str, kind: str) -> str:
    return f"{FIGURE_FOLDER}/{name}.{kind}"


def hand_name(name: str) -> str:
    """Return the name of an example hand's files."""
    return f"example-{name}"


def page_names(evidence: Evidence | None) -> list[str]:
    return [INDEX, MARKDOWN] if evidence and evidence.is_run else [INDEX, MARKDOWN, CARD_PAGE]


def blocks_of(section: Section) -> Iterator[Block]:
    yield from (*section.blocks, *section.details)


def figure_command(name: str, evidence: Evidence, options: FigureOptions) -> str:
    """Write the command that draws this figure again, when it is run in the report's folder."""
    words = ["ninety-nine-sim report --from", "RUN" if evidence.is_run else ".", "--figure", name]
    for setting in options.changed:
        value = getattr(options, setting)
        typed = ",".join(map(str, value)) if isinstance(value, tuple) else printable(str(value))
        words += [flag_of(setting)] if value is True else [flag_of(setting), shell_word(typed)]
    return " ".join([*words, "--lang", language(), "--out my-figures"])


def pages(
    evidence: Evidence,
    sections: Sequence[Section],
    images: Mapping[str, Image],
    options: FigureOptions = DEFAULT_OPTIONS,
    title: str | None = None,
) -> dict[str, str]:
    """Return the text of each page, by its file's name. `title` replaces the article's own."""
    plan = evidence.plan
    known = templates(
        "analyzer.study.report", suits=_suits, md=markdown_text, kind=lambda block: type(block).__name__
    )
    values = {
        "lang": language(),
        "title": " ".join(title.splitlines()) if title else _("How to win at Ninety-Nine"),
        "opening": opening(evidence),
        "sections": sections,
        "words": {name: phrase() for name, phrase in WORDS.items()},
        "stamp": stamp_text(table_text(plan), plan.seed, plan.weights, plan.version),
        "rules": "" if plan.rules.is_classic else rules_text(plan.rules.for_one_deal),
        "images": images,
        "image_name": lambda block: hand_name(block.name) if isinstance(block, DrawnHand) else block.name,
        "figures_of": lambda section: [
            each.name for each in blocks_of(section) if isinstance(each, NamedFigure)
        ],
        "command": lambda name: figure_command(name, evidence, options),
        "path": figure_path,
        "kinds": KINDS,
        "card": CARD_PAGE,
    }
    texts = {MARKDOWN: known.get_template("report.md").render(values)}
    page = known.get_template("report.html")
    plain = page.render(values, font="")
    texts[INDEX] = page.render(values, font=packed_font(plain)) if language() == "ja" else plain
    if not evidence.is_run:
        texts[CARD_PAGE] = card_page(system_of(evidence[STRATEGY]) if evidence[STRATEGY] else basic_system())
    return texts


def markdown_text(text: str) -> str:
    return MARKDOWN_MARKS.sub(r"\\\g<0>", text)


def _suits(text: str) -> Markup:
    return Markup(RED_SUITS.sub(r'<span class="red">\g<0></span>', str(escape(text))))
