"""A system as one card, to print and take to the table."""

from analyzer.common.language import language
from analyzer.common.templating import templates
from analyzer.conditions.system import System, split_comment


def card_page(system: System) -> str:
    """Return an HTML page. A comment that starts a paragraph is its heading, and others are notes."""
    rows, is_new = [], True
    for number, line in enumerate(system.text.split("\n"), 1):
        rule, comment = split_comment(line)
        if rule or comment:
            rows.append(
                {"number": number, "rule": rule, "comment": comment, "is_heading": is_new and not rule}
            )
        is_new = not (rule or comment)
    return templates("analyzer.study.systems").get_template("card.html").render(rows=rows, lang=language())
