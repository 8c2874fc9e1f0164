"""The flag shared by the commands that take a condition on hands."""

from analyzer.common.language import Phrase
from analyzer.output.commands.options import option
from analyzer.output.commands.usage import Choice

CARDS_HELP = Phrase(
    "Count the twelve cards dealt or the nine kept, where the words do not say.",
    "条件に指定がないとき、配られた12枚（dealt）と残した9枚（kept）のどちらで数えるか。",
)

cards_option = option("--cards", type=Choice(["dealt", "kept"]), help=CARDS_HELP)
