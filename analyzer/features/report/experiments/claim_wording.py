"""The words of the claims, and of the effects that test them."""

from analyzer.common.language import Phrase

SAYINGS = (
    Phrase("When in doubt, bid 3", "迷ったら3をビッドせよ"),
    Phrase("Bids average three", "ビッドの平均は3"),
    Phrase(
        "♦ and ♠ are laid away most, so side aces and kings win most in ♣ and least in ♦",
        "♦と♠はよく伏せられる。だからサイドのAとKは♣でいちばん勝ちやすく、♦でいちばん勝ちにくい",
    ),
    Phrase("Middle cards (9, 10, J) are the best to lay away", "伏せるなら中位のカード（9・10・J）"),
    Phrase("The lead changes the best bid", "最初のリードがあるかどうかで最善のビッドは変わる"),
    Phrase("Clubs are an awkward trump", "♣が切り札のラウンドは難しい"),
    Phrase(
        "With ♦ trump, lay away high trumps and bid low", "♦が切り札なら、高い切り札を伏せて低くビッドせよ"
    ),
    Phrase("Take the tricks you need early", "必要なトリックは早めに取れ"),
    Phrase("Declaring pays fairly often, revealing rarely", "デクレアはそこそこ得になるが、リビールはまれ"),
)
PARAPHRASED = Phrase(
    "After David Parlett's Penguin Book of Card Games.",
    "デビッド・パーレット『The Penguin Book of Card Games』の記述の要旨。",
)
SOURCES = {
    1: Phrase("Players attribute it to David Parlett.", "デビッド・パーレットの言葉として伝えられています。"),
    2: PARAPHRASED,
    3: PARAPHRASED,
}
LABELS = {
    "three_in_doubt": Phrase(
        "Gain from bidding 3, when the best other bid looks within {close} points of it",
        "3とほかの最善のビッドの見込みが{close}点差以内のとき、3を選ぶ損得",
    ),
    "always_three": Phrase(
        "Gain from bidding 3 whenever the suits allow it", "3をビッドできる手札で必ず3にする損得"
    ),
    "mean_bid": Phrase("Mean bid", "ビッドの平均"),
    "total_nine": Phrase("Deals whose three bids add up to nine", "3人のビッドの合計が9になるラウンド"),
    "low_suits_laid": Phrase(
        "Chance of being laid: the lesser of ♦ and ♠, less the greater of ♥ and ♣",
        "伏せられる率：♦と♠の低いほう − ♥と♣の高いほう",
    ),
    "clubs_win": Phrase(
        "A led side ace or king wins: ♣, less the best other suit",
        "リードしたサイドのA・Kの勝率：♣ − ほかで最高のスート",
    ),
    "diamonds_lose": Phrase("The same: the worst other suit, less ♦", "同じ勝率：ほかで最低のスート − ♦"),
    "middle_over_low": Phrase(
        "Chance of being laid: 9, 10 and J, less 6, 7 and 8", "伏せられる率：9・10・J − 6・7・8"
    ),
    "middle_over_high": Phrase(
        "Chance of being laid: 9, 10 and J, less Q, K and A", "伏せられる率：9・10・J − Q・K・A"
    ),
    "bid_changes": Phrase(
        "Hands that bid differently with the lead and as dealer",
        "リードする席とディーラーの席とでビッドが変わる手札",
    ),
    "heeding_seat": Phrase(
        "On those hands, what the leader gains by not bidding as the dealer would",
        "その手札で、リードする人が席に合わせてビッドする損得",
    ),
    "leader_higher": Phrase(
        "The same hand's bid with the lead, less its bid as dealer",
        "同じ手札のビッド：リードする席 − ディーラーの席",
    ),
    "leader_margin": Phrase("The leader's mean margin", "リードする席の平均得点差"),
    "clubs_made": Phrase(
        "Bids made: the worst other trump suit, less ♣", "成功率：ほかで最低の切り札 − ♣が切り札"
    ),
    "clubs_bid": Phrase(
        "Mean bid: ♣ trump, less the other trump suits", "平均ビッド：♣が切り札 − ほかの切り札"
    ),
    "high_diamonds_laid": Phrase(
        "Chance that a trump A, K or Q is laid: ♦, less the other trump suits",
        "切り札のA・K・Qが伏せられる率：♦ − ほかの切り札",
    ),
    "diamonds_bid": Phrase(
        "Mean bid: the other trump suits, less ♦ trump", "平均ビッド：ほかの切り札 − ♦が切り札"
    ),
    "high_diamonds_made": Phrase(
        "Bids made with ♦ trump: hands that laid a high trump, less hands that kept them all",
        "♦が切り札のときの成功率：高い切り札を伏せた手札 − すべて残した手札",
    ),
    "always_high_diamonds": Phrase(
        "Gain from always laying one, over always keeping them, with the same hands",
        "同じ手札で、必ず伏せる場合の損得（必ず残す場合との差）",
    ),
    "early": Phrase(
        "Margin of heuristic with this rule, against two without it",
        "この方針の heuristic が、方針のない2人を相手に得る得点差",
    ),
    "declares": Phrase(
        "Hands that the bot declares, when nobody has called",
        "まだ誰も宣言していないとき、ボットがデクレアする手札",
    ),
    "declares_gain": Phrase("Their gain over passing", "その手札の、パスと比べた損得"),
    "reveals": Phrase(
        "Hands that the bot reveals, when it may", "リビールできるとき、ボットがリビールする手札"
    ),
    "declare_pays_calls": Phrase("Hands on which declaring beats passing", "デクレアがパスより得な手札"),
    "declare_pays_baseline": Phrase("The same, at a table of heuristic", "同上（heuristic の卓）"),
    "reveal_pays_calls": Phrase("Hands on which revealing beats passing", "リビールがパスより得な手札"),
    "reveal_pays_baseline": Phrase("The same, at a table of heuristic", "同上（heuristic の卓）"),
    "declares_among_experts": Phrase(
        "Gain of the bot's declares at the expert table", "ボットのデクレアの損得（エキスパートの卓）"
    ),
    "reveals_among_experts": Phrase(
        "Gain of the bot's reveals at the expert table", "ボットのリビールの損得（エキスパートの卓）"
    ),
}
