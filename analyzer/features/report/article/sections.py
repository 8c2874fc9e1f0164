"""The article: its opening, its sections in order, and its appendix. Every result comes from the evidence."""

from collections.abc import Sequence

from analyzer.analysis.matches.organiser import first_dealer_edge
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.features.report.article import calling, cards, leading
from analyzer.features.report.article.blocks import (
    TOO_FEW_DEALS,
    Block,
    Command,
    NamedFigure,
    Section,
    Tip,
    results_table,
)
from analyzer.features.report.article.crib_sheet import crib_section
from analyzer.features.report.article.sayings import sayings
from analyzer.features.report.estimates import made_among_experts, tallies_of
from analyzer.features.report.experiments.calls import PREMIUMS
from analyzer.features.report.experiments.evidence import RUN, Evidence
from analyzer.features.report.experiments.matches import GAME, NINE_DEALS, matches_of
from analyzer.features.report.figures.catalogue import figures_in
from analyzer.features.report.figures.overview import deals_needed_text
from analyzer.features.report.wording import premium_name, rate_text, round_count, sentences
from analyzer.game.auction import CALLS
from analyzer.output.drawing.credits import plain_table_text
from analyzer.output.drawing.readings import Unit
from analyzer.output.drawing.success_maps import made
from analyzer.output.match_wording import DEALER_GAINS, DEALER_LOSES, TOO_FEW, dealer_text, length_text
from analyzer.output.run_wording import rules_text, table_text
from analyzer.output.success_tables import left_out_text

TITLE = Phrase("How to win at Ninety-Nine", "ナインティナイン データ攻略")
OPENING = Phrase(
    "When should you show your bid? Which three cards should you lay, and what should you lead? We had "
    "{bots} bots play {deals} deals of David Parlett's card game, and replayed many more "
    "with one decision changed.",
    "ビッドを見せるのはどんなときか。どの3枚を伏せ、何からリードするか。"
    "デビッド・パーレットの名作トリックテイキングを{bots}ボットに{deals}ラウンド打たせ、"
    "さらに同じ配札で選択だけを変えて打ち比べました。",
)
POINTS_ARE_MARGIN = Phrase(
    "Gains and losses are in points of margin: your score for a deal, less the mean of the other two "
    "players' scores.",
    "文中の「○点の得・損」は、得点差（1ラウンドの自分の得点から、ほかの2人の平均を引いた値）の増減です。",
)
OLD_DATA = Phrase(
    "This data was saved by version 0.1, which did not measure everything that the article can cover. Run "
    "report without --from for the rest.",
    "このデータはバージョン0.1で保存されたため、一部の節と例題がありません。"
    "--from を付けずに report を実行すると、すべてそろいます。",
)

SUCCESS = Phrase("Appendix: how often bids are made", "付録：ビッドの成功率")
RATES = Phrase(
    "The bots make {ordinary} of their ordinary bids, {declares} of their declares and {reveals} of their "
    "reveals.",
    "ボットの成功率は、通常のビッドで{ordinary}、デクレアで{declares}、リビールで{reveals}です。",
)
AMONG_EXPERTS = Phrase(
    "When experts play all three seats, those declares are made {declares} of the time and those reveals "
    "{reveals}.",
    "同じ手を3人ともエキスパートが打つと、デクレアは{declares}、リビールは{reveals}になります。",
)
NO_EXPERT_RATES = Phrase(
    "The rates among experts are not known for this bot. For weights of your own, scripts/expert_table.py "
    "measures them.",
    "このボットについて、エキスパートどうしの成功率は測定されていません。"
    "自作の重みなら scripts/expert_table.py で測れます。",
)
HOPELESS = Phrase(
    "A few hands cannot show any bid that they could make, and play to spoil the others'. These rates and "
    "the maps of success count only real attempts.",
    "どう伏せても成功の見込みがなく、妨害に回る手もわずかにあります。ここの成功率と図は、"
    "本気で狙った手だけの集計です。",
)
BY_EXPERTS = Phrase("{kind}, played by experts", "{kind}（エキスパートどうし）")

ORGANISER = Phrase("Appendix: for a club organiser", "付録：大会や例会を開く人へ")
GAME_LASTS = Phrase(
    "Allow about {usual:.0f} deals for a game to 100; nine in ten take {least} to {most}.",
    "100点先取は、およそ{usual:.0f}ラウンドで決着します。9割は{least}〜{most}ラウンドに収まります。",
)
DEALER_LEVEL = Phrase(
    "Who deals first made no clear difference.", "最初のディーラーが誰かで、はっきりした差は出ませんでした。"
)
IN_GAMES = Phrase("In {count:,} games to 100:", "100点先取（{count:,}回）：")
IN_NINES = Phrase("In {count:,} matches of nine deals:", "9ラウンドのマッチ（{count:,}回）：")

FIGURES = Phrase("The figures of this run", "この実行の図")
ONLY_SOME = Phrase(
    "A saved run of simulate gives only these figures. For the whole report, run report without --from.",
    "simulate の実行結果から描けるのは、ここにある図だけです。レポート全体を作るには、"
    "--from を付けずに report を実行してください。",
)
ABOUT = Phrase("About this report", "このレポートについて")
WHOSE = Phrase(
    "Every figure describes the bots that played ({bots}; {rules}), and people will differ. In the folds, ± "
    "and brackets give the 95% range, which covers sampling noise only. The text calls a difference clear "
    "at three standard errors, which is stricter than that range.",
    "数字はすべてボットの対戦結果（{bots}、{rules}）で、人どうしの卓では変わります。"
    "折りたたみの中の ± とかっこは95%区間で、抽出による誤差だけを表します。本文で差があると書くのは、"
    "それより厳しい、標準誤差の3倍を超えた場合です。",
)
REPUBLISH = Phrase(
    "The figures may be republished, with the credit line “Made with ninety-nine-sim”. The fold under each "
    "section has their files. To draw this page again from its folder, without simulating:",
    "図は「ninety-nine-sim で作成」と添えれば転載できます。ファイルは各節の折りたたみの中にあります。"
    "シミュレーションをせずに、このフォルダーからページを描き直すには：",
)
REDRAW = "ninety-nine-sim report --from . --out redrawn"


def opening(evidence: Evidence) -> list[str]:
    if evidence.has(RUN):
        return [WHOSE(bots=table_text(evidence.plan), rules=rules_text(evidence.plan))]
    played = OPENING(deals=round_count(evidence.deals), bots=plain_table_text(evidence.plan))
    return [played, POINTS_ARE_MARGIN(), *[OLD_DATA()] * evidence.has("crib")]


def sections(evidence: Evidence) -> list[Section]:
    """Return the sections, without empty paragraphs and without figures that the evidence cannot give."""
    figures = figures_in(evidence)
    if evidence.has(RUN):
        return [Section("figures", FIGURES(), [ONLY_SOME(), *map(NamedFigure, figures)])]
    writers = (
        *(calling.declaring, calling.certainty, calling.revealing, cards.laying),
        *(leading.first_lead, leading.declare_defence, leading.reveal_defence),
        *(crib_section, cards.worth, sayings, _success, _organiser, _about),
    )

    def present(blocks: Sequence[Block]) -> list[Block]:
        return [
            each for each in blocks if each and (not isinstance(each, NamedFigure) or each.name in figures)
        ]

    written = filter(None, (write(evidence) for write in writers))
    return [each._replace(blocks=present(each.blocks), details=present(each.details)) for each in written]


def findings(evidence: Evidence) -> list[Tip]:
    """Return each section's one piece of advice, for the top of the article and for the README."""
    return [section.tip for section in sections(evidence) if section.tip]


def _success(evidence: Evidence) -> Section:
    tallies = tallies_of(evidence)
    rates = [made(tallies.attempts, premium) for premium in range(CALLS)]
    experts = {call: made_among_experts(evidence, call) for call in PREMIUMS}
    known = not any(each.is_thin for each in experts.values())
    ordinary, declares, reveals, expert_declares, expert_reveals = (
        rate_text(each.value) for each in (*rates, *experts.values())
    )
    paragraph = sentences(
        TOO_FEW_DEALS()
        if any(each.is_thin for each in rates)
        else RATES(ordinary=ordinary, declares=declares, reveals=reveals),
        AMONG_EXPERTS(declares=expert_declares, reveals=expert_reveals) if known else NO_EXPERT_RATES(),
    )
    hopeless = tallies.hopeless_count
    left_out = (
        sentences(HOPELESS(), left_out_text(hopeless, sum(each.hands for each in rates))) if hopeless else ""
    )
    results = [
        *((premium_name(premium), each, Unit.RATE) for premium, each in enumerate(rates)),
        *(
            (BY_EXPERTS(kind=premium_name(call)), each, Unit.RATE)
            for call, each in experts.items()
            if each.hands
        ),
    ]
    maps = (f"{call}-success{hands}" for call in ("declare", "reveal") for hands in ("", "-forced"))
    details: list[Block] = [results_table(results), *map(NamedFigure, (*maps, "table-strength"))]
    return Section("success", SUCCESS(), [paragraph, left_out, NamedFigure("ordinary-success")], details)


def _organiser(evidence: Evidence) -> Section:
    games, nines = matches_of(evidence, GAME), matches_of(evidence, NINE_DEALS)
    skill: list[Block] = [deals_needed_text(evidence), NamedFigure("match-length")]
    if games.count < THIN:
        return Section("organiser", ORGANISER(), [TOO_FEW(thin=THIN), *skill])
    edge = first_dealer_edge(games)
    dealer = (DEALER_LOSES if edge.value < 0 else DEALER_GAINS) if edge.is_clear else DEALER_LEVEL
    lasts = GAME_LASTS(usual=games.length.value, least=games.length_at(0.05), most=games.length_at(0.95))
    details = [
        sentences(kind(count=each.count), dealer_text(each))
        for kind, each in ((IN_GAMES, games), (IN_NINES, nines))
    ]
    return Section(
        "organiser", ORGANISER(), [sentences(lasts, dealer()), *skill], [length_text(games), *details]
    )


def _about(evidence: Evidence) -> Section:
    whose = WHOSE(bots=plain_table_text(evidence.plan), rules=rules_text(evidence.plan))
    return Section("about", ABOUT(), [whose, REPUBLISH(), Command(REDRAW)])
