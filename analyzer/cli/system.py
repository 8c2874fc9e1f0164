"""`system`: what a strategy in words is worth, line by line."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.figures import figure_file_flags
from analyzer.cli.flags.options import INPUT_FILE, OUTPUT_FILE, command, if_interrupted, option
from analyzer.cli.flags.shared import deals_option, jobs_option, output_options, rules_options, seed_option
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase

if TYPE_CHECKING:
    from analyzer.drawing.options import FigureOptions
    from analyzer.study.systems.pricing import Price

ABOUT = Phrase(
    "Price a strategy that is written in words, and each of its lines. FILE is a text file, or basic for the "
    "basic strategy. To start one of your own: system basic --print --output mine.txt"
)
PRINT_HELP = Phrase("Print the system's file, and price nothing.")
CARD_HELP = Phrase("Write the system to this .html file as a card to print, and price nothing.")
TUNE_HELP = Phrase("Tune the system's numbers, write the result to this file, and price that on fresh deals.")
NOTHING_PRICED = Phrase(
    "--print and --card price nothing, so they cannot go with --tune, --figure or --format"
)


@command(ABOUT)
@click.argument("file", metavar="basic|FILE", type=INPUT_FILE)
@option("--print", "prints", is_flag=True, help=PRINT_HELP)
@option("--card", type=OUTPUT_FILE, help=CARD_HELP)
@option("--brief", is_flag=True, help=Phrase("Leave out the hands in which the lines went most wrong."))
@option("--tune", type=OUTPUT_FILE, help=TUNE_HELP)
@option(
    "--opponents",
    metavar="NAME",
    default="learned",
    show_default=True,
    help=Phrase("The bot in the other two seats."),
)
@deals_option(20_000, Phrase("How many deals; each is played three times."))
@rules_options
@figure_file_flags
@seed_option()
@jobs_option
@output_options
def system(
    file: Path,
    prints: bool,
    card: Path | None,
    brief: bool,
    tune: Path | None,
    figure: Path | None,
    options: "FigureOptions",
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.bots.systems.basic import basic_system
    from analyzer.common.files.writing import write_text
    from analyzer.conditions.system import read_system

    if (prints or card) and (tune or figure or output.format != "table"):
        raise BadInput(NOTHING_PRICED())
    options.check_unit(rates=False)
    written = basic_system() if str(file).lower() == "basic" else read_system(file)
    if card:
        from analyzer.study.systems.card import card_page

        write_text(card, card_page(written))
    if prints:
        output.write_text(written.text)
    if prints or card:
        return

    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.systems.pricing import price_system

    def finish(price: "Price") -> None:
        if tune:
            write_text(tune, price.system.text)
        try:
            _show(price, brief, output)
        finally:  # a pager that quits early must not cost the figure
            if figure:
                from analyzer.drawing.style import save_figure
                from analyzer.study.systems.figure import price_figure

                save_figure(price_figure(price, options), figure)

    with if_interrupted(finish), progress_bar() as progress:
        price = price_system(written, tune=bool(tune), progress=progress, **settings)
    finish(price)


def _show(price: "Price", brief: bool, output: Output) -> None:
    from analyzer.cli.screens.system import price_blocks, price_rows

    output.emit(table=lambda: price_blocks(price, brief), json=price.to_json, csv=lambda: price_rows(price))
