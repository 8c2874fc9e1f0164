"""One of our bots behind the engine protocol, which reads a view on each line and answers on one line."""

import json
from collections.abc import Iterator
from typing import IO, Any

from analyzer.bots.base import Bot
from analyzer.bots.outside.protocol import LONGEST_LINE, answer_to_json
from analyzer.common.errors import BadInput
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import decode_line
from analyzer.common.language import Phrase, _
from analyzer.engine.rng import draw
from analyzer.game.auction import ANY_CALL, PASS, intended_call
from analyzer.game.record import Record, Stage
from analyzer.game.record_json import joker_named, view_from_json
from analyzer.game.rules import CLASSIC_RULES, Rules

NOT_ITS_TURN = Phrase("this is seat {seat}'s view, but it is seat {turn}'s turn")


def serve(bot: Bot, seed: int, views: IO[bytes], answers: IO[str], rules: Rules = CLASSIC_RULES) -> None:
    """Answer every line until the input ends. A bad line is answered with an error.

    `rules` fill in what a view does not say of its own.
    """
    rng_key = draw(seed, 0)
    for line in _lines(views):
        try:
            answer = _answer(bot, rng_key, line, rules)
        except BadInput as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


def _lines(source: IO[bytes]) -> Iterator[bytes]:
    """Yield each line. One that is too long is cut to just over the limit."""
    while line := source.readline(LONGEST_LINE + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = source.readline(LONGEST_LINE)


def _answer(bot: Bot, rng_key: int, line: bytes, rules: Rules) -> dict[str, Any]:
    fields = parse_json(_text(line))
    view = view_from_json(fields, rules)
    if view.stage is Stage.OVER:
        raise BadInput(_("the deal is over, so there is no choice to make"))
    if view.seat is not None and view.seat != view.turn:
        raise BadInput(NOT_ITS_TURN(seat=view.seat + 1, turn=view.turn + 1))
    return answer_to_json(view.stage, _choice(bot, rng_key, view), joker_named(fields, view))


def _text(line: bytes) -> str:
    if len(line) > LONGEST_LINE:
        raise BadInput(_("the line is longer than the limit of {limit:,} bytes", limit=LONGEST_LINE))
    if not line.strip():
        raise BadInput(_("the line is empty: send one view a line"))
    try:
        return decode_line(line.rstrip())
    except BadInput:
        raise BadInput(_("the line is not text in UTF-8")) from None


def _choice(bot: Bot, rng_key: int, view: Record) -> int:
    """Ask the bot. If the view imposes the calls, the bot lays for its imposed call and makes it."""
    if view.force is None or view.stage is Stage.PLAY:
        return bot.choose(view, rng_key)
    intent = view.force.call if view.force.seat == view.seat else PASS
    if view.stage is Stage.CALL and (call := intended_call(view.auction, intent)) != ANY_CALL:
        return call
    return bot.choose(view, rng_key, intent)
