"""What the person types at the table: a command or a choice. A refusal is worded from the view alone."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from importlib import import_module

from analyzer.bots.base import playable
from analyzer.common.errors import BadInput
from analyzer.common.files.reading import read_lines
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, SUIT_NAMES
from analyzer.common.user_text import normalized, printable
from analyzer.game.auction import PASS
from analyzer.game.cards import Card, Cards, count
from analyzer.game.deal import still_held
from analyzer.game.names import card_codes, card_text, cards_text
from analyzer.game.notation.parsing import parse_bid_cards, parse_call, pick_card
from analyzer.game.notation.spelling import in_katakana
from analyzer.game.record import Record, Stage
from analyzer.output.card_text import fanned

LONGEST_ECHO = 60


class Command(Enum):
    """By its spellings. H and Q are none, being a suit and a rank."""

    HINT = ("hint", "ヒント")
    UNDO = ("undo", "u", "back", "待ッタ", "マッタ", "戻ル", "モドル", "戻ス", "モドス", "取リ消シ")
    SCORE = ("score", "scores", "得点", "スコア")
    HELP = ("help", "?", "rules", "ヘルプ", "ルール")
    QUIT = ("quit", "exit", "終了", "ヤメル", "中断")


YES = ("", "y", "yes", "ハイ")

LAY_CARDS = Phrase(
    "Type three of your cards, such as {example}. Their suits make the bid.",
    "手札から3枚を入力してください（例: {example}）。そのスートでビッドが決まります。",
)
TYPE_A_CARD = Phrase("Type a card, such as {example}.", "カードを入力してください（例: {example}）。")
NOT_YOURS = Phrase("You do not hold {cards}.", "{cards} は手札にありません。")
IS_LAID = Phrase(
    "{card} is one of your bid cards, which are not played.", "{card} はビッドカードなので、出せません。"
)
IS_GONE = Phrase("{card} has been played already.", "{card} はもう出ています。")
MUST_FOLLOW = Phrase(
    "You must follow suit. The lead was in {suit}, and you hold {cards}.",
    "{suit}がリードされています。{cards} があるので、フォローしてください。",
)
MUST_OUTRANK = Phrase(
    "A {standing} has been called, so you can only reveal or pass.",
    "すでに{standing}が出ているので、リビールかパスを選んでください。",
)


class Keyboard:
    """Lines from a person, or from a pipe in any encoding. Raises `EOFError` when there are no more."""

    def __init__(self) -> None:
        self.is_live = sys.stdin is not None and sys.stdin.isatty()
        self._piped: Iterator[str] = read_lines("-", interactive=True) if sys.stdin else iter(())
        if self.is_live and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):  # with it, arrow keys work and a wide character is rubbed out whole
                import_module("readline")

    def ask(self, prompt: str) -> str:
        try:
            return input(prompt) if self.is_live else self._next_piped(prompt)
        except (EOFError, KeyboardInterrupt):
            with suppress(OSError):  # the terminal may be gone
                print()
            raise

    def _next_piped(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        if (line := next(self._piped, None)) is None:
            raise EOFError
        print(printable(line.strip()[:LONGEST_ECHO]))
        return line.strip()


def command_in(line: str) -> Command | None:
    return next((command for command in Command if _word(line) in command.value), None)


def is_yes(line: str) -> bool:
    return _word(line) in YES


def choice_in(line: str, view: Record) -> int:
    """Legal bid cards, a legal call or a legal card, by the view's stage."""
    typed = normalized(line)
    if view.stage is Stage.BID:
        return _bid_cards(typed, view)
    return _call(typed, view) if view.stage is Stage.CALL else _card(typed, view)


def _bid_cards(typed: str, view: Record) -> Cards:
    hand = view.hands[view.turn]
    if not typed or typed.isdigit():
        raise BadInput(LAY_CARDS(example=" ".join(_typed_cards(hand)[::4])))
    laid = parse_bid_cards(typed, view.turn_up)
    if laid & ~hand:
        raise BadInput(NOT_YOURS(cards=cards_text(laid & ~hand)))
    return laid


def _call(typed: str, view: Record) -> int:
    call = parse_call(typed) if typed else PASS
    if call not in view.legal_choices():
        raise BadInput(MUST_OUTRANK(standing=CALL_NAMES[view.auction.premium]()))
    return call


def _card(typed: str, view: Record) -> Card:
    legal, table = playable(view.deal), view.deal.table
    if not typed:
        if count(legal) > 1:
            raise BadInput(TYPE_A_CARD(example=_typed_cards(legal)[0]))
        return view.legal_choices()[0]
    card = pick_card(typed, legal, view.turn_up)
    if legal >> card & 1:
        return card
    if still_held(view.deal, view.turn) >> card & 1:
        raise BadInput(MUST_FOLLOW(suit=SUIT_NAMES[table.trick.led](), cards=fanned(legal)))
    refusal = (
        IS_LAID if view.laid[view.turn] >> card & 1 else IS_GONE if table.played >> card & 1 else NOT_YOURS
    )
    raise BadInput(refusal(card=card_text(card), cards=card_text(card)))


def _typed_cards(cards: Cards) -> list[str]:
    return [code.lower().replace("t", "10") for code in card_codes(cards)]


def _word(line: str) -> str:
    return in_katakana(normalized(line)).lower()
