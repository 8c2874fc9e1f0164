"""What the terminal says during a match, apart from the cards and the score."""

from analyzer.common.language import Phrase

WHO = Phrase("{left} ({left_level}) sits on your left, and {right} ({right_level}) on your right.")
COMMANDS = Phrase(
    "Type cards like sa (♠A), h10, d6 or cq. You can also type hint, undo, tutor,\n"
    "review, score, help or quit."
)
HELP = Phrase(
    "Take exactly as many of the nine tricks as you bid. Cards run from A down to 6.\n"
    "Your three bid cards are not played; their suits count ♦ 0, ♠ 1, ♥ 2, ♣ 3.\nFollow suit if you can. "
    "The highest trump wins, or else the highest card of\nthe suit led. A trick scores {trick}. "
    "An exact bid scores {exact}, or {two} if two players\nmake theirs, or {three} if all three do."
)
PREMIUM_HELP = Phrase(
    "A declare ({declare}) or a reveal ({reveal}) pays you if you make your bid, and each of\n"
    "the other two if you miss it."
)
TYPING_HELP = Phrase(
    "  sa, as, ♠A   a card; a rank or a suit alone will do if just one card fits\n"
    "  hint         the best choices and why, from what you can see\n"
    "  undo         take back your last choice in this deal\n"
    "  tutor        turn the warning before a blunder on or off\n"
    "  review       review your play in the last finished deal\n  retry 5      play that deal again from "
    "trick 5, or from bid or call\n  score        the score sheet\n  quit         save and leave"
)
TUTOR_ON = Phrase("The tutor is on, and warns you before a costly choice stands.")
TUTOR_OFF = Phrase("The tutor is off.")
RETRYING = Phrase(
    "This is deal {number} again, for practice: it does not count. Type quit to go back to the match."
)
TO_RESUME = Phrase("The match is saved. To go on with it:\n  ninety-nine-sim play --resume {path}")
TO_REVIEW = Phrase(
    "For a review as a page with the cards drawn:\n  ninety-nine-sim review {path} --output {page}"
)
TO_PLAY_ON = Phrase(
    "To play a deal again from one of your turns:\n  ninety-nine-sim play --from {path} --deal 1 --at 3"
)
