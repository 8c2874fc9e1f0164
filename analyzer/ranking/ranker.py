"""The one ranking behind advice, hints, reviews and problems.

The random numbers depend only on the seed and on what the seat can see. So one question has one answer,
whichever command asks it and on however many cores.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace

import numpy as np

from analyzer.bots.base import Bot
from analyzer.bots.levels import LEVELS
from analyzer.bots.lineup import Lineup
from analyzer.bots.names import LEVEL_BOTS, names_strangers, parse_bot_name
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for, make_bot
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.chunks import Progress
from analyzer.common.user_text import normalized_word
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.ranking.bids import CONTENDERS, BidTrials
from analyzer.ranking.candidates import Ranking, ranked
from analyzer.ranking.choices import Bid, canonical_bid, canonical_choice, has_no_choice
from analyzer.ranking.outcomes import outcomes_of, with_bid_cards
from analyzer.ranking.positions import try_position
from analyzer.ranking.proofs import is_playing_reveal, solve_reveal
from analyzer.ranking.shrinkage import baseline_choice, shrinkages
from analyzer.ranking.strangers import Strangers, StrangersLineup
from analyzer.ranking.win_chance import Utility

DEFAULT_SAMPLES, MOST_SAMPLES = 3000, 1_000_000
POSITION_SAMPLES = (
    1500  # fewer than for a bid, since each must be found among many that fit the play less well
)
REVEAL_SAMPLES = 800  # few cards are hidden, and the time goes to the solver instead
FORCED_SAMPLES = 300  # where there is nothing to choose, and the figures only describe the position
NEARLY_LOST = 0.1  # the chance of winning the match
# A search at every move of every sample is slow, so both numbers are cut unless the user gives them.
SLOW_SAMPLES, SEARCH_SAMPLES = 200, 20


@dataclass(frozen=True)
class Ranker:
    """Ranks a seat's choices by playing each one out. `Ranker()` has every command's default settings.

    Several threads may use one ranker at once.
    """

    bot: Bot = field(default_factory=lambda: make_bot(DEFAULT_BOT))  # plays the seat's later turns
    opponents: Bot = field(default_factory=Strangers)
    samples: int | None = None
    seed: int = 0
    jobs: int | None = None
    is_brief: bool = False  # only the first few bids will be listed, so a hopeless reveal needs no price

    @property
    def weights(self) -> str | None:
        """The hash of the weights that the bots use, if they use any."""
        return self.lineup(0).weights

    @property
    def is_quick(self) -> bool:
        """Whether compiled code can run all the bots."""
        return self.lineup(0).is_compiled

    @property
    def assumes_strangers(self) -> bool:
        return isinstance(self.opponents, Strangers)

    @property
    def opponents_level(self) -> str | None:
        """The key in `LEVELS` of the opponents, if they are one of the levels. Any `search` is an expert."""
        name = self.opponents.name
        if name.partition(":")[0] == "search":
            return "expert"
        return next((key for key, level in LEVELS.items() if level.bot == name), None)

    @property
    def sample_count(self) -> int:
        """The samples for a bid, which is the most that any decision gets."""
        return self.samples or (DEFAULT_SAMPLES if self.is_quick else SLOW_SAMPLES)

    def samples_for(self, view: Record) -> int:
        """Return the number of samples for one decision. A number that the user gave holds for all."""
        if self.samples:
            return self.samples
        if has_no_choice(view):
            usual = FORCED_SAMPLES
        elif self._has_the_bids_deals(view):
            usual = DEFAULT_SAMPLES
        else:
            usual = REVEAL_SAMPLES if is_playing_reveal(view) else POSITION_SAMPLES
        return min(usual, self.sample_count)

    def rank(
        self,
        view: Record,
        *,
        own: Sequence[Bid] = (),
        top: int | None = None,
        utility: Utility | None = None,
        progress: Progress | None = None,
    ) -> Ranking:
        """Rank the choices of the seat whose turn it is, using only what that seat can see.

        Every legal call or card is ranked. Of the bids, only the most promising are: at least `top` of them,
        and those in `own`. The order is by margin, or by `utility` if one is given.
        """
        view = view.seen_by(view.turn)
        seat, samples, lineup = view.turn, self.samples_for(view), self.lineup(view.turn)
        trials = BidTrials(view.bid_view(seat), lineup, self.seed, view.force, self.jobs)
        if view.stage is Stage.BID:
            is_brief = self.is_brief and samples >= DEFAULT_SAMPLES  # with fewer, a pilot saves little
            finalists, shrunk_by = trials.finalists(
                samples, own, top or CONTENDERS, utility, progress, is_brief
            )
            return ranked(view, finalists, np.ones(samples), samples, utility, shrunk_by=shrunk_by)
        choices = list(dict.fromkeys(canonical_choice(view, choice) for choice in view.legal_choices()))
        if self._has_the_bids_deals(view) and (
            ranking := _calls_after_passes(view, choices, trials, samples, utility, progress)
        ):
            return ranking
        tried = try_position(
            view, lineup, samples, self.seed, choices=choices, jobs=self.jobs, progress=progress
        )
        forced = solve_reveal(view, tried, lineup if self.assumes_strangers else None)
        played_out = dict(zip(choices, outcomes_of(tried.deals), strict=True))
        weights = tried.weights.astype(np.float64)
        baseline = baseline_choice(view, tried.deals[0]) if self.assumes_strangers else None
        shrunk_by = shrinkages(played_out, weights, seat, baseline)
        ranking = ranked(view, played_out, weights, samples, utility, forced, shrunk_by)
        return replace(ranking, stand_ins=tuple(dict.fromkeys(tried.stand_ins.values())))

    def rank_bids(self, view: Record, bids: Sequence[Bid]) -> Ranking:
        """Rank only these canonical bids, with the figures that `rank` would give them."""
        seat, samples = view.turn, self.samples_for(view)
        trials = BidTrials(view.bid_view(seat), self.lineup(seat), self.seed, view.force, self.jobs)
        played_out, shrunk_by = trials.final(bids, samples)
        return ranked(view, played_out, np.ones(samples), samples, shrunk_by=shrunk_by)

    def rank_for_match(
        self, by_margin: Ranking, utility: Utility, own: Sequence[Bid] = (), top: int | None = None
    ) -> Ranking:
        """Rank the same decision for the match. The best choice stays unless it clearly wins less often.

        The deals already played are weighed again. The search for bids is run again with this utility only
        if that changes the best bid, or if the match is so nearly lost that a long shot may be best.
        """
        view, by_score, usual = by_margin.view, by_margin.reranked(utility), by_margin.best.choice
        is_nearly_lost = by_score.best.win is not None and by_score.best.win.value < NEARLY_LOST
        if view.stage is not Stage.BID or (by_score.best.choice == usual and not is_nearly_lost):
            return by_score
        same_cards = [each.choice for each in by_margin.candidates if each.choice.laid == usual.laid]
        again = self.rank(view, own=[*own, *same_cards, by_score.best.choice], top=top, utility=utility)
        return again if again.candidate(usual).trails else by_score

    def against_default_bot(self) -> "Ranker":
        """Return a ranker with `learned` as the opponents, and in the player's seat if its bot is slow."""
        default = make_bot(DEFAULT_BOT)
        return replace(self, bot=self.bot if self.bot.policy else default, opponents=default)

    def lineup(self, own_seat: int) -> Lineup:
        """Return the table, with the player's bot in this seat."""
        bots = tuple(self.bot if seat == own_seat else self.opponents for seat in range(SEATS))
        return StrangersLineup(bots) if self.assumes_strangers else Lineup(bots)

    def _has_the_bids_deals(self, view: Record) -> bool:
        """Return whether the decision is the bid, or a call that the advice on the bid has already priced.

        Strangers' passes count too, since reading them softly would give that call a second price.
        """
        return view.stage is not Stage.PLAY and not (
            any(view.calls) if self.assumes_strangers else view.calls
        )


@contextmanager
def open_ranker(
    bot: BotLike | None = None,
    opponents: BotLike | None = None,
    *,
    samples: object = None,
    seed: object = 0,
    jobs: object = None,
    is_brief: bool = False,
) -> Iterator[Ranker]:
    """Make a ranker from a user's settings, and close its bots afterwards.

    A bot is a function, a bot's name or a level's name. By default `learned` plays against strangers, and
    a `bot` that is given plays against its like. Raises `BadInput` for a setting that cannot be used.
    """
    with ExitStack() as stack:
        others: Bot | None = None
        if names_strangers(opponents) or (bot is None and opponents is None):
            others = Strangers()  # first, since it loads the player's weights along with its own
        player = stack.enter_context(make_bot(DEFAULT_BOT if bot is None else _affordable(bot)))
        if others is None:
            others = player if opponents is None else stack.enter_context(make_bot(_affordable(opponents)))
        yield Ranker(
            player,
            others,
            samples=None if samples is None else checked_count(samples, "samples", most=MOST_SAMPLES),
            seed=checked_seed(seed),
            jobs=jobs_for(jobs, bot, opponents),
            is_brief=is_brief,
        )


def _calls_after_passes(
    view: Record,
    calls: Sequence[int],
    trials: BidTrials,
    samples: int,
    utility: Utility | None,
    progress: Progress | None,
) -> Ranking | None:
    """Rank the calls in those of the bid's deals in which the earlier seats pass, if there are any."""
    seat, hand, laid = view.turn, view.hands[view.turn], view.laid[view.turn]
    bids = [canonical_bid(hand, Bid(laid, call)) for call in calls]
    final = trials.final(bids, samples, progress)
    outcomes = with_bid_cards(np.array(list(final.played_out.values())), seat, hand, laid)
    have_passes = ~outcomes["calls"][0, :, : len(view.calls)].any(axis=1)
    if not (kept := int(have_passes.sum())):
        return None
    played_out = dict(zip(calls, outcomes[:, have_passes], strict=True))
    # These deals bear all of the shrinkage, so that a declare gains over a pass what it did at the bid.
    shrunk_by = {bid.call: final.shrunk_by[bid] * samples / kept for bid in bids}
    return ranked(view, played_out, np.ones(kept), kept, utility, shrunk_by=shrunk_by)


def _affordable(bot: BotLike) -> BotLike:
    """Give the expert few samples, unless the user chose how many."""
    if not isinstance(bot, str) or (name := parse_bot_name(bot)).kind != "search":
        return bot
    is_level = normalized_word(bot) in LEVEL_BOTS
    return str(name._replace(settings={"samples": str(SEARCH_SAMPLES)} | ({} if is_level else name.settings)))
