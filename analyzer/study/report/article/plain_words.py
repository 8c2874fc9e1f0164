"""The lines of the basic strategy as a teacher would say them. Each must make sense alone, as a headline.

They are looked up by the line's English text. A line that has no entry is shown as it is written.
"""

from analyzer.common.language import Phrase

PLAIN_WORDS = {
    "points = 3 * trumps + 2 * aces + kings + high trumps - sixes": Phrase(
        "Count your twelve cards: 3 for each trump, 2 for each ace, 1 for each king, 1 more for each A, K or "
        "Q of trumps, and −1 for each six. So the ace of trumps counts 6."
    ),
    "if NT, bid aces + kings - sixes": Phrase("At no trump, bid your aces and kings, less your sixes."),
    "bid (points - 3) / 3": Phrase(
        "With a trump suit, take 3 from that count and divide by 3. Bid as near to that as your cards allow."
    ),
    "keep the most trumps + aces": Phrase(
        "Of the ways to lay your bid, take one that keeps the most trumps and aces."
    ),
    "keep the most voids": Phrase("If you still have a choice, empty a side suit."),
    "lay the most middle cards": Phrase("After that, lay jacks, tens and nines."),
    "keep the most sixes": Phrase("Last, keep your sixes."),
    "if bid 0 and 0 trumps and no unsafe suits, reveal": Phrase(
        "Reveal a bid of 0 if you hold no trump and every suit is safe."
    ),
    "if bid 0 and 0 trumps and 1 unsafe suit and sixes + voids >= 4, declare": Phrase(
        "Declare a bid of 0 if you hold no trump, just one suit is unsafe, and your sixes and side voids "
        "come to four or more."
    ),
    "spare = trumps + top cards - tricks needed": Phrase(
        "Keep count of your spare winners: your trumps plus your top cards, less the tricks that you need."
    ),
    "if holder needs 0 and the holder is winning, play the highest loser": Phrase(
        "If a player who declared or revealed wants no more tricks and is winning this one, stay under with "
        "your highest loser."
    ),
    "if holder needs 0, lead the lowest side card": Phrase(
        "Against a player who declared or revealed and wants no more tricks, lead your lowest side card."
    ),
    "if 0 tricks to lose, lead the highest trump": Phrase(
        "If you need every trick that is left, lead your highest trump."
    ),
    "if tricks to lose >= 2 and trumps > tricks needed and top cards >= tricks needed, "
    "lead the highest trump": Phrase(
        "Lead your highest trump if you have two or more tricks to lose, more trumps than the tricks that "
        "you need, and enough top cards (the highest left in their suits) to win them."
    ),
    "if needs 1 and tricks to lose >= 2, lead the lowest top card": Phrase(
        "If you need just one more trick and have two or more to lose, lead your lowest top card."
    ),
    "if needs other than 0 and 0 trumps, lead the lowest top card": Phrase(
        "With no trump in hand, lead your lowest top card, unless you have exactly your bid."
    ),
    "if needs other than 0, lead the highest card of the shortest side suit": Phrase(
        "Unless you have exactly your bid, lead the highest card of your shortest side suit. With no trump "
        "in hand, first cash any card that is the highest left in its suit."
    ),
    "if 1 trick to lose and cannot follow and a top card, play the lowest side card": Phrase(
        "If you have just one trick to lose, hold a top card and cannot follow, throw your lowest side card."
    ),
    "if 1 or 2 tricks to lose and spare >= 2, play the lowest loser": Phrase(
        "With one or two tricks to lose and two or more spare winners, duck with your lowest loser."
    ),
    "if needs 2 or more, play the lowest winner": Phrase(
        "If you need two tricks or more, beat the cards on the table as cheaply as you can."
    ),
    "if needs other than 0, play the highest winner": Phrase(
        "If you need just one more trick, or already have too many, play your highest card that beats "
        "those on the table."
    ),
    "if cannot follow and trumps >= tricks needed, play the highest card of the shortest side suit": Phrase(
        "If you cannot follow, and hold a trump for each trick that you need, throw the highest card of your "
        "shortest side suit."
    ),
    "if cannot follow and spare >= 1, play the lowest top card": Phrase(
        "If you cannot follow and have a spare winner, get rid of your lowest top card."
    ),
    "if needs 0 or spare >= 2, play the highest loser": Phrase(
        "With exactly your bid, or two or more spare winners, get rid of the highest card that loses."
    ),
    "if cannot follow, play the lowest middle card": Phrase(
        "Otherwise, when you cannot follow, throw your lowest 9, 10 or jack."
    ),
}
