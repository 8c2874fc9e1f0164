"""Messages that were written for the terminal, as a page should say them."""

import re

from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, capitalised
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.study.chart.measures import MEASURES, typed_name

# The control that stands for each flag.
CONTROLS = {
    "bids": Phrase("Bids to show"),
    "by": Phrase("For each"),
    "caption": Phrase("Caption"),
    "compare": Phrase("Compare in one figure"),
    "count": Phrase("How many"),
    "deals": Phrase("Deals"),
    "deals-left": Phrase("Deals left"),
    "editable-text": Phrase("Keep text editable in the SVG"),
    "encoding": Phrase("Encoding"),
    "first-trump": Phrase("Trump in the first deal"),
    "force": Phrase("Force a call"),
    "length": Phrase("Another number of deals"),
    "measure": Phrase("Show"),
    "no-premiums": Phrase("No declares or reveals"),
    "player": Phrase("Whose play to review"),
    "reference": Phrase("Reference line"),
    "rule": Phrase("The rule"),
    "scale": Phrase("Range of the scale"),
    "scores": Phrase("Totals"),
    "seed": Phrase("Seed"),
    "title": Phrase("Title"),
    "to": Phrase("Game to"),
    "versus": Phrase("The other rule"),
    "width": Phrase("Width in inches"),
}

# The control that stands for each key of a rules file.
RULE_CONTROLS = {
    "exact": Phrase("Points for an exact bid"),
    "trick": Phrase("Each trick"),
    "declare": CALL_NAMES[DECLARE],
    "reveal": CALL_NAMES[REVEAL],
}

QUOTED = re.compile("`([^`]*)`")
FLAG = re.compile(r"(?<![\w`-])--([a-z][a-z-]*)", re.ASCII)
RULE_KEY = re.compile(rf"^`({'|'.join(RULE_CONTROLS)})`(?= must | には)")
# An error about a function's keyword begins with it, as in "width must be".
KEYWORD = re.compile(rf"^(?=(?:{'|'.join(CONTROLS)}) (?:must |is |are |has |[には]))")
# Japanese sets a flag off with spaces or brackets, which a label in its own brackets does not need.
BESIDE_BRACKETS = re.compile("[ 「](?=「)|(?<=」)[ 」]")
# What only a terminal can do or show, and what takes its place.
TERMINAL_ONLY = {
    r": raise --samples|--samples を増やしてください。?|, or give (the right )?--encoding": "",
    r"すか、(正しい )?--encoding を指定してください": "してください",
    r", as in `chart --[^`]*`|`chart --[^`]*` のように、": "",
    r"\n.*\n\s*\^+ *": "",  # the text again, with carets under its fault
}


def for_page(text: str) -> str:
    """Name controls in place of flags, quote as in print, and leave out what only a terminal can do."""
    for pattern, replacement in TERMINAL_ONLY.items():
        text = re.sub(pattern, replacement, text)
    labels = {typed_name(measure): measure.label for measure in MEASURES} if "`" in text else {}
    text = RULE_KEY.sub(lambda key: _in_quotes(capitalised(RULE_CONTROLS[key[1]]())), text)
    text = FLAG.sub(lambda flag: _in_quotes(_control(flag[1])), text)
    text = QUOTED.sub(lambda each: _in_quotes(labels[each[0]]() if each[0] in labels else each[1]), text)
    return BESIDE_BRACKETS.sub("", text).replace("」,「", "」「")


def field_named(message: str) -> str | None:
    """Return the field for the first flag or rule that a message names."""
    flag = RULE_KEY.match(message) or FLAG.search(KEYWORD.sub("--", message))
    return flag[1].replace("-", "_") if flag else None


def _in_quotes(label: str) -> str:
    return _("“{label}”", label=label)


def _control(flag: str) -> str:
    return CONTROLS[flag]() if flag in CONTROLS else capitalised(flag.replace("-", " "))


def sentence(message: str) -> str:
    """Turn an error's message, which is written to follow "Error:", into a sentence for a page."""
    text = capitalised(for_page(KEYWORD.sub("--", message)))
    return text + (_(".") if not text.endswith((".", "。", "?", "？")) and "\n" not in text else "")
