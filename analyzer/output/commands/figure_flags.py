"""The flags with which a writer changes a figure, the same in every command that draws."""

from functools import wraps
from typing import Any

from analyzer.common.language import Phrase
from analyzer.output.commands.options import COUNT, Function, option

TITLE_HELP = Phrase("Your own title for the figure.", "図のタイトルを差し替えます。")
CAPTION_HELP = Phrase("Your own caption, under the figure.", "図の下に説明文を入れます。")
SCALE_HELP = Phrase(
    "The range of the figure's scale, such as 40%,80% or -10,10.", "目盛りの範囲（例: 40%,80% や -10,10）。"
)
REFERENCE_HELP = Phrase("Draw a line at this value, such as 55%.", "この値に基準線を引きます（例: 55%）。")
BIDS_HELP = Phrase("Draw only these bids, such as 0-7.", "図に載せるビッド（例: 0-7）。")
WIDTH_HELP = Phrase(
    "The figure's width in inches; by default 8. The type is scaled to match.",
    "図の幅（インチ）。省くと8です。文字の大きさも幅に合わせて変わります。",
)
HEIGHT_HELP = Phrase(
    "Its height in inches; by default, to suit.", "図の高さ（インチ）。省くと内容に合わせます。"
)
DPI_HELP = Phrase(
    "Pixels an inch in a PNG; by default 150.", "PNG の1インチあたりのピクセル数。省くと150です。"
)
GREYSCALE_HELP = Phrase("Draw in greys, for print.", "白黒印刷向けに、グレーだけで描きます。")
EDITABLE_HELP = Phrase("Write an SVG's text as text.", "SVG の文字を、編集できるテキストとして書きます。")
DETAILED_HELP = Phrase("Add counts and 95% ranges to the figure.", "図に回数と95%区間も載せます。")


def figure_flags(function: Function) -> Function:
    """Add the flags of a figure, and pass them on, checked, as `options: FigureOptions`."""

    @option("--title", metavar="TEXT", help=TITLE_HELP)
    @option("--caption", metavar="TEXT", help=CAPTION_HELP)
    @option("--scale", metavar="LOW,HIGH", help=SCALE_HELP)
    @option("--reference", metavar="VALUE", help=REFERENCE_HELP)
    @option("--bids", metavar="BIDS", help=BIDS_HELP)
    @option("--width", metavar="INCHES", help=WIDTH_HELP)
    @option("--height", metavar="INCHES", help=HEIGHT_HELP)
    @option("--dpi", type=COUNT, help=DPI_HELP)
    @option("--greyscale", "--grayscale", "greyscale", is_flag=True, help=GREYSCALE_HELP)
    @option("--editable-text", is_flag=True, help=EDITABLE_HELP)
    @option("--detailed", is_flag=True, help=DETAILED_HELP)
    @wraps(function)
    def with_options(**values: Any) -> Any:
        from analyzer.output.drawing.options import OPTION_NAMES, figure_options

        options = figure_options(**{name: values.pop(name) for name in OPTION_NAMES})
        return function(options=options, **values)

    return with_options
