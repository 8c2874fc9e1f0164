"""`replay`: check and score finished deals."""

from pathlib import Path

import click

from analyzer.common.console import note
from analyzer.common.language import Phrase
from analyzer.output.commands.options import INPUT_FILE, command
from analyzer.output.commands.shared_flags import output_options
from analyzer.output.destination import Output

ABOUT = Phrase(
    "Check and score finished deals. FILE holds deal records: one a line, one alone, or a JSON array. "
    "For standard input, give - as FILE.",
    "終わったラウンドがルールどおりか確かめ、得点を計算します。FILE はラウンドの記録です"
    "（1行に1つ、1つだけ、または JSON の配列）。標準入力から読むには - を指定します。",
)
SO_FAR = Phrase("{count:,} deals checked so far", "{count:,} ラウンドまで確認しました")


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@output_options
def replay(file: Path, output: Output) -> None:
    from analyzer.features.replay.replay import hand_rows, replay_file
    from analyzer.features.replay.screen import score_sheet

    scores = replay_file(file, progress=lambda count: note(SO_FAR(count=count)))
    output.emit(
        table=lambda: score_sheet(scores),
        json=lambda: (score.to_json() for score in scores),
        csv=lambda: hand_rows(scores),
    )
