"""The flag shared by the commands that take a condition on hands."""

from analyzer.cli.flags.options import option
from analyzer.cli.usage import Choice
from analyzer.common.language import Phrase

cards_option = option(
    "--cards",
    type=Choice(["dealt", "kept"]),
    help=Phrase("Count the twelve cards dealt or the nine kept, where the words do not say."),
)
