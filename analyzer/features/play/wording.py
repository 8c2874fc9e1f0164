"""What the terminal says during a match, apart from the cards and the score."""

from analyzer.common.language import Phrase

TITLE = Phrase("Ninety-Nine: {rules}", "ナインティナイン: {rules}")
WHO = Phrase(
    "{left} ({left_level}) sits on your left, and {right} ({right_level}) on your right.",
    "左隣は{left}（{left_level}）、右隣は{right}（{right_level}）です。",
)
SAVING = Phrase("Saved as you go in {path} (seed {seed}).", "自動で {path} に保存します（シード {seed}）。")
COMMANDS = Phrase(
    "Type cards like sa (♠A), h10, d6 or cq. You can also type hint, undo, tutor,\n"
    "review, score, help or quit.",
    "カードは sa（♠A）、h10、d6、cq のように入力します。ほかに hint（ヒント）、\n"
    "undo（待った）、tutor（コーチ）、review（検討）、score、help、quit（終了）。",
)
HELP = Phrase(
    "Take exactly as many of the nine tricks as you bid. Cards run from A down to 6.\n"
    "Your three bid cards are not played; their suits count ♦ 0, ♠ 1, ♥ 2, ♣ 3.\n"
    "Follow suit if you can. The highest trump wins, or else the highest card of\n"
    "the suit led. A trick scores 1. An exact bid scores 30, or 20 if two players\n"
    "make theirs, or 10 if all three do.",
    "9トリックのうち、ビッドした数をちょうど取るゲームです。A が最強、6 が最弱です。\n"
    "ビッドカード3枚はプレイに使わず、♦ 0、♠ 1、♥ 2、♣ 3 の合計がビッドです。\n"
    "リードされたスートがあれば必ず出します。最も強い切り札が勝ち、切り札が\n"
    "なければ、リードされたスートの最も強いカードが勝ちます。1トリック1点。\n"
    "ビッド成功は、1人なら30点、2人なら20点ずつ、3人なら10点ずつです。",
)
PREMIUM_HELP = Phrase(
    "A declare (30) or a reveal (60) pays you if you make your bid, and each of\n"
    "the other two if you miss it.",
    "デクレア（30点）とリビール（60点）の点は、ビッドに成功すれば自分に、\n失敗すればほかの2人に入ります。",
)
TYPING_HELP = Phrase(
    "  sa, as, ♠A   a card; a rank or a suit alone will do if just one card fits\n"
    "  hint         the best choices and why, from what you can see\n"
    "  undo         take back your last choice in this deal\n"
    "  tutor        turn the warning before a blunder on or off\n"
    "  review       review your play in the last finished deal\n"
    "  retry 5      play that deal again from trick 5, or from bid or call\n"
    "  score        the score sheet\n"
    "  quit         save and leave",
    "  sa、as、♠A            カード（1枚に決まるなら、ランクかスートだけでも可）\n"
    "  hint（ヒント）        見えている情報から、よい手とその理由を表示\n"
    "  undo（待った）        このラウンドの直前の手を取り消す\n"
    "  tutor（コーチ）       大悪手を打つ前の警告をオン・オフする\n"
    "  review（検討）        直前に終わったラウンドを検討する\n"
    "  retry 5（やり直し 5） そのラウンドを第5トリックから練習する（bid、call も可）\n"
    "  score（得点）         得点表\n"
    "  quit（終了）          保存して終了",
)
CARDS_ARE_DEALT = Phrase(
    "The cards that you had not seen are dealt afresh, to fit the deal so far.",
    "見えていなかったカードは、ここまでの経過に合うように配り直しています。",
)
NO_DIFFERENCE = Phrase(
    "There is nothing to choose: any card you may play comes to the same.",
    "出せるカードはどれを選んでも同じです。",
)
UNDONE = Phrase("Your last choice is taken back.", "直前の手を取り消しました。")
TUTOR_ON = Phrase(
    "The tutor is on, and warns you before a costly choice stands.",
    "コーチをオンにしました。損の大きい手には、確定する前に警告します。",
)
TUTOR_OFF = Phrase("The tutor is off.", "コーチをオフにしました。")
AFTER_WARNING = Phrase(
    "Choose again, type hint to see why, or repeat your choice to let it stand.",
    "選び直すか、hint で理由を見てください。同じ手をもう一度入力すると確定します。",
)
NO_DEAL_YET = Phrase("No deal is finished yet.", "終わったラウンドがまだありません。")
HOW_TO_RETRY = Phrase(
    "To play this deal again, type retry and a trick's number, or bid or call.",
    "やり直すには、retry のあとにトリックの番号か、bid、call を入力します。",
)
RETRYING = Phrase(
    "This is deal {number} again, for practice: it does not count. Type quit to go back to the match.",
    "第{number}ラウンドをやり直します。練習なので得点には入りません。quit でマッチに戻ります。",
)
ALREADY_RETRYING = Phrase(
    "Finish this practice deal first, or type quit.",
    "先にこの練習ラウンドを終えるか、quit と入力してください。",
)
BACK_TO_MATCH = Phrase("Back to the match.", "マッチに戻ります。")
CANNOT_SKIP = Phrase("A turn cannot be skipped.", "手番は飛ばせません。")
NOT_A_COMMAND = Phrase(
    "{text} is not a command. Type help for the list.",
    "{text} というコマンドはありません。help で一覧を表示します。",
)
ASK_NEXT = Phrase(
    "Press Enter for the next deal, or type review> ", "Enter で次のラウンドへ（review で検討）> "
)
ASK_REVIEW = Phrase("Review your play now? (Y/n)> ", "あなたのプレイを検討しますか？（Y/n）> ")
TO_RESUME = Phrase(
    "The match is saved. To go on with it:\n  ninety-nine-sim play --resume {path}",
    "マッチを保存しました。続きを遊ぶには:\n  ninety-nine-sim play --resume {path}",
)
TO_REVIEW = Phrase(
    "For a review as a page with the cards drawn:\n  ninety-nine-sim review {path} --output {page}",
    "カードの絵つきのページで検討するには:\n  ninety-nine-sim review {path} --output {page}",
)
TO_DRILL = Phrase(
    "To drill your mistakes:\n  ninety-nine-sim quiz {path}",
    "ミスした局面を復習するには:\n  ninety-nine-sim quiz {path}",
)
TO_PLAY_ON = Phrase(
    "To play a deal again from one of your turns:\n  ninety-nine-sim play --from {path} --deal 1 --at 3",
    "ラウンドを途中からやり直すには:\n  ninety-nine-sim play --from {path} --deal 1 --at 3",
)
