"""`advise`: which three cards to lay and what to call, or what to do in the middle of a deal."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.common.user_text import flag_of, printable
from analyzer.output.commands.options import (
    CARD,
    COUNT,
    INPUT_FILE,
    OUTPUT_FILE,
    SEAT,
    TRUMP,
    command,
    option,
)
from analyzer.output.commands.shared_flags import (
    bot_option,
    jobs_option,
    no_premiums_option,
    output_options,
    seed_option,
)
from analyzer.output.destination import Output

if TYPE_CHECKING:
    from analyzer.features.advise.answers import Answer
    from analyzer.features.advise.position_flags import DealFlags
    from analyzer.features.advise.questions import Question, Setting


ABOUT = Phrase(
    "Say which three cards to lay, and whether to declare or reveal. Type the twelve cards as you would "
    "write them:\n\n  ninety-nine-sim advise AQ9.J86.AQ976.A --trump hearts --seat 1\n\n"
    "For a call or a card in the middle of a deal, add --bid-cards and what has happened since.",
    "どの3枚を伏せるか、デクレアやリビールをするかを助言します。12枚の手札をふだんの書き方で入力してください。"
    "\n\n  ninety-nine-sim advise AQ9.J86.AQ976.A --trump ハート --seat 1\n\n"
    "ラウンドの途中の宣言やカードについては、--bid-cards と、そのあとの経過を指定します。",
)
TRUMP_HELP = Phrase("The trump suit, or NT.", "切り札のスート。ノートランプは NT。")
TURN_UP_HELP = Phrase(
    "The card turned up, which sets the trump. Needed with the joker.",
    "切り札を決めるめくり札。ジョーカーがあるときは必須です。",
)
SEAT_HELP = Phrase(
    "1 (dealer's left), 2 or 3 (dealer). By default, all three.",
    "1（ディーラーの左隣）、2、3（ディーラー）。省くと3席すべてについて答えます。",
)
LAY_HELP = Phrase(
    'A choice of your own to compare, as in "SQ S9 DA declare". Repeatable.',
    '比べたい自分の案（例: "SQ S9 DA デクレア"）。何回でも指定できます。',
)
TOP_HELP = Phrase(
    "How many options to list: by default 5, or all in a position.",
    "表示する候補の数。省くと5つ（局面ではすべて）。",
)
PLOT_HELP = Phrase(
    "Draw the advice to this .png or .svg file.", "助言を図にして .png か .svg のファイルに保存します。"
)
FILE_HELP = Phrase(
    "Many hands: a CSV file with the columns hand, trump or turn_up, and seat.",
    "複数の手札。hand（手札）、trump（切り札）か turn_up、seat（席）の列がある CSV ファイル。",
)
POSITION_HELP = Phrase("A position, as a view in a JSON file.", "局面を書いた JSON ファイル。")
BID_CARDS_HELP = Phrase("In a position: the three cards that you laid.", "局面: 自分が伏せた3枚。")
DECLARED_HELP = Phrase("In a position: the seat that declared.", "局面: デクレアした席。")
REVEALED_HELP = Phrase("In a position: the seat that revealed.", "局面: リビールした席。")
CALLS_HELP = Phrase(
    'In a position: every call so far, as in "pass declare pass".',
    '局面: ここまでのすべての宣言（例: "パス デクレア パス"）。',
)
SHOWN_HELP = Phrase(
    "In a position: the bid cards that an opponent shows.", "局面: 相手が公開したビッドカード。"
)
SHOWN_HAND_HELP = Phrase(
    "In a position: the hand that an opponent reveals.", "局面: 相手がリビールした手札。"
)
PLAYED_HELP = Phrase(
    "In a position: the cards played so far, in order.", "局面: ここまでに出たカード（出た順）。"
)
BOT_HELP = Phrase(
    "Who plays the hand out. The expert, search, takes minutes.",
    "手札をプレイするボット。エキスパートの search は数分かかります。",
)
OPPONENTS_HELP = Phrase(
    "Who plays against it; by default, the same.", "相手のボット。省くと --bot と同じです。"
)
SAMPLES_HELP = Phrase(
    "Fresh deals for each finalist: by default 3,000, or 4,000 in a position, or 200 with search.",
    "最終候補ごとに試すラウンド数。省くと 3,000（局面では 4,000、search では 200）。",
)

ONE_SOURCE = Phrase(
    "give one of: a hand (as in `advise AQ9.J86.AQ976.A --trump H`), --file or --position",
    "手札（例: `advise AQ9.J86.AQ976.A --trump H`）、--file、--position のどれか1つを指定してください",
)
NOT_TOGETHER = Phrase("{flag} cannot be used with {source}", "{flag} は {source} と同時には使えません")
ONE_PICTURE = Phrase("--plot draws one position, and the file has more", "--plot で描ける局面は1つだけです")
ANSWERS = Phrase("answers", "件")
UNFINISHED = Phrase(
    "Only {done:,} of {total:,} answers were finished.", "{total:,} 件のうち {done:,} 件だけ終わりました。"
)
DRAWN = Phrase("The figure is in {path}.", "図を {path} に保存しました。")


@command(ABOUT)
@click.argument("hand", nargs=-1)
@option("--trump", type=TRUMP, help=TRUMP_HELP)
@option("--turn-up", type=CARD, help=TURN_UP_HELP)
@option("--seat", type=SEAT, help=SEAT_HELP)
@no_premiums_option
@option("--lay", "lays", metavar="CARDS", multiple=True, help=LAY_HELP)
@option("--top", type=COUNT, help=TOP_HELP)
@option("--plot", type=OUTPUT_FILE, help=PLOT_HELP)
@option("--file", type=INPUT_FILE, help=FILE_HELP)
@option("--position", type=INPUT_FILE, help=POSITION_HELP)
@option("--bid-cards", metavar="CARDS", help=BID_CARDS_HELP)
@option("--declared", type=SEAT, help=DECLARED_HELP)
@option("--revealed", type=SEAT, help=REVEALED_HELP)
@option("--calls", metavar="CALLS", help=CALLS_HELP)
@option("--shown", metavar="CARDS", help=SHOWN_HELP)
@option("--shown-hand", metavar="CARDS", help=SHOWN_HAND_HELP)
@option("--played", metavar="CARDS", help=PLAYED_HELP)
@bot_option(BOT_HELP)
@option("--opponents", metavar="NAME", help=OPPONENTS_HELP)
@option("--samples", type=COUNT, help=SAMPLES_HELP)
@seed_option(0)
@jobs_option
@output_options
def advise(
    hand: tuple[str, ...],
    lays: tuple[str, ...],
    file: Path | None,
    position: Path | None,
    plot: Path | None,
    output: Output,
    **flags: Any,
) -> None:
    from analyzer.features.advise.position_flags import DealFlags
    from analyzer.features.advise.questions import Setting, position_questions, sheet_questions
    from analyzer.output.drawing.sizes import picture_kind

    if [bool(hand), bool(file), bool(position)].count(True) != 1:
        raise BadInput(ONE_SOURCE())
    if plot:
        with error_location("--plot"):
            picture_kind(plot)
    flags_given = {field.name: flags.pop(field.name) for field in fields(DealFlags)}
    known = {name: flags.pop(name) for name in ("trump", "turn_up", "seat")}
    setting = Setting(**known, premiums=not flags.pop("no_premiums"))
    if file:
        _refuse_beside("--file", lay=lays or None, plot=plot, **flags_given)
        questions = sheet_questions(file, setting)
    elif position:
        _refuse_beside("--position", no_premiums=not setting.premiums or None, **known, **flags_given)
        questions = position_questions(position, lays)
        if plot and len(questions) > 1:
            raise BadInput(ONE_PICTURE())
    else:
        questions = _typed_questions(" ".join(hand), setting, DealFlags(**flags_given), lays)
    answers = _answered(questions, output, from_file=not hand, **flags)
    try:
        _show(answers, output, from_file=not hand)
    finally:  # a pager that quits early must not cost the figure
        if plot:
            from analyzer.features.advise.figure import advice_figure
            from analyzer.output.drawing.style import save_figure

            save_figure(advice_figure(answers), plot)
            note(DRAWN(path=printable(str(plot))))


def _refuse_beside(source: str, **values: object) -> None:
    for name, value in values.items():
        if value is not None:
            raise BadInput(NOT_TOGETHER(flag=flag_of(name), source=source))


def _typed_questions(
    hand: str, setting: "Setting", flags_given: "DealFlags", lays: tuple[str, ...]
) -> list["Question"]:
    from analyzer.features.advise.position_flags import DealFlags, question_from_flags
    from analyzer.features.advise.questions import TrumpNeeded, hand_questions
    from analyzer.features.advise.trump_prompt import with_trump

    try:
        return (
            hand_questions(hand, setting, lays)
            if flags_given == DealFlags()
            else [question_from_flags(hand, setting, flags_given, lays)]
        )
    except TrumpNeeded as needed:
        return _typed_questions(hand, with_trump(setting, needed.holds_joker), flags_given, lays)


def _answered(
    questions: list["Question"], output: Output, from_file: bool, **settings: Any
) -> list["Answer"]:
    """After Ctrl-C, a file's finished answers are printed all the same."""
    from analyzer.features.advise.advise import open_adviser
    from analyzer.output.progress import DEALS, progress_bar

    answers: list[Answer] = []
    many = from_file and len(questions) > 1
    try:
        with open_adviser(**settings) as adviser, progress_bar(ANSWERS if many else DEALS) as progress:
            for answer in adviser.answer_each(questions, None if many else progress):
                answers.append(answer)
                if many:
                    progress(len(answers), len(questions))
    except KeyboardInterrupt:
        if many and answers:
            _show(answers, output, from_file)
            note(UNFINISHED(done=len(answers), total=len(questions)))
        raise
    return answers


def _show(answers: list["Answer"], output: Output, from_file: bool) -> None:
    from analyzer.features.advise.exports import answer_json, answer_rows
    from analyzer.features.advise.screen import advice_blocks, file_blocks

    output.emit(
        table=lambda: (file_blocks if from_file else advice_blocks)(answers),
        json=lambda: map(answer_json, answers),
        csv=lambda: answer_rows(answers),
    )
