"""`replay`: check and score finished deals."""

from pathlib import Path

import click

from analyzer.cli.destination import Output
from analyzer.cli.flags.options import INPUT_FILE, command
from analyzer.cli.flags.shared import output_options, rules_option
from analyzer.common.console import note
from analyzer.common.language import Phrase, _

ABOUT = Phrase(
    "Check and score finished deals. FILE holds deal records: one a line, one alone, or a JSON array. "
    "For standard input, give - as FILE."
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@rules_option
@output_options
def replay(file: Path, rules: str | None, output: Output) -> None:
    from analyzer.cli.screens.replay import score_sheet
    from analyzer.game.replay import hand_rows, replay_file
    from analyzer.game.rules_reading import checked_rules

    scores = replay_file(
        file,
        progress=lambda count: note(_("{count:,} deals checked so far", count=count)),
        rules=checked_rules(rules),
    )
    output.emit(
        table=lambda: score_sheet(scores),
        json=lambda: (score.to_json() for score in scores),
        csv=lambda: hand_rows(scores),
    )
