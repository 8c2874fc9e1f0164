"""What `quiz` prints: a problem, its answer, and the player's progress."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from rich.console import RenderableType

from analyzer.analysis.deal_reviews import DECISION_KINDS
from analyzer.analysis.practice.history import History, Results
from analyzer.analysis.practice.problems import is_right
from analyzer.analysis.ranking.answers import Answer
from analyzer.analysis.ranking.grading import Verdict
from analyzer.analysis.ranking.ranker import Ranker
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.game.record import Record
from analyzer.output.coaching.tables import answer_blocks, paragraph
from analyzer.output.coaching.wording import GRADE_NAMES, instruction
from analyzer.output.numbers import with_error
from analyzer.output.position_screen import CANDIDATES_SHOWN, heading, position_screen, verdict_screen
from analyzer.output.tables import new_table

RECENT_DAYS = 7

WELCOME = Phrase(
    "Choose as you would at the table, and then see what your choice costs and why. "
    "Type cards like sa (♠A), h10, d6 or cq; or skip or quit.",
    "実戦のつもりで答えてください。そのあとで、損失と理由を表示します。"
    "カードは sa（♠A）、h10、d6、cq のように入力します。skip で飛ばし、quit で終了します。",
)
SEED = Phrase(
    "For the same problems again, give --seed {seed}.", "--seed {seed} を付けると同じ問題が出ます。"
)
PROBLEM = Phrase("Problem {number} of {count}", "第{number}問（全{count}問）")
SOLUTION = Phrase("Answer to problem {number}", "第{number}問の答え")
ANSWER_FIRST = Phrase(
    "Give your answer first, or type skip or quit.", "まず答えてください。skip で飛ばし、quit で終了します。"
)
ASK_NEXT = Phrase("Press Enter for the next problem> ", "Enter で次の問題へ> ")
RIGHT = Phrase("Right: {choice}.", "正解です。「{choice}」")
RIGHT_ENOUGH = Phrase(
    "Right: yours is about as good as the first choice, which is to {best}.",
    "正解です。1位の「{best}」とほとんど差がありません。",
)
WRONG = Phrase(
    "Your choice costs {loss} in margin ({grade}). The answer: {best}.",
    "得点差で {loss} の損です（{grade}）。正解は「{best}」です。",
)
TALLY = Phrase(
    "You had {right} of {asked} right, and lost {loss:.1f} in margin a problem.",
    "{asked} 問中 {right} 問正解で、1問あたりの損失は {loss:.1f} でした。",
)
DUE = Phrase(
    "{count:,} of your mistakes {count:is|are} due for practice: ninety-nine-sim quiz --mistakes",
    "復習する局面が {count:,} 問あります: ninety-nine-sim quiz --mistakes",
)
NEXT_DUE = Phrase(
    "No mistake is due today. The next comes back on {day}.", "今日の復習はありません。次は {day} です。"
)
NO_DRILLS = Phrase(
    "There are no mistakes to drill. Missed problems are added here, and so are the mistakes in a match: "
    "ninety-nine-sim quiz FILE",
    "復習する局面はありません。間違えた問題のほか、マッチでのミスも追加できます: ninety-nine-sim quiz FILE",
)
FOUND = Phrase(
    "The review found {found:,} {found:mistake|mistakes} to drill ({new:,} new).",
    "検討の結果、復習するミスは {found:,} 問でした（新規 {new:,} 問）。",
)
NOT_SAVED = Phrase("Your answers are not being saved: {cause}", "解答を保存できません: {cause}")

KIND_NAMES = {
    "bid": Phrase("Bidding", "ビッド"),
    "call": Phrase("Calling", "宣言"),
    "card": Phrase("Card play", "カードプレイ"),
}
RIGHT_IN_ALL, RIGHT_LATELY = Phrase("Right", "正解数"), Phrase("Last {days} days", "最近{days}日")
MEAN_LOSS = Phrase("Loss a problem", "1問あたりの損失")
DRILLS = Phrase(
    "Mistakes being drilled: {open:,}. Learnt: {learnt:,}.",
    "復習中の局面は {open:,} 問、習得済みは {learnt:,} 問です。",
)


def problem_screen(view: Record, number: int, count: int) -> list[RenderableType]:
    return position_screen(view, PROBLEM(number=number, count=count), all_tricks=True)


def result_screen(verdict: Verdict, ranker: Ranker) -> list[RenderableType]:
    return ["", paragraph(result_text(verdict), "bold"), "", *verdict_screen(verdict, ranker)]


def result_text(verdict: Verdict) -> str:
    """Say whether the player's answer is right, and if not, what it costs and what is."""
    best = instruction(verdict.view, verdict.best.choice)
    if not is_right(verdict):
        return WRONG(loss=with_error(verdict.loss), grade=GRADE_NAMES[verdict.grade](), best=best)
    return RIGHT(choice=best) if verdict.best is verdict.played else RIGHT_ENOUGH(best=best)


def problem_sheet(answers: list[Answer], seed: int | None) -> Iterator[RenderableType]:
    """Yield all the problems and then all the answers, to be printed or handed out."""
    if seed is not None:
        yield SEED(seed=seed)
    for number, answer in enumerate(answers, start=1):
        yield from problem_screen(answer.view, number, len(answers))
    for number, answer in enumerate(answers, start=1):
        yield from ("", heading(SOLUTION(number=number)), *answer_blocks(answer, CANDIDATES_SHOWN))


def tally_text(results: Results) -> str:
    return TALLY(right=results.right, asked=results.asked, loss=results.loss / results.asked)


def due_text(history: History, today: date) -> str:
    """Say how many drills are due, or else when the next one is."""
    if due := history.due(today):
        return DUE(count=len(due))
    day = history.next_due()
    return NEXT_DUE(day=day.isoformat()) if day else NO_DRILLS()


def history_screen(history: History, today: date) -> Iterable[RenderableType]:
    table = new_table("", RIGHT_IN_ALL(), MEAN_LOSS(), RIGHT_LATELY(days=RECENT_DAYS), MEAN_LOSS())
    rows = [
        *((KIND_NAMES[kind], [kind]) for kind in DECISION_KINDS.values()),
        (terms.ALL, list(DECISION_KINDS.values())),
    ]
    for name, kinds in rows:
        periods = history.total(kinds), history.total(kinds, since=today - timedelta(RECENT_DAYS - 1))
        table.add_row(name(), *(cell for results in periods for cell in _cells(results)))
    learnt = sum(drill.is_learnt for drill in history.drills.values())
    return [table, "", DRILLS(open=len(history.drills) - learnt, learnt=learnt), due_text(history, today)]


def _cells(results: Results) -> list[str]:
    return [
        f"{results.right:,} / {results.asked:,}",
        f"{results.loss / results.asked:.1f}" if results.asked else "-",
    ]
