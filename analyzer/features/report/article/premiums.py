"""The article's first part: when does declaring or revealing pay?"""

from collections.abc import Iterator

from analyzer.common.language import Phrase
from analyzer.common.terms import CALL, CALL_NAMES, MADE
from analyzer.common.user_text import printable
from analyzer.features.report.article.blocks import Block, Cell, Heading, Shown, TableBlock, cell_of
from analyzer.features.report.article.findings import rather_declare
from analyzer.features.report.experiments.calls import BASELINE, PREMIUMS
from analyzer.features.report.experiments.estimates import Headline, break_even, headline, mean, rate
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.examples import Example
from analyzer.features.report.experiments.verdicts import Unit
from analyzer.features.report.figures.calls import (
    EXPERT_TABLE,
    OUTPLAYED,
    TABLE_OF,
    bid_name,
    break_even_text,
)
from analyzer.features.report.wording import bot_of, deal_text, margin_text, rate_text, sentences
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.cards import RANKS, bid_of
from analyzer.game.names import cards_text, hand_text

SAME_HAND = Phrase(
    "A success rate cannot say whether a call pays, because it is the good hands that get declared. So each "
    "deal is played again with the same cards: once with the call, and once with a pass, after which the "
    "others may still call. The difference in margin is the call's gain.",
    "成功率を見ても、宣言が得かどうかはわかりません。デクレアされるのは、もともと良い手札だからです。"
    "そこで同じカードで、宣言した場合とパスした場合の両方をプレイしました（パスのあとは、"
    "ほかの人が宣言することもあります）。その得点差の違いが、宣言の損得です。",
)
TWO_VIEWS = Phrase(
    "That is what you stand to gain if you choose as well as the bot. The next figure shows how often it "
    "finds such a hand, and the one after it what happens if you do not choose at all.",
    "これは、ボットと同じくらい上手に手札を選べた場合の損得です。"
    "次の図はそういう手札がどれくらい来るかを、その次の図は手札をまったく選ばないとどうなるかを示します。",
)
REVEALING = Phrase("Revealing", "リビール")
REVEAL_STAKES = Phrase(
    "A reveal doubles the stake, and lets both opponents see your hand.",
    "リビールでは賭ける点が2倍になり、相手2人に手札がすべて見えます。",
)
SHAPE = Phrase("Shape, and real hands", "手札の形と実例")
ENOUGH_TRUMPS = Phrase(
    "With {trumps} trumps or more among the nine cards kept, a declare pays on average even if you look no "
    "further: {gain}.",
    "残す9枚に切り札が{trumps}枚以上あれば、ほかを見ずにデクレアしても平均では得になります：{gain}。",
)
TRUMPS_NOT_ENOUGH = Phrase(
    "These deals show no number of trumps that makes a declare pay by itself.",
    "切り札の枚数だけでデクレアが得になるといえる枚数は、この回数では見つかりませんでした。",
)
EXAMPLES = Phrase(
    "Here are hands from the run, on both sides of the line. Each has the lead, and was played {deals:,} "
    "times against other cards.",
    "実際に配られた手札から、損得の境目の両側にある例を挙げます。"
    "どれも最初にリードする席で、相手のカードを変えて {deals:,} 回ずつプレイしました。",
)
KEPT = Phrase("Nine cards kept", "残す9枚")
LAID = Phrase("{trump}. Lays {cards}, bids {bid}.", "{trump}。{cards} を伏せてビッド{bid}。")
GAIN = Phrase("Gain over passing", "パスと比べた損得")
# Tuples of three are by `side_of`: within error, above, below.
WORTH_IT = (Phrase("too close to tell", "判断できない"), Phrase("pays", "得"), Phrase("loses", "損"))

SURE = Phrase("How sure must you be?", "どれだけ自信があればよいか")
HIDDEN = Phrase(
    "After a pass, those borderline hands make their bid {hidden} of the time.",
    "その境目の手札は、パスした場合には {hidden}成功します。",
)

EXPERTS = Phrase("Does it hold among experts?", "エキスパートが相手でも同じか")
WHO_PLAYED = Phrase(
    "A rate describes the players who produced it. For the expert table, deals that the {bot} bot had bid "
    "were played again by {expert} in all three seats, and the difference was added to the large run's "
    "figure. Against better players, only the two defenders are experts. The heuristic bot makes its own "
    "calls.",
    "成功率は、誰がプレイしたかで変わります。「エキスパートの卓」は、"
    "{bot} がビッドしたラウンドを {expert} が3席ともプレイし直し、その差を本実験の値に加えたものです。"
    "「格上が相手」では、守る2人だけがエキスパートです。heuristic の卓は、"
    "heuristic が自分で選んだ宣言の成績です。",
)
AMONG_EXPERTS = (
    Phrase(
        "Whether the bot's {call}s pay at the expert table, we cannot tell: {gain}.",
        "エキスパートの卓でもボットの{call}が得かどうかは、わかりません：{gain}。",
    ),
    Phrase(
        "At the expert table the bot's {call}s pay: {gain}.",
        "エキスパートの卓では、ボットの{call}は得です：{gain}。",
    ),
    Phrase(
        "At the expert table the bot's {call}s lose: {gain}.",
        "エキスパートの卓では、ボットの{call}は損です：{gain}。",
    ),
)
CHANGES = Phrase("That changes the answer.", "ここで答えが変わります。")
HANDS = Phrase("Hands in the large run", "本実験の回数")
REPLAYED = Phrase("Deals replayed by experts", "エキスパートがプレイした回数")


def calling_blocks(evidence: Evidence) -> Iterator[Block]:
    yield from (SAME_HAND(), Shown("declare-gain"), TWO_VIEWS())
    yield from (Shown("declare-share"), Shown("declare-gain-forced"))
    yield from (Heading(REVEALING()), REVEAL_STAKES(), Shown("reveal-gain"), Shown("reveal-gain-forced"))
    yield from (Heading(SHAPE()), _enough_trumps(evidence), Shown("gain-by-shape"))
    yield from (EXAMPLES(deals=evidence.deals_of("examples")), _examples(evidence))
    yield Heading(SURE())
    for call in PREMIUMS:
        hidden = break_even(evidence["calls"], call).hidden
        yield sentences(
            break_even_text(evidence, call), HIDDEN(hidden=rate_text(hidden)) * bool(hidden.hands)
        )
    yield Shown("break-even")
    yield from _experts(evidence)


def _enough_trumps(evidence: Evidence) -> str:
    by_shape = evidence["calls"]["shape_gain"][DECLARE]
    for trumps in range(RANKS + 1):
        if mean(by_shape[:, trumps]).side_of() > 0 and (gain := mean(by_shape[:, trumps:])).side_of() > 0:
            return ENOUGH_TRUMPS(trumps=trumps, gain=margin_text(gain))
    return TRUMPS_NOT_ENOUGH()


def _examples(evidence: Evidence) -> TableBlock:
    sums, rows = evidence["examples"], []
    for place, (hand, trump, call, laid) in enumerate(Example(*each) for each in sums["examples"].tolist()):
        gain = mean(sums["gain"][place])
        rows.append(
            [
                Cell(
                    hand_text(hand & ~laid),
                    LAID(trump=deal_text(trump), cards=cards_text(laid), bid=bid_of(laid)),
                ),
                Cell(bid_name(call), WORTH_IT[gain.side_of()]()),
                cell_of(rate(sums["made"][place]), Unit.RATE),
                cell_of(gain, Unit.MARGIN),
            ]
        )
    return TableBlock([KEPT(), CALL(), MADE(), GAIN()], rows)


def _experts(evidence: Evidence) -> Iterator[Block]:
    rows = [headline(evidence, call) for call in range(CALLS)]
    yield Heading(EXPERTS())
    yield WHO_PLAYED(bot=bot_of(evidence), expert=printable(evidence.expert or ""))
    yield _headline_table(rows, bot_of(evidence))
    for call in PREMIUMS:
        usual, expert = rows[call].gain, rows[call].expert_gain
        yield sentences(
            AMONG_EXPERTS[expert.side_of()](call=CALL_NAMES[call](), gain=margin_text(expert)),
            CHANGES() * (usual.side_of() * expert.side_of() < 0),
            rather_declare(evidence) if call == REVEAL else "",
        )
    yield Shown("table-strength")


def _headline_table(by_call: list[Headline], bot: str) -> TableBlock:
    def row(table: str, field: str, unit: Unit, *, for_pass: bool = True) -> list[Cell]:
        cells = [cell_of(getattr(each, field), unit) for each in by_call]
        return [
            Cell(table, MADE() if unit is Unit.RATE else GAIN()),
            cells[PASS] if for_pass else Cell("–"),
            *cells[PASS + 1 :],
        ]

    own = TABLE_OF(bot=bot)
    rows = [
        row(own, "made", Unit.RATE),
        row(EXPERT_TABLE(), "expert_made", Unit.RATE),
        row(OUTPLAYED(), "outplayed_made", Unit.RATE, for_pass=False),
        row(TABLE_OF(bot=BASELINE), "baseline_made", Unit.RATE),
        row(own, "gain", Unit.MARGIN, for_pass=False),
        row(EXPERT_TABLE(), "expert_gain", Unit.MARGIN, for_pass=False),
        [Cell(HANDS()), *(Cell(f"{each.made.hands:,}") for each in by_call)],
        [Cell(REPLAYED()), *(Cell(f"{each.expert_made.hands:,}") for each in by_call)],
    ]
    return TableBlock(["", *map(bid_name, range(CALLS))], rows)
