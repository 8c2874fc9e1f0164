"""The flags with which a writer changes a figure, the same in every command that draws."""

from functools import wraps
from typing import Any

from analyzer.cli.flags.options import COUNT, OUTPUT_FILE, Function, option
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import flag_of


def figure_flags(function: Function) -> Function:
    """Add the flags of a figure of numbers, and pass them on, checked, as `options: FigureOptions`."""
    for flag in (
        option(
            "--hide-thin", is_flag=True, help=Phrase("Leave groups of under 100 hands out of the figure.")
        ),
        option("--detailed", is_flag=True, help=Phrase("Add counts and 95% ranges to the figure.")),
        option("--bids", metavar="BIDS", help=Phrase("Draw only these bids, such as 0-7.")),
        option("--reference", metavar="VALUE", help=Phrase("Draw a line at this value, such as 55%.")),
        option(
            "--scale",
            metavar="LOW,HIGH",
            help=Phrase("The range of the figure's scale, such as 40%,80% or -10,10."),
        ),
    ):
        function = flag(function)
    return picture_flags(function)


def picture_flags(function: Function) -> Function:
    """Add the flags that suit any figure, and pass them on as `figure_flags` does."""

    @option("--title", metavar="TEXT", help=Phrase("Your own title for the figure."))
    @option("--caption", metavar="TEXT", help=Phrase("Your own caption, under the figure."))
    @option(
        "--width",
        metavar="INCHES",
        help=Phrase("The figure's width in inches; by default 8. The type is scaled to match."),
    )
    @option("--height", metavar="INCHES", help=Phrase("Its height in inches; by default, to suit."))
    @option("--dpi", type=COUNT, help=Phrase("Pixels an inch in a PNG; by default 150."))
    @option("--greyscale", "--grayscale", "greyscale", is_flag=True, help=Phrase("Draw in greys, for print."))
    @option("--editable-text", is_flag=True, help=Phrase("Write an SVG's text as text."))
    @option(
        "--hide-method", is_flag=True, help=Phrase("Leave out the figure's notes on method, and its footer.")
    )
    @wraps(function)
    def with_options(**values: Any) -> Any:
        from analyzer.drawing.options import OPTION_NAMES, figure_options

        options = figure_options(**{name: values.pop(name, None) for name in OPTION_NAMES})
        return function(options=options, **values)

    return with_options


def figure_file_flags(function: Function) -> Function:
    """Add `--figure FILE` and the flags of a figure, which need it."""

    @option("--figure", type=OUTPUT_FILE, help=Phrase("Also draw a figure in this .png or .svg file."))
    @figure_flags
    @wraps(function)
    def with_file(**values: Any) -> Any:
        from analyzer.drawing.options import picture_kind

        if values["figure"]:
            picture_kind(values["figure"])
        elif changed := values["options"].changed:
            raise BadInput(_("{flag} changes a figure, so it needs --figure", flag=flag_of(changed[0])))
        return function(**values)

    return with_file
