"""`simulate`, the default command."""

from typing import Any

from analyzer.common.errors import Interrupted
from analyzer.common.language import Phrase
from analyzer.output.commands.options import COUNT, FOLDER, OUTPUT_FILE, command, option
from analyzer.output.commands.shared_flags import (
    bot_option,
    detail_option,
    jobs_option,
    no_premiums_option,
    output_options,
    seed_option,
    takeover_options,
)
from analyzer.output.commands.usage import Choice
from analyzer.output.destination import Output

ABOUT = Phrase(
    "How often do bids, declares and reveals succeed? Plays many deals, and counts by bid and by trump. "
    "Ctrl-C prints what is finished.",
    "ビッド、デクレア、リビールの成功率を調べます。多数のラウンドをプレイして、ビッド別・切り札別に集計します。"
    "Ctrl-C で止めると、そこまでの結果を表示します。",
)
DEALS_HELP = Phrase(
    "How many deals, up to 1e12. By default 1e6, or what the resumed run wanted.",
    "ラウンド数（1兆まで）。省くと100万、再開のときは前回の指定になります。",
)
TRUMP_HELP = Phrase("Play only this trump: S, H, D, C or NT.", "切り札を固定します: S、H、D、C、NT。")
FORCE_HELP = Phrase(
    "One seat a deal, in rotation, must make this call whatever its hand.",
    "毎ラウンド、順番に1人が手札にかかわらずこの宣言をします。",
)
RECORD_HELP = Phrase(
    "Write every deal's record, one a line.", "すべてのラウンドの記録を1行ずつ書き出します。"
)
EXPORT_HELP = Phrase("Write a CSV file with one row a hand.", "手札1つを1行にした CSV を書き出します。")
OUT_HELP = Phrase(
    "Save the run in this folder as it goes, and its heat maps at the end.",
    "実行の途中経過をこのフォルダーに保存し、最後にヒートマップを描きます。",
)
RESUME_HELP = Phrase("Continue or extend the run in --out.", "--out に保存した実行を再開、または延長します。")
SCHEDULER_HELP = Phrase(
    "Run on the Dask cluster at this address.", "このアドレスの Dask クラスターで実行します。"
)


@command(ABOUT)
@option("--deals", type=COUNT, help=DEALS_HELP)
@bot_option()
@no_premiums_option
@option("--trump", metavar="TRUMP", help=TRUMP_HELP)
@option("--force", type=Choice(["declare", "reveal"]), help=FORCE_HELP)
@takeover_options
@detail_option
@option("--record", type=OUTPUT_FILE, help=RECORD_HELP)
@option("--export-hands", type=OUTPUT_FILE, help=EXPORT_HELP)
@option("--out", type=FOLDER, help=OUT_HELP)
@option("--resume", is_flag=True, help=RESUME_HELP)
@option("--scheduler", metavar="ADDRESS", help=SCHEDULER_HELP)
@seed_option()
@jobs_option
@output_options
def simulate(no_premiums: bool, detail: bool, output: Output, **settings: Any) -> None:
    from analyzer.features.simulate import simulate as feature
    from analyzer.features.simulate.folder import check_run_files, finish_run_files
    from analyzer.features.simulate.screen import run_blocks
    from analyzer.output.progress import progress_bar

    folder, export = settings["out"], settings["export_hands"]
    check_run_files(folder, [settings["record"], export, output.path])
    was_interrupted = False
    try:
        with progress_bar() as progress:
            run = feature.simulate(premiums=not no_premiums, progress=progress, **settings)
    except Interrupted as interrupted:
        run, was_interrupted = interrupted.result, True
    try:
        if run.deals or not output.path:  # an earlier file is worth more than no deals
            output.emit(table=lambda: run_blocks(run, detail=detail), json=run.to_json, csv=lambda: run.rows)
    finally:
        finish_run_files(run, folder, export, was_interrupted=was_interrupted)
    if was_interrupted:
        raise KeyboardInterrupt
