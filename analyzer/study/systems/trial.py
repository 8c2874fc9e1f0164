"""The paired trial of systems: the same deals are played by a system, and again by a variant of it."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.base import Bot
from analyzer.bots.lineup import Lineup
from analyzer.bots.registry import system_bot
from analyzer.bots.systems.tables import tables_of
from analyzer.conditions.quantities import SPARE
from analyzer.conditions.system import Kind, Line, Rule, System
from analyzer.engine.system_decisions import mark_deciding
from analyzer.game.batch import Batch, twice_margins
from analyzer.game.seats import SEATS
from analyzer.study.trials.rotations import playings_of, rotations


def lineups_of(system: System, opponents: Bot) -> list[Lineup]:
    """Return three lineups, with the system in seat 1, 2 and 3."""
    return rotations(system_bot("system", system), opponents)


def own_margins(playings: Batch) -> NDArray[np.int64]:
    """Return twice the system's margins. Here and below, arrays are by the system's seat and by deal."""
    return np.array([twice_margins(batch)[:, seat] for seat, batch in enumerate(playings)])


def own_values(values: NDArray[Any]) -> NDArray[Any]:
    """Take the system's own values, from those by its seat, by deal and by seat."""
    return values.diagonal(axis1=0, axis2=2).T


def _bidding_rules(system: System) -> list[Rule]:
    return [rule for _, _, rule in system.lines if rule.kind is not Kind.CARD and rule.adds_to is not SPARE]


class Trial:
    """Some deals, each played with a system in each seat against two of another bot."""

    def __init__(self, system: System, opponents: Bot, dealt: Batch) -> None:
        self.system, self.opponents, self._dealt = system, opponents, dealt
        self.playings = playings_of(lineups_of(system, opponents), dealt)

    def used(self) -> dict[Line, NDArray[np.bool_]]:
        """Return the hands in which each line decided something. A count does so through other rules."""
        tables, deciding = tables_of(self.system), np.zeros(self.playings.shape, np.int64)
        for seat, batch in enumerate(self.playings):
            mark_deciding(tables, batch, seat, deciding[seat])
        lines, used = self.system.lines, {}
        for line in lines:
            rules = sum(
                1 << place
                for place, other in enumerate(lines)
                if other is line or any(term.quantity is line.rule.adds_to for term in other.rule.terms)
            )
            used[line] = deciding & rules != 0
        return used

    def played_without(self, lines: Sequence[Line], used: NDArray[np.bool_]) -> Batch:
        """Return the playings without these lines, given the hands in which any of them is `used`."""
        # Without a count, other rules may come to apply. Any other line matters only where it is used.
        replayed = used | any(line.rule.adds_to for line in lines)
        return self.played_by(reduce(System.without, lines, self.system), replayed)

    def played_by(self, variant: System, hands: Any = True) -> Batch:
        """Return the playings with `variant` in the system's place. Only the given hands are played again."""
        playings, chosen = self.playings.copy(), np.broadcast_to(hands, self.playings.shape)
        for seat, lineup in enumerate(lineups_of(variant, self.opponents)):
            again = playings[seat][chosen[seat]]
            if _bidding_rules(variant) != _bidding_rules(self.system):
                laid, again = again["laid"], self._dealt[chosen[seat]]
                again["laid"] = np.where(np.arange(SEATS) == seat, 0, laid)  # the others lay as before
                lineup.bid(again)
            lineup.play(again)
            playings[seat][chosen[seat]] = again
        return playings
