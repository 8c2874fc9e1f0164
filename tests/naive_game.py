"""Ninety-Nine written a second time, as plainly as possible, to check the engine against.

Cards are strings such as "SA", hands are lists, seats are 0, 1, 2, and the joker is a real card. Nothing
is imported from the package.
"""

RANKS = "6789TJQKA"
BID_VALUES = {"D": 0, "S": 1, "H": 2, "C": 3}
JOKER = "JK"
PACK = [suit + rank for suit in BID_VALUES for rank in RANKS] + [JOKER]
CALLS = ["pass", "declare", "reveal"]


class NaiveGame:
    def __init__(self, hands, turn_up, premiums=True, house=()):
        self.scoring = {"trick": 1, "exact": [30, 20, 10], "declare": 30, "reveal": 60} | dict(house)
        assert [len(hand) for hand in hands] == [12, 12, 12]
        assert sorted(hands[0] + hands[1] + hands[2] + [turn_up]) == sorted(PACK)
        self.hands = [list(hand) for hand in hands]
        self.turn_up = turn_up
        self.trump = "NT" if turn_up == JOKER or turn_up[1] == "9" else turn_up[0]
        self.bid_cards = [[], [], []]
        self.callers = [0, 1, 2] if premiums else []
        self.calls = []
        self.holder, self.premium = None, "pass"
        self.leader, self.trick, self.tricks = 0, [], [0, 0, 0]

    def face(self, card):
        return self.turn_up if card == JOKER else card

    def suit(self, card):
        return self.face(card)[0]

    def rank(self, card):
        return RANKS.index(self.face(card)[1])

    def lay(self, seat, cards):
        assert len(cards) == 3 and not self.bid_cards[seat]
        for card in cards:
            self.hands[seat].remove(card)
        self.bid_cards[seat] = list(cards)

    def bid(self, seat):
        return sum(BID_VALUES[self.suit(card)] for card in self.bid_cards[seat])

    def legal_calls(self):
        if not self.callers:
            return []
        if len(self.calls) == 3:
            return ["pass", "reveal"]
        return ["pass", *CALLS[CALLS.index(self.premium) + 1 :]]

    def call(self, call):
        assert call in self.legal_calls()
        seat = self.callers.pop(0)
        if call == "reveal" and self.premium == "declare":
            self.callers.append(self.holder)
        if call != "pass":
            self.holder, self.premium = seat, call
        self.calls.append(call)

    def shown_bid_cards(self):
        return [] if self.callers or self.holder is None else self.bid_cards[self.holder]

    def shown_hand(self):
        return self.hands[self.holder] if not self.callers and self.premium == "reveal" else []

    def turn(self):
        return (self.leader + len(self.trick)) % 3

    def legal_cards(self):
        hand = self.hands[self.turn()]
        if not self.trick:
            return list(hand)
        return [card for card in hand if self.suit(card) == self.suit(self.trick[0])] or list(hand)

    def play(self, card):
        assert not self.callers and card in self.legal_cards()
        self.hands[self.turn()].remove(card)
        self.trick.append(card)
        if len(self.trick) == 3:
            trumps = [each for each in self.trick if self.suit(each) == self.trump]
            followers = [each for each in self.trick if self.suit(each) == self.suit(self.trick[0])]
            best = max(trumps or followers, key=self.rank)
            self.leader = (self.leader + self.trick.index(best)) % 3
            self.tricks[self.leader] += 1
            self.trick = []

    def points(self):
        assert self.hands == [[], [], []]
        points = [self.scoring["trick"] * tricks for tricks in self.tricks]
        makers = [seat for seat in range(3) if self.tricks[seat] == self.bid(seat)]
        for seat in makers:
            points[seat] += self.scoring["exact"][len(makers) - 1]
        if self.holder is not None:
            others = [seat for seat in range(3) if seat != self.holder]
            for seat in [self.holder] if self.holder in makers else others:
                points[seat] += self.scoring[self.premium]
        return points
