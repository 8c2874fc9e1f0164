"""Reasons as sentences. Each sentence is chosen by a figure of `reasons.py`, and quotes it."""

from collections.abc import Iterator

from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance, signed, with_error
from analyzer.common.statistics import Proved
from analyzer.common.terms import CALL_NAMES, comma_separated
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY
from analyzer.game.wording import player_name
from analyzer.ranking import wording
from analyzer.ranking.answers import Answer
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Choice, has_no_choice
from analyzer.ranking.examples import Example, Point
from analyzer.ranking.grading import Grade, Verdict
from analyzer.ranking.plan_wording import (
    defence_text,
    joined_sentences,
    label_lines,
    plan_lines,
    purpose_text,
)
from analyzer.ranking.reasons import Comparison, Lesson, Reasons
from analyzer.ranking.wording import choice_name

LIKELY = 0.7  # the likeliest bids are listed until their chances add up to this
MOST_BIDS_LISTED = 3
MAKEABLE = 1 / 3  # a hand has a makeable bid if some candidate makes it this often
SMALLEST_PART = 0.05  # a smaller part of a cost would be printed as 0.0

LESSONS = {
    Lesson.UNWANTED_TRICK: Phrase(
        "{worse} wins a trick you can't afford: you end over your bid {rate} of the time, against {other} "
        "with {better}."
    ),
    Lesson.TOO_MANY_TRICKS: Phrase(
        "{worse} leaves you with too many tricks: "
        "you end over your bid {rate} of the time, against {other} with {better}."
    ),
    Lesson.MISSING_TRICK: Phrase(
        "{worse} gives up a trick you need: you end under your bid {rate} of the time, against {other} "
        "with {better}."
    ),
    Lesson.TOO_FEW_TRICKS: Phrase(
        "{worse} leaves you short of tricks: you end under your bid {rate} of the time, against {other} "
        "with {better}."
    ),
    Lesson.FORCED_OVER: Phrase(
        "{worse} shows the defenders what you need, and they force tricks on you: "
        "you end over your bid {rate} of the time, against {other} with {better}."
    ),
    Lesson.HELD_UNDER: Phrase(
        "{worse} shows the defenders what you need, and they take tricks from you: "
        "you end under your bid {rate} of the time, against {other} with {better}."
    ),
    Lesson.CALL_TOO_HIGH: Phrase(
        "{worse} risks too much: you make your bid {rate} of the time, against {other} with {better}, and "
        "a missed premium pays both opponents."
    ),
    Lesson.CALL_TOO_LOW: Phrase(
        "{worse} gives up premium points: with {better} you make your bid {other} of the time, which is "
        "worth the risk."
    ),
    Lesson.HOLDER_MAKES: Phrase(
        "{worse} lets an opponent win a premium: that happens {rate} of the time, against {other} with "
        "{better}."
    ),
    Lesson.HOLDER_SPARED: Phrase(
        "{worse} saves an opponent from missing a premium: "
        "you collect on one {rate} of the time, against {other} with {better}."
    ),
    Lesson.OPPONENT_MAKES: Phrase(
        "{worse} helps {opponent}, whose bid is then made {rate} of the time, against {other} with {better}."
    ),
    Lesson.FEWER_TRICKS: Phrase(
        "{worse} takes fewer tricks, each of which scores: {rate} on average, against {other} with {better}."
    ),
}
RARELY_MADE = Phrase(
    "{worse} risks too much: you make your bid {rate} of the time, and a missed premium pays both opponents."
)
NO_RISK = Phrase("{worse} gives up premium points for nothing: with {better} your bid is certain.")
LETS_HOME = Phrase(
    "{worse} lets the {holder} home: {opponent} makes the {call} {rate} of the time, against {other} with "
    "{better}."
)
HOLDERS = {DECLARE: Phrase("declarer"), REVEAL: Phrase("revealer")}
WINS_LESS = Phrase("{worse} wins the match {rate} of the time, against {other} with {better}.")
MARGIN_SPENT = Phrase("At this score, {better} is worth the {margin:.1f} of margin that it gives up.")
PART_NAMES = {
    "own_bid": Phrase("{value} from your bid"),
    "opponents_bids": Phrase("{value} from the opponents' bids"),
    "premium": Phrase("{value} from the premium"),
    "tricks": Phrase("{value} from tricks"),
}

POINTS = {
    Point.MAKES: Phrase(
        "In {rate} of the deals you make your bid with {better} and miss it with {worse}. "
        "It is the other way round in {other}."
    ),
    Point.BEATS: Phrase(
        "In {rate} of the deals {better} beats {opponent} and {worse} does not. "
        "It is the other way round in {other}."
    ),
    Point.SCORES: Phrase(
        "In {rate} of the deals {better} does better than {worse}. It is the other way round in {other}."
    ),
}
GAINS_MORE = Phrase(
    "In {rate} of the deals {better} does better than {worse}. "
    "It is the other way round in {other}, but by less."
)

FIRST_LEAD = Phrase("Lead {card} first.")
IF_ALL_PASS = Phrase("If the others pass, lead {card} first.")
HIDDEN_BID = Phrase("From the play so far, {opponent} most likely bid {bids}.")
NO_MAKEABLE_BID = Phrase(
    "This hand has no makeable bid: the likeliest is made {made} of the time. Play to spoil the others' bids."
)

IS_CERTAIN = Phrase("With {cards} your bid is certain: you can make it however the cards lie and are played.")
GIVEN_UP = Phrase("The figures assume that you later give it up, to spoil the others' bids.")
IS_SAFER = Phrase(
    "The samples cannot tell {card} from {best}, but {best} is safe in more of the ways that the cards "
    "can lie."
)
IS_REFUTED = Phrase(
    "With all cards open, the reveal can be forced after {card} in {rate} of the layouts tried, against "
    "{other} after {best}."
)

MADE_LESS_UNSHOWN = Phrase(
    "Showing your bid does not make it easier. A pass makes it less often here because the bot that plays on "
    "for you takes less care of a bid with no premium at stake."
)
MAY_PAY = Phrase("If you play the cards better than the advanced bot, this call may still pay.")
KEPT_WITH = Phrase("After laying {cards}:")


def answer_plan(answer: Answer) -> list[str]:
    """Say how to play the hand after the best choice."""
    lead = [_first_lead(answer.first_lead)] if answer.first_lead else []
    return list(map(wording.sentence, [*_plan(answer.ranking, answer.reasons), *lead]))


def answer_reasons(answer: Answer) -> list[str]:
    """Say why the best choice is better than another."""
    ranking, comparison = answer.ranking, answer.reasons.comparison
    lessons = list(comparison_lines(ranking.view, comparison)) if comparison else []
    lessons += [MADE_LESS_UNSHOWN()] * answer.reasons.is_made_less_unshown
    return list(map(wording.sentence, [*_proofs(ranking, answer.best), *lessons]))


def answer_sentences(answer: Answer) -> list[str]:
    """Return all that explains the best choice."""
    return [*answer_plan(answer), *answer_reasons(answer), *detail_lines(answer.view, answer.reasons)]


def verdict_sentences(verdict: Verdict) -> list[str]:
    """Return all that explains a graded choice."""
    return [*verdict_reasons(verdict), *verdict_details(verdict)]


def verdict_details(verdict: Verdict) -> list[str]:
    if verdict.grade is Grade.FORCED:
        return []
    return list(detail_lines(verdict.view, verdict.reasons, verdict.played.choice))


def detail_lines(view: Record, reasons: Reasons, played: Choice = None) -> Iterator[str]:
    """Yield what is shown only on request."""
    if reasons.comparison:
        yield from split_lines(reasons.comparison)
    if reasons.labels:
        yield from _after_laying(view, played, list(label_lines(reasons.labels)))
    for seat, chances in (reasons.hidden_bids or {}).items():
        yield HIDDEN_BID(opponent=player_name(view, seat), bids=_likely_bids(chances))


def verdict_reasons(verdict: Verdict) -> list[str]:
    """Explain a graded choice. The first sentence is the one to show if there is room for only one."""
    view, played, ranking = verdict.view, verdict.played, verdict.ranking
    proofs = list(_proofs(ranking, played))
    sentences = []
    if verdict.grade is Grade.FORCED:
        sentences.append(_("There was no real choice."))
    elif played.is_outranked and not played.trails:
        sentences, proofs = proofs, []
    elif ranking.is_thin and played.is_close:
        sentences.append(wording.thin_text(ranking))
    elif verdict.for_margin and played.is_close and played.margin.value < verdict.for_margin.margin.value:
        sentences.append(_("This gives up margin, but the match score justifies it."))
    elif verdict.grade is Grade.GOOD and played.is_close:
        gap = (
            _("{value} percentage points", value=wording.in_percent(played.gap))
            if played.win
            else with_error(played.gap)
        )
        names = {"played": choice_name(view, played.choice), "best": choice_name(view, verdict.best.choice)}
        sentences.append(
            _("{played} is too close to {best} to tell apart: the gap is {gap}.", **names, gap=gap)
        )
        sentences += [wording.WIDER_BAR()] * wording.needs_wider_bar(played)
    elif all(each.is_close for each in ranking.candidates):
        sentences.append(_("No choice is clearly worse than this one."))
    plan, comparison = list(_plan(ranking, verdict.reasons)), verdict.reasons.comparison
    lessons = list(comparison_lines(view, comparison)) if comparison else []
    if verdict.reasons.planned == played.choice:
        sentences += [*plan, *lessons, *proofs]
    else:
        sentences += [*lessons, *_after_laying(view, verdict.reasons.planned, plan), *proofs]
    sentences += [MADE_LESS_UNSHOWN()] * verdict.reasons.is_made_less_unshown
    if ranking.is_thin and verdict.is_clearly_behind:
        sentences.append(wording.thin_text(ranking))
    sentences += [
        _("It is not marked down, because the advice on the bid could not tell this call from the best.")
    ] * verdict.was_planned
    is_too_bold = view.stage is Stage.CALL and played.choice > verdict.best.choice
    if is_too_bold and verdict.grade in (Grade.INACCURACY, Grade.MISTAKE):
        sentences.append(MAY_PAY())
    if verdict.for_margin:
        sentences += [wording.score_change(ranking, verdict.for_margin), wording.PLAY_FOR_MARGIN()]
    return list(map(wording.sentence, sentences))


def comparison_lines(view: Record, comparison: Comparison) -> Iterator[str]:
    """Say what is wrong with the worse choice."""
    worse, better = comparison[:2]
    names = compared_names(view, comparison)
    cost = better.margin.value - worse.margin.value
    if worse.win and better.win:
        yield wording.sentence(
            WINS_LESS(**names, rate=chance(worse.win.value, 1), other=chance(better.win.value, 1))
        )
        if cost <= 0 or not worse.cost.is_clear:  # the margin does not explain the difference
            if -cost >= SMALLEST_PART:
                yield wording.sentence(MARGIN_SPENT(**names, margin=-cost))
            return
    yield wording.sentence(_lesson(view, comparison))


def split_lines(comparison: Comparison) -> Iterator[str]:
    """Say where the margin between two choices comes from, if the better one gains any."""
    worse, better, parts = comparison[:3]
    cost = better.margin.value - worse.margin.value
    values = sorted(
        ((getattr(parts, name), phrase) for name, phrase in PART_NAMES.items()), key=lambda part: -part[0]
    )
    listed = [
        phrase(value=signed(value).lstrip("+")) for value, phrase in values if abs(value) >= SMALLEST_PART
    ]
    if listed and cost > 0:
        yield _(
            "The difference of {cost:.1f} in margin is {parts}.", cost=cost, parts=comma_separated(listed)
        )


def example_text(view: Record, comparison: Comparison, example: Example) -> str:
    """Say how often the deals go as the example does."""
    opponent = "" if comparison.opponent == NOBODY else player_name(view, comparison.opponent)
    rates = {"rate": chance(example.rate), "other": chance(example.reverse_rate)}
    is_rarer = example.point is Point.SCORES and example.rate < example.reverse_rate
    phrase = GAINS_MORE if is_rarer and comparison.worse.trails else POINTS[example.point]
    return wording.sentence(phrase(**compared_names(view, comparison), **rates, opponent=opponent))


def _proofs(ranking: Ranking, chosen: Candidate) -> Iterator[str]:
    """Say what exact search shows of the chosen card, or else of the first card that it puts behind."""
    cards, best = ranking.candidates, ranking.best
    rival = next((each for each in (chosen, *cards) if each.is_outranked), None)
    if rival and rival.is_refuted:
        yield refutation(ranking, rival)
    if certain := sum(
        1 << each.choice for each in cards if each.certain and ranking.view.stage is Stage.PLAY
    ):
        is_given_up = all(each.made.value < MAKEABLE for each in cards if each.certain)
        yield joined_sentences([IS_CERTAIN(cards=cards_text(certain)), *[GIVEN_UP()] * is_given_up])
        tempting = (each for each in (chosen, *cards) if each is chosen or each.is_close)
        if risky := sum({1 << each.choice for each in tempting if each.certain is False and each.made.value}):
            yield _("After {cards} it can be lost.", cards=cards_text(risky))
    if rival and rival.is_close and not best.certain:
        yield IS_SAFER(card=card_text(rival.choice), best=card_text(best.choice))


def refutation(ranking: Ranking, card: Candidate) -> str:
    """Say how the solver refutes a card in a reveal."""
    rate, other = (chance(each.forced or 0) for each in (card, ranking.best))
    names = {"card": card_text(card.choice), "best": card_text(ranking.best.choice)}
    return wording.sentence(IS_REFUTED(**names, rate=rate, other=other))


def _plan(ranking: Ranking, reasons: Reasons) -> Iterator[str]:
    view, purpose = ranking.view, reasons.purpose
    if reasons.is_hopeless:
        yield from _hopeless(ranking)
    lines = list(plan_lines(view, reasons.plan, purpose)) if reasons.plan else []
    if purpose and (lines or not has_no_choice(view)):
        lines[:1] = [joined_sentences([purpose_text(purpose), *lines[:1]])]
    yield from lines
    if reasons.defence:
        yield defence_text(view, reasons.defence)


def _after_laying(view: Record, choice: Choice, lines: list[str]) -> list[str]:
    """Start the lines with the bid cards that they are about, if any are given."""
    if view.stage is not Stage.BID or not (choice and lines):
        return lines
    return [f"{KEPT_WITH(cards=cards_text(choice.laid))} {lines[0]}", *lines[1:]]


def compared_names(view: Record, comparison: Comparison) -> dict[str, str]:
    """Name the two choices, by their calls alone if they lay the same cards."""
    choices = {"worse": comparison.worse.choice, "better": comparison.better.choice}
    if view.stage is Stage.BID and choices["worse"].laid == choices["better"].laid:
        return {role: _("a {call}", call=CALL_NAMES[bid.call]()) for role, bid in choices.items()}
    return {role: choice_name(view, choice) for role, choice in choices.items()}


def _lesson(view: Record, comparison: Comparison) -> str:
    lesson, opponent = comparison.lesson, comparison.opponent
    rate, other = (
        f"{each:.1f}" if lesson is Lesson.FEWER_TRICKS else chance(each) for each in comparison.rates
    )
    values = compared_names(view, comparison) | {"rate": rate, "other": other}
    if opponent != NOBODY:
        values["opponent"] = player_name(view, opponent)
        if lesson is Lesson.HOLDER_MAKES:
            premium = view.auction.premium
            return LETS_HOME(**values, holder=HOLDERS[premium](), call=CALL_NAMES[premium]())
    if lesson is Lesson.CALL_TOO_HIGH and comparison.worse.made.value >= comparison.better.made.value:
        return RARELY_MADE(**values)  # the other choice's rate would argue the wrong way
    if lesson is Lesson.CALL_TOO_LOW and comparison.better.certain:
        return NO_RISK(**values)
    return LESSONS[lesson](**values)


def _hopeless(ranking: Ranking) -> Iterator[str]:
    likeliest = max(candidate.made.value for candidate in ranking.candidates)
    if likeliest >= MAKEABLE or any(candidate.certain for candidate in ranking.candidates):
        yield _("Playing to spoil the others' bids pays better here than trying to make your own.")
    elif ranking.view.stage is Stage.BID:
        yield NO_MAKEABLE_BID(made=chance(likeliest))
    elif all(isinstance(candidate.made.value, Proved) for candidate in ranking.candidates):
        yield _("You can no longer make your bid, so play to spoil the others' bids.")
    else:
        yield _("Your bid is all but out of reach, so play to spoil the others' bids.")


def _first_lead(leads: Ranking) -> str:
    # In a match that is all but decided every card is close for the match, and margin tells them apart.
    level = (each for each in leads.distinct_candidates if each.is_close and not each.cost.is_clear)
    best, *close = (card_text(each.choice) for each in level if not each.is_outranked)
    card = (
        _(
            "{text} ({aside})",
            text=best,
            aside=_("or {cards}, too close to tell apart", cards=" ".join(close)),
        )
        if close
        else best
    )
    return (IF_ALL_PASS if leads.view.rules.premiums else FIRST_LEAD)(card=card)


def _likely_bids(chances: list[float]) -> str:
    bids: list[int] = []
    for bid in sorted(range(len(chances)), key=lambda bid: -chances[bid])[:MOST_BIDS_LISTED]:
        if sum(chances[each] for each in bids) < LIKELY:
            bids.append(bid)
    *first, last = (_("{text} ({aside})", text=bid, aside=f"{chance(chances[bid])}") for bid in bids)
    return _("{first} or {last}", first=comma_separated(first), last=last) if first else last
