"""One seat of a deal record, counted from its card codes without any of the product's measures."""

from collections import Counter


class PlainHand:
    def __init__(self, record, seat):
        def named(cards):
            return [record["turn_up"] if card == "JK" else card for card in cards]

        self.dealt, self.laid = named(record["hands"][seat]), named(record["bid_cards"][seat])
        self.kept = [card for card in self.dealt if card not in self.laid]
        self.trump, self.seat, self.joker = record["trump"], seat + 1, record["turn_up"]
        self.suits, self.ranks = (Counter(card[place] for card in self.kept) for place in (0, 1))
        self.trumps = self.suits[self.trump]
        self.sides = [self.suits[suit] for suit in "SHDC" if suit != self.trump]
        self.voids = self.sides.count(0)
        self.lead = named(record["play"])[0] if seat == 0 else ""

        bids = [sum("DSHC".index(card[0]) for card in named(laid)) for laid in record["bid_cards"]]
        self.bid, self.tricks = bids[seat], record["tricks"][seat]
        calls = record["calls"]
        callers = [0, 1, 2, calls.index("declare") if "declare" in calls else None]
        made = [(caller, call) for caller, call in zip(callers, calls, strict=False) if call != "pass"]
        holder, premium = made[-1] if made else (None, None)
        self.premium, self.against = (premium, None) if holder == seat else (None, premium)
        self.holder_bid = None if holder is None else bids[holder]
        self.holder_made = holder is not None and record["tricks"][holder] == bids[holder]

    @staticmethod
    def count(cards, ranks="AKQJT9876", suit=None):
        return sum(card[1] in ranks and suit in (None, card[0]) for card in cards)
