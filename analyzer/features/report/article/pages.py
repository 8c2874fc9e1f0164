"""The article as HTML and as Markdown."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.language import Phrase, language
from analyzer.common.user_text import printable, shell_word
from analyzer.features.report.article import crib_sheet, sections
from analyzer.features.report.article.blocks import Section
from analyzer.features.report.article.page_font import packed_font
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import DEFAULT_EXPERT, RUN
from analyzer.output.drawing.style import BLOG_SIZE, Size
from analyzer.output.provenance import stamp_text
from analyzer.output.run_wording import table_text
from analyzer.output.templating import templates

INDEX, MARKDOWN, CRIB_PAGE = "index.html", "report.md", f"{sections.CRIB}.html"
FIGURE_FOLDER, KINDS = "figures", ("png", "svg", "csv")
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|&~$]")
RED_SUITS = re.compile("[♥♦]")

WORDS = {
    "again": Phrase("Make it again", "作り直すコマンド"),
    "print": Phrase("This sheet on a page of its own", "早見表だけのページ（印刷用）"),
    "contents": Phrase("Contents", "目次"),
}


class Caption(NamedTuple):
    title: str
    subtitle: str


def figure_path(name: str, kind: str) -> str:
    return f"{FIGURE_FOLDER}/{name}.{kind}"


def page_names(evidence: Evidence | None) -> list[str]:
    return [INDEX, MARKDOWN] if evidence and evidence.has(RUN) else [INDEX, MARKDOWN, CRIB_PAGE]


def figure_command(name: str, evidence: Evidence, size: Size) -> str:
    plan = evidence.plan
    flags: dict[str, object] = {"figure": name}
    if evidence.has(RUN):
        flags["from"] = "RUN"
    else:
        flags |= {"deals": evidence.deals, "seed": plan.seed, "bot": plan.bots[0], "expert": evidence.expert}
    flags |= {"lang": language(), **size._asdict(), "out": "my-figures"}
    usual = {"bot": DEFAULT_BOT, "expert": DEFAULT_EXPERT, **BLOG_SIZE._asdict()}
    words = (
        f"--{flag} {shell_word(printable(str(value)))}"
        for flag, value in flags.items()
        if value != usual.get(flag)
    )
    return " ".join(["ninety-nine-sim report", *words])


def pages(evidence: Evidence, captions: Mapping[str, Caption], size: Size) -> dict[str, str]:
    """By file name."""
    plan, body = evidence.plan, sections.sections(evidence)
    shared = {
        "lang": language(),
        "words": {name: phrase() for name, phrase in WORDS.items()},
        "stamp": stamp_text(table_text(plan), plan.seed, plan.weights, plan.version),
        "captions": captions,
        "commands": {name: figure_command(name, evidence, size) for name in captions},
        "path": figure_path,
        "kinds": KINDS,
        "size": size,
        "crib": sections.CRIB,
    }

    known = templates("report", suits=_suits, md=markdown_text, kind=lambda block: type(block).__name__)

    def page(template: str, title: str, opening: str, parts: Sequence[Section]) -> str:
        return known.get_template(template).render(shared, title=title, opening=opening, sections=parts)

    whole = sections.TITLE(), sections.opening(evidence), body
    texts = {MARKDOWN: page("report.md", *whole)}
    glyphs = "".join([texts[MARKDOWN], *(phrase() for phrase in WORDS.values())])
    shared["font"] = packed_font(glyphs) if language() == "ja" else ""
    texts[INDEX] = page("report.html", *whole)
    if CRIB_PAGE in page_names(evidence):
        texts[CRIB_PAGE] = page("report.html", crib_sheet.TITLE(), "", [sections.crib_section(evidence)])
    return texts


def markdown_text(text: str) -> str:
    return MARKDOWN_MARKS.sub(r"\\\g<0>", text)


def _suits(text: str) -> Markup:
    return Markup(RED_SUITS.sub(r'<span class="red">\g<0></span>', str(escape(text))))
