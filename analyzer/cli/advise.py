"""`advise`: which three cards to lay and what to call, or what to do in the middle of a deal."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.deals import deal_flags, opponents_option, score_flags
from analyzer.cli.flags.figures import figure_flags
from analyzer.cli.flags.options import COUNT, INPUT_FILE, OUTPUT_FILE, command, option
from analyzer.cli.flags.shared import jobs_option, output_options, seed_option
from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import flag_of, printable

if TYPE_CHECKING:
    from analyzer.coach.advice.questions import OwnChoices, Question
    from analyzer.coach.advice.replies import Reply
    from analyzer.drawing.options import FigureOptions
    from analyzer.game.match_score import MatchScore
    from analyzer.game.typed_deals import TypedDeal


ABOUT = Phrase(
    "Say which three cards to lay, whether to declare or reveal, and why. Type the twelve cards as you would "
    "write them:\n\n  ninety-nine-sim advise AQ9.J86.AQ976.A --trump hearts --seat 1\n\n"
    "For a call or a card in the middle of a deal, add --bid-cards and what has happened since."
)
SEAT_HELP = Phrase("1 (dealer's left), 2 or 3 (dealer). By default, all three.")
BOT_HELP = Phrase(
    "Who plays the hand out: by default learned. A bot that you name is the opponents too, unless "
    "--opponents is given. The expert, search, takes minutes."
)
SAMPLES_HELP = Phrase(
    "Deals in which each option is played out: by default 3,000, or 1,500 in a position, or 200 with experts."
)

ANSWERS = Phrase("answers")
UNFINISHED = Phrase("Only {done:,} of {total:,} answers were finished.")


@command(ABOUT)
@click.argument("hand", nargs=-1)
@deal_flags(SEAT_HELP)
@option(
    "--lay",
    "lays",
    metavar="CARDS",
    multiple=True,
    help=Phrase('A choice of your own to compare, as in "SQ S9 DA declare". Repeatable.'),
)
@option(
    "--card",
    "cards",
    metavar="CARD",
    multiple=True,
    help=Phrase("In the play: the card that you would choose, to compare. Repeatable."),
)
@score_flags
@opponents_option
@option("--bot", metavar="NAME", help=BOT_HELP)
@option(
    "--top",
    type=COUNT,
    help=Phrase("How many options to list: by default 3, or with --detail 5, or all in a position."),
)
@option(
    "--file",
    type=INPUT_FILE,
    help=Phrase("Many hands: a CSV file or a workbook with a hand column, and others named as these flags."),
)
@option("--position", type=INPUT_FILE, help=Phrase("A position, as a view in a JSON file."))
@option("--detail", is_flag=True, help=Phrase("Add an example deal, every reason and the longer tables."))
@option("--plot", type=OUTPUT_FILE, help=Phrase("Draw the advice to this .png or .svg file."))
@figure_flags
@option("--samples", type=COUNT, help=SAMPLES_HELP)
@seed_option(0)
@jobs_option
@output_options
def advise(
    typed: "TypedDeal",
    lays: tuple[str, ...],
    cards: tuple[str, ...],
    typed_score: dict[str, Any],
    file: Path | None,
    position: Path | None,
    detail: bool,
    plot: Path | None,
    options: "FigureOptions",
    output: Output,
    **settings: Any,
) -> None:
    from analyzer.engine.policies.weights import preload_weights

    preload_weights()  # while the rest is imported
    from analyzer.coach.advice.questions import OwnChoices, check_seats_for_score
    from analyzer.game.match_score import checked_match_score

    if [bool(typed.hand), bool(file), bool(position)].count(True) != 1:
        raise BadInput(
            _("give one of: a hand (as in `advise AQ9.J86.AQ976.A --trump H`), --file or --position")
        )
    score = None if file else checked_match_score(**typed_score)  # a sheet may give a part of it
    _check_figure(plot, options, is_of_rates=bool(score))
    if file:
        _refuse_beside("--file", ["lay"] * len(lays) + ["card"] * len(cards) + (["plot"] if plot else []))
    questions = _questions(typed, OwnChoices(lays, cards), typed_score, file, position)
    if score:
        check_seats_for_score(questions)
    if plot and position and len(questions) > 1:
        raise BadInput(_("--plot draws one position, and the file has more"))
    settings["is_brief"] = output.format == "table" and not (detail or file or score or settings["top"])
    replies = _replies(questions, score, output, detail, from_file=not typed.hand, **settings)
    try:
        _show(replies, output, detail, from_file=not typed.hand)
    finally:  # a pager that quits early must not cost the figure
        if plot:
            from analyzer.coach.advice.figure import advice_figure
            from analyzer.drawing.style import save_figure

            save_figure(advice_figure(replies, options), plot)
            note(_("The figure is in {path}.", path=printable(str(plot))))


def _check_figure(plot: Path | None, options: "FigureOptions", is_of_rates: bool) -> None:
    from analyzer.drawing.options import picture_kind

    if plot:
        with error_location("--plot"):
            picture_kind(plot)
        options.check_unit(rates=is_of_rates)
    elif options.changed:
        raise BadInput(_("{flag} changes a figure, so it needs --plot", flag=flag_of(options.changed[0])))


def _questions(
    typed: "TypedDeal",
    own: "OwnChoices",
    typed_score: dict[str, Any],
    file: Path | None,
    position: Path | None,
) -> list["Question"]:
    from analyzer.cli.terminal.trump_prompt import asking_for_trump
    from analyzer.coach.advice.questions import position_questions, sheet_questions, typed_questions
    from analyzer.game.typed_deals import POSITION_FIELDS

    if position:
        _refuse_beside("--position", typed.given())
        return position_questions(position, own, typed.rules)
    if file:
        _refuse_beside("--file", [name for name in typed.given() if name in POSITION_FIELDS])
        return sheet_questions(file, typed, typed_score)
    return asking_for_trump(partial(typed_questions, own=own), typed)


def _refuse_beside(source: str, flags: list[str]) -> None:
    from analyzer.game.typed_deals import NOT_TOGETHER

    if flags:
        raise BadInput(NOT_TOGETHER(flag=flag_of(flags[0]), source=source))


def _replies(
    questions: list["Question"],
    score: "MatchScore | None",
    output: Output,
    detail: bool,
    from_file: bool,
    **settings: Any,
) -> list["Reply"]:
    """Answer the questions. After Ctrl-C, a file's finished answers are printed all the same."""
    from analyzer.cli.terminal.progress import DEALS, progress_bar
    from analyzer.coach.advice.replies import replies_with

    replies: list[Reply] = []
    many = from_file and len(questions) > 1
    try:
        with progress_bar(ANSWERS if many else DEALS) as progress:
            for reply in replies_with(questions, settings, score, None if many else progress):
                replies.append(reply)
                if many:
                    progress(len(replies), len(questions))
    except KeyboardInterrupt:
        if many and replies:
            _show(replies, output, detail, from_file)
            note(UNFINISHED(done=len(replies), total=len(questions)))
        raise
    return replies


def _show(replies: list["Reply"], output: Output, detail: bool, from_file: bool) -> None:
    from analyzer.cli.screens.advise import advice_blocks, file_blocks
    from analyzer.coach.advice.exports import reply_json, reply_rows

    output.emit(
        table=lambda: (file_blocks if from_file else advice_blocks)(replies, detail),
        json=lambda: map(reply_json, replies),
        csv=lambda: reply_rows(replies),
    )
