"""`play`: a match in the terminal against two bots."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.bots.levels import DEFAULT_LEVEL
from analyzer.cli.flags.deals import TYPED_FIELDS, deal_flags
from analyzer.cli.flags.options import COUNT, INPUT_FILE, command, option
from analyzer.cli.flags.shared import MATCH_FLAGS, match_options
from analyzer.cli.usage import Choice
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _

if TYPE_CHECKING:
    from analyzer.coach.play.match_state import MatchState
    from analyzer.game.record import Record
    from analyzer.game.typed_deals import TypedDeal

ABOUT = Phrase(
    "Play a match against two bots. It is saved after every move: "
    "in FILE, or else in a new file in this folder. At any turn you can type hint, undo, tutor, review, "
    "score, help or quit. With --from or --hand, play on from a position for practice."
)
LEVEL_HELP = Phrase(
    "The opponents' strength: beginner, intermediate, advanced or expert, or a bot's name. "
    "Two with a comma are for the left and the right."
)
ONE_DEAL = Phrase("a practice deal is a single deal, so leave out {flag}")
DEAL_IS_IN_FILE = Phrase("the deal comes from --from, so leave out {flag}")
NEEDS_POSITION = Phrase("{flag} needs --from or --hand")
NEEDS_FILE = Phrase("{flag} needs --from")
SETTINGS_ARE_SAVED = Phrase("a resumed match keeps its own settings, so leave out {flag}")


@command(ABOUT)
@click.argument("file", type=INPUT_FILE, required=False)
@option(
    "--resume",
    is_flag=True,
    help=Phrase("Go on with the match in FILE, or else with the last unfinished one in this folder."),
)
@option("--level", metavar="LEVEL", default=DEFAULT_LEVEL, show_default=True, help=LEVEL_HELP)
@match_options
@option("--name", metavar="NAME", help=Phrase("Your name on the score sheet."))
@option("--seed", type=COUNT, help=Phrase("The same seed deals the same cards."))
@option("--tutor", is_flag=True, help=Phrase("Warn before a blunder stands."))
@option(
    "--warn-at",
    type=Choice(("inaccuracy", "mistake", "blunder")),
    help=Phrase("Have the tutor warn of this grade and worse."),
)
@option(
    "--from",
    "source",
    type=INPUT_FILE,
    help=Phrase("Play on from a deal in this file, which may be anything that review reads."),
)
@option("--deal", type=COUNT, help=Phrase("With --from: which deal, counted from 1."))
@option(
    "--at",
    metavar="TURN",
    help=Phrase("With --from or --hand: where to take over. Give bid, call, or a trick from 1 to 9."),
)
@option("--hand", metavar="CARDS", help=Phrase("Play one deal with these twelve cards."))
@deal_flags()
def play(file: Path | None, resume: bool, tutor: bool, warn_at: str | None, **settings: Any) -> None:
    from analyzer.cli.screens.play import TerminalMatch
    from analyzer.cli.terminal.progress import compile_notice
    from analyzer.coach.play.match_files import begin_match, resume_match
    from analyzer.ranking.grading import Grade

    if file == Path("-") or settings["source"] == Path("-"):
        raise BadInput(_("standard input is for your moves: give the name of a file, not `-`"))
    with compile_notice():
        if resume:
            _refuse(
                SETTINGS_ARE_SAVED, {*settings, *MATCH_FLAGS, *TYPED_FIELDS, "hand", "rules", "no_premiums"}
            )
            match_file, remark = resume_match(file), ""
        else:
            state, remark = _opening(**settings)
            match_file = begin_match(state, file)
        warns_at = Grade(warn_at or Grade.BLUNDER) if tutor or warn_at else None
        wants_review = TerminalMatch(match_file, warns_at).play(remark)
    if wants_review:
        print()
        from analyzer.cli.review import review

        with review.make_context("review", ["--", str(match_file.path)]) as context:
            review.invoke(context)


def _opening(
    level: str,
    name: str | None,
    seed: int | None,
    typed: "TypedDeal",
    source: Path | None,
    deal: int | None,
    at: str | None,
    match_flags: dict[str, Any],
) -> tuple["MatchState", str]:
    """Return a new match or a practice deal, with any remark that the person should read first."""
    from analyzer.coach.play.match_state import MatchSettings, new_match, opponents_at
    from analyzer.coach.play.play_on import has_all_cards, parse_decision, practice_deal
    from analyzer.common.arguments import checked_seed
    from analyzer.game.rules_reading import checked_rules

    opponents, seed = opponents_at(level), checked_seed(seed)
    if source is None and typed.hand is None:
        _refuse(NEEDS_POSITION, {"deal", "at", *TYPED_FIELDS})
        rules = checked_rules(typed.rules, **match_flags)
        return new_match(MatchSettings(rules, opponents, seed, name)), ""
    _refuse(ONE_DEAL, MATCH_FLAGS)
    decision = None if at is None else parse_decision(at)
    record, seat = _deal_in_file(source, typed, deal) if source else _typed_deal(typed)
    remark = (
        ""
        if has_all_cards(record)
        else _("The cards that you had not seen are dealt afresh, to fit the deal so far.")
    )
    return practice_deal(record, seat, decision, opponents, seed, name), remark


def _deal_in_file(source: Path, typed: "TypedDeal", number: int | None) -> tuple["Record", int]:
    from analyzer.coach.review.seat_deals import read_seat_deals

    _refuse(DEAL_IS_IN_FILE, {*TYPED_FIELDS, "hand"} - {"seat"})
    deals = read_seat_deals(
        [source], typed.seat, numbers=[] if number is None else [number], rules=typed.rules
    )
    if len(deals) > 1:
        raise BadInput(_("the file has {count:,} deals: choose one with --deal", count=len(deals)))
    return deals[0].record, deals[0].seat


def _typed_deal(typed: "TypedDeal") -> tuple["Record", int]:
    from analyzer.cli.terminal.trump_prompt import asking_for_trump
    from analyzer.coach.play.play_on import typed_position

    _refuse(NEEDS_FILE, ["deal"])
    return asking_for_trump(typed_position, typed)


def _refuse(message: Phrase, names: Collection[str]) -> None:
    """Raise `BadInput` if any of these parameters was given on the command line."""
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise BadInput(message(flag=parameter.opts[0]))
