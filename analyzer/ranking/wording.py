"""Sentences about a ranking: what to do, how sure that is, and what it assumes."""

import re
from collections.abc import Callable, Collection, Iterator

from analyzer.bots.levels import LEVELS
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance, with_error
from analyzer.common.statistics import THIN, Estimate, Proved
from analyzer.common.terms import CALL_NAMES, capitalised, comma_separated
from analyzer.common.user_text import printable
from analyzer.game.match_score import MatchScore
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.ranking.answers import Answer, StrengthChange
from analyzer.ranking.candidates import Candidate, Ranking
from analyzer.ranking.choices import Choice, canonical_choice, has_no_choice
from analyzer.ranking.grading import Grade
from analyzer.ranking.ranker import Ranker

SPACE_IN_JAPANESE = re.compile("(?<=[）ァ-ー一-龠つ]) (?=[ぁ-ん])|(?<=[ぁ-ん]) (?=[ァ-ー一-龠])")

GRADE_NAMES = {
    Grade.FORCED: Phrase("no real choice"),
    Grade.BEST: Phrase("best"),
    Grade.GOOD: Phrase("good"),
    Grade.INACCURACY: Phrase("inaccuracy"),
    Grade.MISTAKE: Phrase("mistake"),
    Grade.BLUNDER: Phrase("blunder"),
}

PLAY = Phrase("play {card}")
BID_OF = Phrase("bid {bid}")

ADVISED = Phrase("{choice}: you make your bid {made} of the time.")
ADVISED_TO_WIN = Phrase("{choice}: you win the match {win} of the time.")
ADVISED_TO_SPOIL = Phrase("{choice}, then play to spoil: you make your bid {made} of the time.")
ADVISED_AS_SPOILER = Phrase("{choice} to spoil the others' bids: you make your own {made} of the time.")
AGAINST_LEVEL = Phrase("against {opponents}, {choice}")
SEMICOLON = Phrase("; ")
STRONGER = {"advanced": Phrase("advanced players"), "expert": Phrase("experts")}
MADE_BY_LEVEL = Phrase(
    "The first choice makes its bid {made} of the time, and {stronger} against {opponents}."
)
EXPERTS_ESTIMATED = Phrase(
    "The advice against experts is estimated from deals against the default bot, {bot}."
)


PLAY_FOR_MARGIN = Phrase("The opponents are assumed to play for margin, not to the score.")
SCORE_CHANGES = Phrase(
    "The match score changes the answer: {choice} wins the match {win} of the time, against {usual_win} "
    "with {usual}."
)

TOO_CLOSE = Phrase("Options {places} and {last} are too close to tell apart.")
MORE_CLOSE = Phrase("The first is too close to tell apart from some that are not listed.")
TOO_FEW = Phrase("With so few samples the options are too close to tell apart: raise --samples.")
FEW_FIT = Phrase(
    "Few of the sampled deals fit what these opponents did, so the figures rest on only {effective:.0f} "
    "effective samples and are uncertain."
)
WIDER_BAR = Phrase(
    "Among several options one leads by luck, so a gap counts only beyond about 1.5 times its ±."
)

COST_EXPLAINED = Phrase("Cost is the margin lost against the first option, in the same deals.")
WIN_EXPLAINED = Phrase(
    "Options that win the match clearly less often come last, and the rest are ranked by margin. "
    "A tie is shared. Win cost is the chance lost against the first option, in percentage points."
)
RANGE_EXPLAINED = Phrase("± is the 95% range.")
SAMPLES = Phrase(
    "Each option was played out in the same {count:,} deal.",
    "Each option was played out in the same {count:,} deals.",
)
EFFECTIVE = Phrase(" Weighted to fit the deal so far, they count as {effective:,.0f} effective samples.")


def instruction(view: Record, choice: Choice) -> str:
    """Word a choice as something to do: "play ♠A", "declare", "lay ♠Q ♠9 ♦A to bid 2, and pass"."""
    if view.stage is not Stage.BID:
        return CALL_NAMES[choice]() if view.stage is Stage.CALL else PLAY(card=card_text(choice))
    lay = _("lay {cards} to bid {bid}", cards=cards_text(choice.laid), bid=choice.tricks)
    return _("{lay}, and {call}", lay=lay, call=CALL_NAMES[choice.call]()) if view.rules.premiums else lay


def choice_name(view: Record, choice: Choice) -> str:
    """Word a choice as a noun: "♠A", "a declare", "♠Q ♠9 ♦A (bid 2, pass)"."""
    if view.stage is not Stage.BID:
        return _("a {call}", call=CALL_NAMES[choice]()) if view.stage is Stage.CALL else card_text(choice)
    aside = [BID_OF(bid=choice.tricks), *([CALL_NAMES[choice.call]()] if view.rules.premiums else [])]
    return _("{text} ({aside})", text=cards_text(choice.laid), aside=comma_separated(aside))


def sentence(text: str) -> str:
    """Tidy a sentence with choices in it: capitalise it, and remove spaces between Japanese words."""
    return capitalised(SPACE_IN_JAPANESE.sub("", text))


def headline(answer: Answer) -> str:
    """Return the sentence that says what to do, and whether stronger opponents would change it."""
    best, choice = answer.best, instruction(answer.view, answer.best.choice)
    if answer.changes:
        return capitalised(_("{choice}; {changes}.", choice=choice, changes=changes_text(answer)))
    if best.is_always_made and not best.win:
        return capitalised(_("{choice}: your bid is then certain.", choice=choice))
    if best.win:
        return capitalised(ADVISED_TO_WIN(choice=choice, win=chance(best.win.value)))
    spoiling = {Stage.BID: ADVISED_TO_SPOIL, Stage.PLAY: ADVISED_AS_SPOILER}
    is_spoiling = answer.reasons.is_hopeless and not has_no_choice(answer.view)
    advised = spoiling.get(answer.view.stage, ADVISED) if is_spoiling else ADVISED
    return capitalised(advised(choice=choice, made=chance(best.made.value)))


def changes_text(answer: Answer) -> str:
    """Word the changes of the best choice, as in "against experts, pass". The same cards go unsaid."""
    view, before, clauses = answer.view, answer.best.choice, []
    for level, choice, _ in answer.changes:
        only_the_call = view.stage is Stage.BID and choice.laid == before.laid
        words = CALL_NAMES[choice.call]() if only_the_call else instruction(view, choice)
        clauses.append(AGAINST_LEVEL(opponents=STRONGER[level](), choice=words))
        before = choice
    return SEMICOLON().join(clauses)


def opening_lines(answer: Answer) -> Iterator[str]:
    """Yield the headline, what qualifies it, and whom it assumes."""
    yield headline(answer)
    if answer.changes:
        yield _made_by_level(answer.best, answer.changes[0])
    if answer.is_ranked_again_for_experts:
        yield EXPERTS_ESTIMATED(bot=DEFAULT_BOT)
    if answer.ranking.is_thin:
        yield thin_text(answer.ranking)
    if answer.for_margin:
        yield score_change(answer.ranking, answer.for_margin)
    yield assumption(answer.ranker, answer.ranking.stand_ins)
    if answer.ranking.is_by_score:
        yield PLAY_FOR_MARGIN()


def assumption(ranker: Ranker, stand_ins: tuple[str, ...] = ()) -> str:
    """Return the line that says whom the figures assume."""
    level, bot = ranker.opponents_level, printable(ranker.opponents.name)
    if ranker.assumes_strangers:
        line = _("This assumes strong opponents whose habits are unknown.")
    elif level:
        line = _("This assumes {level} opponents (the bot {bot}).", level=LEVELS[level].name(), bot=bot)
    else:
        line = _("This assumes that both opponents play as {bot}.", bot=bot)
    line += "".join(
        _(" Their choices so far are read as {bot}'s.", bot=printable(name)) for name in stand_ins
    )
    return line + (
        _(" Your later turns are played by {bot}.", bot=printable(ranker.bot.name))
        if ranker.bot.name != DEFAULT_BOT
        else ""
    )


def players_text(ranker: Ranker, name: Callable[[str], str] = printable) -> str:
    """Name the bots, for a stamp or a footer."""
    bot, opponents = name(ranker.bot.name), name(ranker.opponents.name)
    return bot if bot == opponents else _("{bot} against {opponents}", bot=bot, opponents=opponents)


def score_text(score: MatchScore) -> str:
    if score.target:
        ending = _("game to {target:,}", target=score.target)
    else:
        ending = (
            _("this is the last deal")
            if score.deals_left == 1
            else _("{count} deals left, counting this one", count=score.deals_left)
        )
    return _("Match totals by seat: {totals}; {ending}", totals=comma_separated(score.totals), ending=ending)


def score_change(by_score: Ranking, usual: Candidate) -> str:
    """Say that another choice than `usual` is best for winning the match."""
    best = by_score.best
    assert best.win and usual.win
    text = SCORE_CHANGES(
        choice=choice_name(by_score.view, best.choice),
        win=chance(best.win.value, 1),
        usual=choice_name(by_score.view, usual.choice),
        usual_win=chance(usual.win.value, 1),
    )
    return sentence(text)


def closeness_lines(ranking: Ranking, top: int | None = None, own: Collection[Choice] = ()) -> Iterator[str]:
    """Say which of the first `top` candidates cannot be told apart from the best."""
    view, candidates = ranking.view, ranking.candidates
    rivals = [each for each in ranking.distinct_candidates[1:] if each.is_close]
    if len(ranking.distinct_candidates) == 1:
        yield (
            _("The rules leave you no other choice.")
            if len(candidates) == 1
            else _("Your cards are touching, so it makes no difference which you play.")
        )
        return
    is_surest = rivals and all(each.is_outranked for each in rivals)
    if ranking.best.win and isinstance(ranking.best.win.value, Proved):
        yield _("No choice can change who wins the match, so they are ranked by margin.")
    elif ranking.effective_samples < THIN and rivals:
        yield TOO_FEW()
    elif is_surest:
        yield _("Another card scores about as well, but the first is surer.")
    elif any(each in rivals for each in candidates[:top]):
        *places, last = (place for place, each in enumerate(candidates[:top], start=1) if each.is_close)
        yield TOO_CLOSE(places=comma_separated(places), last=last)
    else:
        yield MORE_CLOSE() if rivals else _("The first option is clearly the best.")
    if any(each.is_outranked for each in rivals) and not is_surest:
        yield _("Among such cards, the surer comes first.")
    if any(map(needs_wider_bar, [*candidates[:top], *map(ranking.candidate, own)])):
        yield WIDER_BAR()
    same = [each.choice for each in candidates if canonical_choice(view, each.choice) == ranking.best.choice]
    if len(same) > 1:
        yield _("{cards} are touching, so they are the same choice.", cards=" ".join(map(card_text, same)))


def needs_wider_bar(candidate: Candidate) -> bool:
    """Return whether a candidate is too close to tell apart, though its gap's 95% range excludes zero."""
    return candidate.is_close and candidate.gap.low > 0 and not candidate.gap.is_clear


def thin_text(ranking: Ranking) -> str:
    return FEW_FIT(effective=ranking.effective_samples)


def samples_text(ranking: Ranking) -> str:
    is_weighted = round(ranking.effective_samples) != ranking.samples
    return SAMPLES(count=ranking.samples) + (
        EFFECTIVE(effective=ranking.effective_samples) if is_weighted else ""
    )


def in_percent(gap: Estimate) -> str:
    """Write a difference of two chances in percentage points with its 95% range."""
    return with_error(Estimate(100 * gap.value, 100 * gap.se))


def _made_by_level(best: Candidate, change: StrengthChange) -> str:
    made, stronger = chance(best.made.value), chance(change.made)
    return MADE_BY_LEVEL(made=made, stronger=stronger, opponents=STRONGER[change.level]())
