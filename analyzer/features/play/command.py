"""`play`: a match in the terminal against two bots."""

from pathlib import Path

import click

from analyzer.bots.levels import DEFAULT_LEVEL, parse_levels
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import flag_of
from analyzer.game.match import match_rules
from analyzer.output.commands.options import COUNT, INPUT_FILE, command, load_command, option
from analyzer.output.commands.shared_flags import match_options, no_premiums_option

ABOUT = Phrase(
    "Play a match against two bots. It is saved after every move: in FILE, or else in a new file in this "
    "folder. At any turn you can type hint, undo, score, help or quit.",
    "2人のボットと対戦します。1手ごとに FILE に保存します"
    "（省くと、このフォルダーに新しいファイルを作ります）。"
    "手番ではいつでも hint、undo、score、help、quit と入力できます。",
)
LEVEL_HELP = Phrase(
    "How well the opponents play: beginner, intermediate, advanced or expert. "
    "Two with a comma are for the left and the right.",
    "相手の強さ: beginner（初級）、intermediate（中級）、advanced（上級）、expert（エキスパート）。"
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
TERMS_ARE_SAVED = Phrase(
    "a resumed match keeps its own settings, so leave out {flag}",
    "再開するマッチの設定は変えられません。{flag} を外してください",
)
NEEDS_A_NAME = Phrase(
    "a match is saved in a file: give its name, not `-`",
    "`-` ではなく、保存するファイルの名前を指定してください",
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE, required=False)
@option("--resume", is_flag=True, help=RESUME_HELP)
@option("--level", metavar="LEVEL", default=DEFAULT_LEVEL, show_default=True, help=LEVEL_HELP)
@match_options
@no_premiums_option
@option("--name", metavar="NAME", help=NAME_HELP)
@option("--seed", type=COUNT, help=SEED_HELP)
def play(
    file: Path | None,
    resume: bool,
    level: str,
    length: int | None,
    to: int | None,
    rules: str,
    first_trump: int | None,
    no_premiums: bool,
    name: str | None,
    seed: int | None,
) -> None:
    from analyzer.analysis.sessions.match_session import Terms
    from analyzer.analysis.sessions.saved_matches import begin_match, resume_match
    from analyzer.common.arguments import checked_seed
    from analyzer.features.play.terminal import TerminalMatch
    from analyzer.output.progress import compile_notice

    if file == Path("-"):
        raise BadInput(NEEDS_A_NAME())
    if resume:
        _refuse_settings()
    agreed = match_rules(rules, length=length, target=to, first_trump=first_trump, premiums=not no_premiums)
    terms = Terms(agreed, parse_levels(level), checked_seed(seed), name)
    with compile_notice():
        table = TerminalMatch(*(resume_match(file) if resume else begin_match(terms, file)))
        wants_review = table.play()
    if wants_review:
        print()
        click.get_current_context().invoke(load_command("review"), file=table.file.path)


def _refuse_settings() -> None:
    ctx = click.get_current_context()
    for name in ctx.params.keys() - {"file", "resume"}:
        if ctx.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise BadInput(TERMS_ARE_SAVED(flag=flag_of(name)))
