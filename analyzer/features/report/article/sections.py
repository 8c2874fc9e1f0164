"""The article: its sections in order. Every result in it is filled in from the evidence."""

from collections.abc import Iterator

from analyzer.common.language import Phrase
from analyzer.common.statistics import CLEAR, THIN
from analyzer.common.terms import MARGIN_EXPLAINED, seat_text
from analyzer.features.report.article import crib_sheet
from analyzer.features.report.article.blocks import Block, Command, Heading, Points, Section, Shown
from analyzer.features.report.article.findings import findings
from analyzer.features.report.article.premiums import calling_blocks
from analyzer.features.report.article.sayings import lore_blocks
from analyzer.features.report.experiments.estimates import difference, made, mean, seat_margin, tallies_of
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.matches import GAME, NINE_DEALS, matches_of
from analyzer.features.report.experiments.runner import PLAIN, RUN
from analyzer.features.report.figures.catalogue import figures_in
from analyzer.features.report.figures.overview import deals_needed_text
from analyzer.features.report.wording import deal_text, margin_text, rate_text, sentences
from analyzer.game.cards import TRUMPS
from analyzer.game.seats import SEATS
from analyzer.output.match_wording import TOO_FEW, dealer_text, length_text
from analyzer.output.run_wording import rules_text, table_text

CRIB = "crib-sheet"
LONG_TRUMPS = 4

TITLE = Phrase("How to play Ninety-Nine, measured", "データで見るナインティナインの戦略")
OPENING = Phrase(
    "David Parlett's card game, played {deals:,} times by the {bot} bot ({rules}).",
    "デビッド・パーレットのカードゲームを、ボット {bot} が {deals:,} ラウンドプレイした結果です（{rules}）。",
)
BRACKETS = Phrase(
    "Brackets and small print give 95% intervals, and * marks a figure from under {thin} cases. “Cannot "
    "tell” means that a difference is under {clear} standard errors.",
    "かっこ内と小さな数字は95%区間、* は{thin}回未満の参考値です。"
    "差が標準誤差の{clear}倍に満たないときは「わかりません」と書いています。",
)
FINDINGS = Phrase("Five things to know", "まず知っておきたい5つのこと")
CALLING = Phrase("When does declaring or revealing pay?", "デクレアとリビールは、いつ得になるか")
RISK = Phrase("The crib sheet's risk, put to the test", "早見表の危険度を確かめる")
RISK_TEXT = Phrase(
    "The sheet's numbers were fitted to some deals, and its limits to others. This figure comes from fresh "
    "ones.",
    "早見表の数値と宣言の基準は、それぞれ別のラウンドから求めました。次の図は、"
    "さらに別の新しいラウンドで測ったものです。",
)
SUCCESS = Phrase("How often is a bid made?", "ビッドはどれくらい成功するか")
SUCCESS_TEXT = Phrase(
    "Each call has two maps: the hands that the bot chose, and every hand forced to call. The gap between "
    "them is the effect of choosing.",
    "デクレアとリビールには図が2つずつあります。ボットが選んだ手札のものと、すべての手札に強制したものです。"
    "両者の差が、手札を選ぶことの効果です。",
)
EASIEST = Phrase(
    "Over all hands, calls included, the rate is lowest at {hardest}, {least}, and highest at {easiest}, "
    "{most}.",
    "宣言した手札も含めた成功率は、最も低い{hardest}で {least}、最も高い{easiest}で {most}です。",
)
BIDDING = Phrase("What to bid, and what to lay away", "何をビッドし、何を伏せるか")
WORTH = Phrase("What a hand is worth", "手札の価値")
TRUMPS_WORTH = Phrase(
    "Being dealt {long} trumps or more, against fewer, changes the margin by {trumps}. A void in a side suit "
    "changes it by {void}, with the longer suits that come with it.",
    "切り札を{long}枚以上配られると、それより少ない場合と比べて得点差は {trumps}。"
    "サイドにボイドがあると、ほかのスートが長くなる効果も含めて {void}です。",
)
BEST_SEAT = Phrase(
    "The best place is {seat}, with a mean margin of {margin}.",
    "最も有利なのは{seat}で、平均得点差は {margin}です。",
)
NO_BEST_SEAT = Phrase("We cannot tell which seat is best.", "どの席が最も有利かは、わかりません。")
LORE = Phrase("What players say, tested", "格言を検証する")
ORGANISER = Phrase("For a club organiser", "大会や例会を開く人へ")
HOW_LONG = Phrase("How long is a game to 100?", "100点先取は何ラウンドかかるか")
FIRST_DEALER = Phrase("Is the first dealer at a disadvantage?", "最初のディーラーは不利か")
IN_GAME = Phrase("In {count:,} games to 100:", "100点先取（{count:,} 回）：")
IN_NINE = Phrase("In {count:,} matches of nine deals:", "9ラウンドのマッチ（{count:,} 回）：")
BETTER = Phrase("How many deals find the better player?", "実力どおりの結果には何ラウンド必要か")
FIGURES = Phrase("The figures of this run", "この実行の図")
ONLY_SOME = Phrase(
    "A saved run of simulate gives only these figures. For the whole report, run report without --from.",
    "simulate の実行結果から描けるのは、ここにある図だけです。レポート全体を作るには、"
    "--from を付けずに report を実行してください。",
)
ABOUT = Phrase("Using these figures", "図の利用について")
REPUBLISH = Phrase(
    "The figures may be republished, with the credit line “Made with ninety-nine-sim”. Under each are its "
    "files and the command that makes it again. To draw this page again from its folder, without simulating:",
    "図は「ninety-nine-sim で作成」とクレジットを付ければ転載できます。各図の下に、ファイルと、"
    "作り直すためのコマンドがあります。シミュレーションをせずに、このフォルダーからページを描き直すには：",
)
REDRAW = "ninety-nine-sim report --from . --out redrawn"


def opening(evidence: Evidence) -> str:
    plan = evidence.plan
    played = OPENING(deals=evidence.deals, bot=table_text(plan), rules=rules_text(plan))
    return sentences(played, MARGIN_EXPLAINED(), BRACKETS(thin=THIN, clear=CLEAR))


def crib_section(evidence: Evidence) -> Section:
    return Section(CRIB, crib_sheet.TITLE(), list(crib_sheet.crib_blocks(evidence)))


def sections(evidence: Evidence) -> list[Section]:
    if evidence.has(RUN):
        return [Section("figures", FIGURES(), [ONLY_SOME(), *map(Shown, figures_in(evidence))])]
    return [
        Section("findings", FINDINGS(), [Points(findings(evidence))]),
        Section("calling", CALLING(), list(calling_blocks(evidence))),
        crib_section(evidence),
        Section("risk", RISK(), [RISK_TEXT(), Shown("gain-by-risk")]),
        Section("success", SUCCESS(), list(_success(evidence))),
        Section(
            "bidding", BIDDING(), list(map(Shown, ["bids", "bid-totals", "laid-by-rank", "laid-by-suit"]))
        ),
        Section("worth", WORTH(), list(_worth(evidence))),
        Section("lore", LORE(), list(lore_blocks(evidence))),
        Section("organiser", ORGANISER(), list(_organiser(evidence))),
        Section("about", ABOUT(), [REPUBLISH(), Command(REDRAW)]),
    ]


def _success(evidence: Evidence) -> Iterator[Block]:
    yield SUCCESS_TEXT()
    yield from (Shown(f"{call}-success{kind}") for call in ("declare", "reveal") for kind in ("", "-forced"))
    rates = {
        deal_text(trump).lower(): made(tallies_of(evidence), None, trump=trump) for trump in range(TRUMPS)
    }
    hardest, *_, easiest = sorted(rates, key=rates.__getitem__)
    if difference(rates[easiest], rates[hardest]).side_of() > 0:
        least, most = rate_text(rates[hardest]), rate_text(rates[easiest])
        yield EASIEST(hardest=hardest, easiest=easiest, least=least, most=most)
    yield Shown("ordinary-success")


def _worth(evidence: Evidence) -> Iterator[Block]:
    lengths, voids = evidence[PLAIN]["trump_length"], evidence[PLAIN]["voids"]
    trumps = difference(mean(lengths[LONG_TRUMPS:]), mean(lengths[:LONG_TRUMPS]))
    void = difference(mean(voids[1:]), mean(voids[0]))
    yield TRUMPS_WORTH(long=LONG_TRUMPS, trumps=margin_text(trumps), void=margin_text(void))
    yield from (
        Shown("hand-worth"),
        Shown("trump-worth"),
        _best_seat(evidence),
        Shown("seats"),
        Shown("scores"),
    )


def _best_seat(evidence: Evidence) -> str:
    margins = [seat_margin(tallies_of(evidence), seat) for seat in range(SEATS)]
    _, second, best = sorted(margins)
    # One seat's gain is another's loss, so their errors are added in full.
    if best.is_thin or best.value - second.value <= CLEAR * (best.se + second.se):
        return NO_BEST_SEAT()
    return BEST_SEAT(seat=seat_text(margins.index(best)), margin=margin_text(best))


def _organiser(evidence: Evidence) -> Iterator[Block]:
    games, nines = matches_of(evidence, GAME), matches_of(evidence, NINE_DEALS)
    too_few = TOO_FEW(thin=THIN) * (games.count < THIN)
    yield from (Heading(HOW_LONG()), too_few or length_text(games), Heading(FIRST_DEALER()))
    for kind, matches in ((IN_GAME, games), (IN_NINE, nines)):
        yield sentences(kind(count=matches.count), too_few or dealer_text(matches))
    yield from (Heading(BETTER()), deals_needed_text(evidence), Shown("match-length"))
