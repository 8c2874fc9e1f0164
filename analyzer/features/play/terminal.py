"""The table at which a person plays a match. Every move is saved before anything else happens."""

import sys
from collections.abc import Iterable
from pathlib import Path

from rich.console import RenderableType

from analyzer.analysis.ranking.answers import answer_for
from analyzer.analysis.ranking.choices import has_no_choice
from analyzer.analysis.ranking.ranker import Ranker
from analyzer.analysis.ranking.warm_up import warm_up
from analyzer.analysis.sessions.match_session import OPPONENTS, MatchSession
from analyzer.analysis.sessions.saved_matches import MatchFile
from analyzer.bots.levels import LEVELS
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import name_of
from analyzer.common.language import Phrase
from analyzer.common.terms import capitalised
from analyzer.common.user_text import shell_word
from analyzer.features.play.keyboard import Command, Keyboard, choice_in, command_in, is_yes
from analyzer.features.play.score_sheets import deal_sheet, match_sheet
from analyzer.features.play.screens import HINTS, heading, prompt_for, turn_screen
from analyzer.game.record import Stage
from analyzer.output.card_text import coloured
from analyzer.output.coaching.tables import answer_blocks
from analyzer.output.provenance import game_text
from analyzer.output.tables import write_blocks

TITLE = Phrase("Ninety-Nine: {rules}", "ナインティナイン: {rules}")
WHO = Phrase(
    "{left} ({left_level}) sits on your left, and {right} ({right_level}) on your right.",
    "左隣は{left}（{left_level}）、右隣は{right}（{right_level}）です。",
)
SAVING = Phrase("Saved as you go in {path} (seed {seed}).", "自動で {path} に保存します（シード {seed}）。")
COMMANDS = Phrase(
    "Type cards like sa (♠A), h10, d6 or cq; or hint, undo, score, help or quit.",
    "カードは sa（♠A）、h10、d6、cq のように入力します。\n"
    "ほかに hint（ヒント）、undo（待った）、score（得点）、help、quit（終了）。",
)
HELP = Phrase(
    "Take exactly as many of the nine tricks as you bid. Cards run from A down to 6.\n"
    "Your three bid cards are not played; their suits count ♦ 0, ♠ 1, ♥ 2, ♣ 3.\n"
    "Follow suit if you can. The highest trump wins, or else the highest card of\n"
    "the suit led. A trick scores 1. An exact bid scores 30, or 20 if two players\n"
    "make theirs, or 10 if all three do.",
    "9トリックのうち、ビッドした数をちょうど取るゲームです。A が最強、6 が最弱です。\n"
    "ビッドカード3枚はプレイに使わず、♦ 0、♠ 1、♥ 2、♣ 3 の合計がビッドです。\n"
    "リードされたスートがあれば必ず出します。最も強い切り札が勝ち、切り札が\n"
    "なければ、リードされたスートの最も強いカードが勝ちます。1トリック1点。\n"
    "ビッド成功は、1人なら30点、2人なら20点ずつ、3人なら10点ずつです。",
)
PREMIUM_HELP = Phrase(
    "A declare (30) or a reveal (60) pays you if you make your bid, and each of\n"
    "the other two if you miss it.",
    "デクレア（30点）とリビール（60点）の点は、ビッドに成功すれば自分に、\n失敗すればほかの2人に入ります。",
)
TYPING_HELP = Phrase(
    "  sa, as, ♠A   a card; a rank or a suit alone will do if just one card fits\n"
    "  hint         the best choices, from what you can see\n"
    "  undo         take back your last choice in this deal\n"
    "  score        the score sheet\n"
    "  quit         save and leave",
    "  sa、as、♠A       カード（1枚に決まるなら、ランクかスートだけでも可）\n"
    "  hint（ヒント）   見えている情報から、よい手を表示\n"
    "  undo（待った）   このラウンドの直前の手を取り消す\n"
    "  score（得点）    得点表\n"
    "  quit（終了）     保存して終了",
)
NO_DIFFERENCE = Phrase(
    "There is nothing to choose: any card you may play comes to the same.",
    "出せるカードはどれを選んでも同じです。",
)
UNDONE = Phrase("Your last choice is taken back.", "直前の手を取り消しました。")
DEAL_IS_SCORED = Phrase("This deal is over and scored.", "このラウンドはもう終わっています。")
ASK_NEXT = Phrase("Press Enter for the next deal> ", "Enter で次のラウンドへ> ")
ASK_REVIEW = Phrase("Review your play now? (Y/n)> ", "あなたのプレイを検討しますか？（Y/n）> ")
TO_RESUME = Phrase(
    "The match is saved. To go on with it:\n  ninety-nine-sim play --resume {path}",
    "マッチを保存しました。続きを遊ぶには:\n  ninety-nine-sim play --resume {path}",
)
TO_REVIEW = Phrase(
    "For a review as a page with the cards drawn:\n  ninety-nine-sim review {path} --output {page}",
    "カードの絵つきのページで検討するには:\n  ninety-nine-sim review {path} --output {page}",
)


class TerminalMatch:
    def __init__(self, session: MatchSession, file: MatchFile) -> None:
        self.session, self.file, self.keyboard = session, file, Keyboard()

    def play(self) -> bool:
        """Until the match is over or the person leaves. Returns whether a review is wanted."""
        try:
            show(self._welcome())
            warm_up(self.session.terms.levels)
            while not self.session.is_over:
                self._play_deal()
        except (EOFError, KeyboardInterrupt) as leaving:
            self.file.save(self.session)
            show([TO_RESUME(path=_as_argument(self.file.path))])
            if isinstance(leaving, KeyboardInterrupt):
                raise
            return False
        return self._finish()

    def _welcome(self) -> list[RenderableType]:
        terms = self.session.terms
        left_level, right_level = (LEVELS[level].name() for level in terms.levels)
        return [
            heading(TITLE(rules=game_text(terms.rules.premiums, terms.rules.rules))),
            WHO(left=OPPONENTS[0](), right=OPPONENTS[1](), left_level=left_level, right_level=right_level),
            SAVING(path=name_of(self.file.path), seed=terms.seed),
            coloured(COMMANDS()),
        ]

    def _play_deal(self) -> None:
        session = self.session
        if session.view.stage is Stage.OVER:
            session.deal_next()
        while True:
            session.advance()
            self.file.save(session)
            if session.view.stage is Stage.OVER:
                break
            show(turn_screen(session.view, session.terms.rules, session.number, session.totals))
            self._take_turn()
            self.file.save(session)
        show(deal_sheet(session))
        if self.keyboard.is_live and not session.is_over:
            self._pause()

    def _take_turn(self) -> None:
        """Asks until the deal has moved on, or back."""
        view = self.session.view
        while True:
            line = self.keyboard.ask(prompt_for(view))
            try:
                match command_in(line):
                    case None:
                        return self.session.choose(choice_in(line, view))
                    case Command.UNDO:
                        self.session.undo()
                        return show([UNDONE()])
                    case Command.HINT:
                        show(self._hint())
                    case command:
                        self._obey(command)
            except BadInput as refusal:
                show([coloured(capitalised(str(refusal)))])

    def _pause(self) -> None:
        while command := command_in(self.keyboard.ask(ASK_NEXT())):
            self._obey(command)

    def _obey(self, command: Command) -> None:
        """The commands that may come at any time."""
        if command is Command.QUIT:
            raise EOFError
        if command is Command.SCORE:
            show([*match_sheet(self.session), ""])
        elif command is Command.HELP:
            premiums = [PREMIUM_HELP()] * self.session.terms.rules.premiums
            show(map(coloured, ["", HELP(), *premiums, "", TYPING_HELP(), ""]))
        else:
            show([DEAL_IS_SCORED()])

    def _hint(self) -> list[RenderableType]:
        view = self.session.view
        if has_no_choice(view):
            return [NO_DIFFERENCE()]
        return ["", *answer_blocks(answer_for(Ranker(), view), HINTS)]

    def _finish(self) -> bool:
        path, page = map(_as_argument, (self.file.path, self.file.path.with_suffix(".html")))
        show([*match_sheet(self.session), "", TO_REVIEW(path=path, page=page)])
        try:
            return is_yes(self.keyboard.ask(ASK_REVIEW()))
        except EOFError:
            return False


def show(blocks: Iterable[RenderableType]) -> None:
    write_blocks(sys.stdout, blocks)
    sys.stdout.flush()


def _as_argument(path: Path) -> str:
    name = name_of(path)
    return shell_word(f"./{name}" if name.startswith("-") else name)
