"""The terminal's side of a match. Every move is saved before anything else happens."""

from contextlib import suppress

from rich.console import RenderableType

from analyzer.bots.levels import LEVELS, level_named
from analyzer.cli.screens import play_messages as wording
from analyzer.cli.screens.deal_review import deal_blocks
from analyzer.cli.screens.position import (
    CANDIDATES_SHOWN,
    heading,
    position_screen,
    prompt_for,
    verdict_screen,
)
from analyzer.cli.screens.ranking import answer_blocks
from analyzer.cli.screens.score_sheets import deal_sheet, match_sheet
from analyzer.cli.terminal.keyboard import (
    Keyboard,
    TypedCommand,
    as_argument,
    command_in,
    is_yes,
    show,
    show_refusal,
)
from analyzer.cli.terminal.text import coloured, paragraph
from analyzer.coach.play.match_files import MatchFile
from analyzer.coach.play.match_session import MatchSession, check_turn
from analyzer.coach.play.match_state import OPPONENT_NAMES, PERSON, MatchState
from analyzer.coach.play.moves import parse_move
from analyzer.coach.play.play_on import AT_BID, parse_decision, practice_deal
from analyzer.coach.play.tutor import hint_for, warning_for
from analyzer.coach.play.wording import deal_name, warning_text
from analyzer.coach.review.deal_reviews import review_seat_deal
from analyzer.coach.review.seat_deals import SeatDeal
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import name_of
from analyzer.common.language import _
from analyzer.common.user_text import quoted
from analyzer.game.rules_writing import rules_text, stakes_of
from analyzer.ranking.choices import has_no_choice
from analyzer.ranking.grading import Grade, Verdict
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.warm_up import warm_up
from analyzer.ranking.wording import assumption


class Quit(Exception):
    """The person typed `quit`."""


class TerminalMatch:
    """`tutor` is the mildest grade that the tutor warns of, or None to start without the tutor."""

    def __init__(self, file: MatchFile, tutor: Grade | None = None) -> None:
        self._file, self._keyboard, self._ranker = file, Keyboard(), Ranker()
        self._has_tutor, self._warn_at = tutor is not None, tutor or Grade.BLUNDER
        self._warnings: dict[int, Verdict] = {}  # by move, at the present turn

    def play(self, remark: str = "") -> bool:
        """Play until the match is over or the person leaves, and return whether a review is wanted.

        The remark is added to the welcome.
        """
        session = self._file.session
        try:
            show([*self._welcome(), *map(paragraph, filter(None, [remark]))])
            warm_up(LEVELS.keys() & {opponent.level for opponent in session.state.settings.opponents})
            while not session.state.is_over:
                if session.state.is_deal_over:
                    session.deal_next()
                self._play_deal(session)
                if self._keyboard.is_live and not session.state.is_over:
                    self._pause(session)
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            self._file.save()
            show([wording.TO_RESUME(path=as_argument(self._file.path))])
            if isinstance(leaving, KeyboardInterrupt):
                raise
            return False
        return self._finish(session.state)

    def _welcome(self) -> list[RenderableType]:
        settings = self._file.session.state.settings
        left, right = (name() for name in OPPONENT_NAMES)
        left_level, right_level = (level_named(opponent.level).name() for opponent in settings.opponents)
        return [
            heading(_("Ninety-Nine: {rules}", rules=rules_text(settings.rules))),
            paragraph(wording.WHO(left=left, right=right, left_level=left_level, right_level=right_level)),
            _("Saved as you go in {path} (seed {seed}).", path=name_of(self._file.path), seed=settings.seed),
            coloured(wording.COMMANDS()),
        ]

    def _play_deal(self, session: MatchSession) -> None:
        while True:
            session.advance()
            self._file.save()
            if (state := session.state).is_deal_over:
                break
            show(position_screen(state.view, deal_name(state), state.score.totals if state.score else None))
            self._take_turn(session)
            self._file.save()
        show(deal_sheet(state))

    def _take_turn(self, session: MatchSession) -> None:
        """Ask until the deal has moved on or back, or the position needs showing again."""
        view, self._warnings = session.state.view, {}
        while True:
            line = self._keyboard.ask(prompt_for(view))
            command, argument = command_in(line)
            try:
                if command is None:
                    if self._lets_stand(session.state, move := parse_move(line, view)):
                        return session.choose(move)
                else:
                    self._obey(session, command, argument)
                    if command in (TypedCommand.UNDO, TypedCommand.REVIEW, TypedCommand.RETRY):
                        return None
            except BadInput as refusal:
                show_refusal(refusal)

    def _lets_stand(self, state: MatchState, move: int) -> bool:
        """Return False if the tutor has a warning, which it gives once for each move."""
        if not self._has_tutor or move in self._warnings:
            return True
        if verdict := warning_for(state, move, self._ranker, self._warn_at):
            self._warnings[move] = verdict
            show(
                [
                    paragraph(warning_text(verdict, move), "bold"),
                    paragraph(
                        _("Choose again, type hint to see why, or repeat your choice to let it stand.")
                    ),
                ]
            )
        return verdict is None

    def _pause(self, session: MatchSession) -> None:
        while not is_yes(line := self._keyboard.ask(_("Press Enter for the next deal, or type review> "))):
            command, argument = command_in(line)
            try:
                if command is None:
                    raise BadInput(_("{text} is not a command. Type help for the list.", text=quoted(line)))
                self._obey(session, command, argument)
            except BadInput as refusal:
                show_refusal(refusal)

    def _obey(self, session: MatchSession, command: TypedCommand, argument: str) -> None:
        match command:
            case TypedCommand.QUIT:
                raise Quit
            case TypedCommand.UNDO:
                session.undo()
                show([_("Your last choice is taken back.")])
            case TypedCommand.HINT:
                show(self._hint(session.state))
            case TypedCommand.TUTOR:
                self._has_tutor = not self._has_tutor
                show([(wording.TUTOR_ON if self._has_tutor else wording.TUTOR_OFF)()])
            case TypedCommand.REVIEW:
                review = review_seat_deal(self._ranker, self._last_finished())
                show(["", *deal_blocks(review), paragraph(assumption(self._ranker))])
                show(
                    [
                        paragraph(
                            _("To play this deal again, type retry and a trick's number, or bid or call.")
                        )
                    ]
                )
            case TypedCommand.RETRY:
                if session is not self._file.session:
                    raise BadInput(_("Finish this practice deal first, or type quit."))
                self._retry(parse_decision(argument) if argument else AT_BID)
            case TypedCommand.SCORE:
                show([*match_sheet(self._file.session.state), ""])
            case TypedCommand.HELP:
                rules = session.state.settings.rules
                stakes = stakes_of(rules.scoring)
                premiums = [wording.PREMIUM_HELP(**stakes)] if rules.premiums else []
                show(map(coloured, ["", wording.HELP(**stakes), *premiums, "", wording.TYPING_HELP(), ""]))
            case TypedCommand.SKIP:
                raise BadInput(_("A turn cannot be skipped."))

    def _hint(self, state: MatchState) -> list[RenderableType]:
        """After a warning, the hint is about the move that was warned of."""
        check_turn(state)
        if has_no_choice(state.view):
            return [_("There is nothing to choose: any card you may play comes to the same.")]
        if self._warnings:
            return ["", *verdict_screen(list(self._warnings.values())[-1], self._ranker), ""]
        return ["", *answer_blocks(hint_for(state, self._ranker), CANDIDATES_SHOWN), ""]

    def _retry(self, decision: int) -> None:
        deal, settings = self._last_finished(), self._file.session.state.settings
        practice = practice_deal(
            deal.record, deal.seat, decision, settings.opponents, settings.seed, settings.name
        )
        show([paragraph(wording.RETRYING(number=deal.number))])
        with suppress(Quit):
            self._play_deal(MatchSession(practice))
        show(["", _("Back to the match.")])

    def _last_finished(self) -> SeatDeal:
        state = self._file.session.state
        if (number := state.finished_count - 1) < 0:
            raise BadInput(_("No deal is finished yet."))
        seat = state.settings.seat_of(PERSON, number)
        return SeatDeal(state.named_deal(number), seat, number + 1, state.score_before(number))

    def _finish(self, state: MatchState) -> bool:
        path, page = map(as_argument, (self._file.path, self._file.path.with_suffix(".html")))
        if not state.settings.is_practice:
            show(match_sheet(state))
        show(
            [
                "",
                wording.TO_REVIEW(path=path, page=page),
                _("To drill your mistakes:\n  ninety-nine-sim quiz {path}", path=path),
                wording.TO_PLAY_ON(path=path),
            ]
        )
        try:
            line = self._keyboard.ask(_("Review your play now? (Y/n)> "))
        except EOFError:
            return False
        return is_yes(line) or command_in(line)[0] is TypedCommand.REVIEW
