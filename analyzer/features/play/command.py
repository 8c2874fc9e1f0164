"""`play`: a match in the terminal against two bots."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.bots.levels import DEFAULT_LEVEL
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.game.match import match_rules
from analyzer.output.commands.deal_flags import TYPED_FIELDS, deal_flags
from analyzer.output.commands.options import COUNT, INPUT_FILE, command, load_command, option
from analyzer.output.commands.shared_flags import MATCH_FLAGS, match_options, no_premiums_option
from analyzer.output.commands.usage import Choice

if TYPE_CHECKING:
    from analyzer.analysis.sessions.match_state import MatchState
    from analyzer.analysis.typed_deals import TypedDeal
    from analyzer.game.record import Record

ABOUT = Phrase(
    "Play a match against two bots. It is saved after every move: in FILE, or else in a new file in this "
    "folder. At any turn you can type hint, undo, tutor, review, score, help or quit. With --from or --hand, "
    "play on from a position for practice.",
    "2人のボットと対戦します。1手ごとに FILE に保存します"
    "（省くと、このフォルダーに新しいファイルを作ります）。"
    "手番ではいつでも hint、undo、tutor、review、score、help、quit と入力できます。"
    "--from か --hand を付けると、その局面から1ラウンドを練習します。",
)
LEVEL_HELP = Phrase(
    "The opponents' strength: beginner, intermediate, advanced or expert, or a bot's name. "
    "Two with a comma are for the left and the right.",
    "相手の強さ: beginner（初級）、intermediate（中級）、advanced（上級）、expert（エキスパート）。"
    "ボットの名前も使えます。"
    "カンマで2つ並べると、左隣と右隣の指定になります。",
)
NAME_HELP = Phrase("Your name on the score sheet.", "得点表に載せるあなたの名前。")
SEED_HELP = Phrase(
    "The same seed deals the same cards.", "乱数のシード。同じシードなら同じカードが配られます。"
)
RESUME_HELP = Phrase(
    "Go on with the match in FILE, or else with the last unfinished one in this folder.",
    "FILE のマッチを再開します。FILE を省くと、このフォルダーで最後に中断したマッチです。",
)
TUTOR_HELP = Phrase("Warn before a blunder stands.", "大悪手が確定する前に警告します。")
WARN_AT_HELP = Phrase(
    "Have the tutor warn of this grade and worse.",
    "この評価か、それより悪い手でコーチが警告します。"
    "inaccuracy（疑問手）、mistake（悪手）、blunder（大悪手）。",
)
FROM_HELP = Phrase(
    "Play on from a deal in this file, which may be anything that review reads.",
    "このファイルのラウンドを途中からプレイします。review で読めるファイルならどれでも使えます。",
)
DEAL_HELP = Phrase(
    "With --from: which deal, counted from 1.", "--from とともに: 何番目のラウンドか（1 から数えます）。"
)
AT_HELP = Phrase(
    "With --from or --hand: where to take over. Give bid, call, or a trick from 1 to 9.",
    "--from か --hand とともに: 戻る位置。bid（ビッド）、call（宣言）か、トリックの番号 1〜9 です。",
)
HAND_HELP = Phrase("Play one deal with these twelve cards.", "この12枚の手札で1ラウンドをプレイします。")
ONE_DEAL = Phrase(
    "a practice deal is a single deal, so leave out {flag}",
    "練習は1ラウンドだけなので、{flag} を外してください",
)
DEAL_IS_IN_FILE = Phrase(
    "the deal comes from --from, so leave out {flag}",
    "ラウンドは --from のファイルから読むので、{flag} を外してください",
)
NEEDS_POSITION = Phrase(
    "{flag} needs --from or --hand", "{flag} は --from か --hand と一緒に指定してください"
)
NEEDS_FILE = Phrase("{flag} needs --from", "{flag} は --from と一緒に指定してください")
WHICH_DEAL = Phrase(
    "the file has {count:,} deals: choose one with --deal",
    "ファイルには {count:,} ラウンドあります。--deal で1つ選んでください",
)
SETTINGS_ARE_SAVED = Phrase(
    "a resumed match keeps its own settings, so leave out {flag}",
    "再開するマッチの設定は変えられません。{flag} を外してください",
)
NEEDS_A_NAME = Phrase(
    "standard input is for your moves: give the name of a file, not `-`",
    "標準入力は手の入力に使います。`-` ではなく、ファイルの名前を指定してください",
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE, required=False)
@option("--resume", is_flag=True, help=RESUME_HELP)
@option("--level", metavar="LEVEL", default=DEFAULT_LEVEL, show_default=True, help=LEVEL_HELP)
@match_options
@no_premiums_option
@option("--name", metavar="NAME", help=NAME_HELP)
@option("--seed", type=COUNT, help=SEED_HELP)
@option("--tutor", is_flag=True, help=TUTOR_HELP)
@option("--warn-at", type=Choice(("inaccuracy", "mistake", "blunder")), help=WARN_AT_HELP)
@option("--from", "source", type=INPUT_FILE, help=FROM_HELP)
@option("--deal", type=COUNT, help=DEAL_HELP)
@option("--at", metavar="TURN", help=AT_HELP)
@option("--hand", metavar="CARDS", help=HAND_HELP)
@deal_flags()
def play(file: Path | None, resume: bool, tutor: bool, warn_at: str | None, **settings: Any) -> None:
    from analyzer.analysis.ranking.grading import Grade
    from analyzer.analysis.sessions.match_files import begin_match, resume_match
    from analyzer.features.play.terminal import TerminalMatch
    from analyzer.output.progress import compile_notice

    if file == Path("-") or settings["source"] == Path("-"):
        raise BadInput(NEEDS_A_NAME())
    with compile_notice():
        if resume:
            _refuse(SETTINGS_ARE_SAVED, {*settings, *MATCH_FLAGS, *TYPED_FIELDS, "hand", "no_premiums"})
            match_file, remark = resume_match(file), ""
        else:
            state, remark = _opening(**settings)
            match_file = begin_match(state, file)
        warns_at = Grade(warn_at or Grade.BLUNDER) if tutor or warn_at else None
        wants_review = TerminalMatch(match_file, warns_at).play(remark)
    if wants_review:
        print()
        review = load_command("review")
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
    from analyzer.analysis.sessions.match_state import MatchSettings, new_match, opponents_at
    from analyzer.analysis.sessions.play_on import has_all_cards, parse_decision, practice_deal
    from analyzer.common.arguments import checked_seed
    from analyzer.features.play.wording import CARDS_ARE_DEALT

    opponents, seed = opponents_at(level), checked_seed(seed)
    if source is None and typed.hand is None:
        _refuse(NEEDS_POSITION, {"deal", "at", *TYPED_FIELDS})
        rules = match_rules(premiums=typed.premiums, **match_flags)
        return new_match(MatchSettings(rules, opponents, seed, name)), ""
    _refuse(ONE_DEAL, MATCH_FLAGS)
    decision = None if at is None else parse_decision(at)
    record, seat = _deal_in_file(source, typed.seat, deal) if source else _typed_deal(typed)
    remark = "" if has_all_cards(record) else CARDS_ARE_DEALT()
    return practice_deal(record, seat, decision, opponents, seed, name), remark


def _deal_in_file(source: Path, seat: int | None, number: int | None) -> tuple["Record", int]:
    from analyzer.analysis.seat_deals import read_seat_deals

    _refuse(DEAL_IS_IN_FILE, {*TYPED_FIELDS, "hand", "no_premiums"} - {"seat"})
    deals = read_seat_deals([source], seat, numbers=[] if number is None else [number])
    if len(deals) > 1:
        raise BadInput(WHICH_DEAL(count=len(deals)))
    return deals[0].record, deals[0].seat


def _typed_deal(typed: "TypedDeal") -> tuple["Record", int]:
    from analyzer.analysis.sessions.play_on import typed_position
    from analyzer.output.commands.trump_prompt import asking_for_trump

    _refuse(NEEDS_FILE, ["deal"])
    return asking_for_trump(typed_position, typed)


def _refuse(message: Phrase, names: Collection[str]) -> None:
    """Raise `BadInput` if any of these parameters was given on the command line."""
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise BadInput(message(flag=parameter.opts[0]))
