"""Move values by plain recursion, with the hole card dealt first as it is at a table.

A *world* is a hole card (None under ENHC) with the cards that then remain; `worlds` maps each to its chance.
"""

from collections import Counter
from functools import cache


def total(cards):
    return sum(cards) + 10 if 1 in cards and sum(cards) <= 11 else sum(cards)


def draws(shoe):
    for card, copies in Counter(shoe).items():
        at = shoe.index(card)
        yield card, copies / len(shoe), shoe[:at] + shoe[at + 1 :]


@cache
def showdown(player, dealer, shoe, h17):
    points = total(dealer)
    if points == 21 and len(dealer) == 2:
        return -1
    if points > 21:
        return 1
    if points > 17 or (points == 17 and not (h17 and sum(dealer) == 7)):
        return (player > points) - (player < points)
    return sum(
        chance * showdown(player, tuple(sorted((*dealer, card))), rest, h17)
        for card, chance, rest in draws(shoe)
    )


class BruteForce:
    def __init__(self, rules, up):
        self.rules, self.up = rules, up

    def values(self, hand, unseen):
        shoe = tuple(sorted(unseen))
        worlds = {(None, shoe): 1.0}
        if self.rules.peek:
            worlds = {
                (hole, rest): chance for hole, chance, rest in draws(shoe) if {hole, self.up} != {1, 10}
            }
        survives = sum(worlds.values())
        values = self.moves(hand, worlds, may_double=len(hand) == 2)
        if len(hand) == 2 and hand[0] == hand[1]:
            values["split"] = 2 * sum(
                self.split_hand(*after) for after in self.after_a_card(hand[:1], worlds)
            )
        if len(hand) == 2 and self.rules.surrenders_early_to(self.up):
            kept = {move: value - (1 - survives) for move, value in values.items()}
            return kept | {"keep": max(kept.values()), "surrender": -0.5}
        values = {move: value / survives for move, value in values.items()}
        return values | (
            {"surrender": -0.5} if len(hand) == 2 and self.rules.may_surrender_to(self.up) else {}
        )

    def moves(self, hand, worlds, may_double):
        drawn = list(self.after_a_card(hand, worlds))
        values = {"stand": self.stand(hand, worlds), "hit": sum(self.best(*after) for after in drawn)}
        if may_double and self.rules.may_double_on(total(hand), total(hand) != sum(hand)):
            values["double"] = 2 * sum(self.stand(*after) for after in drawn)
        return values

    def split_hand(self, hand, worlds):
        if hand[0] == 1 and not self.rules.hit_split_aces:
            return self.stand(hand, worlds)
        return self.best(hand, worlds, self.rules.double_after_split)

    def best(self, hand, worlds, may_double=False):
        if total(hand) >= 21:
            return self.stand(hand, worlds)
        return max(self.moves(hand, worlds, may_double).values())

    def stand(self, hand, worlds):
        if total(hand) > 21:
            return -sum(worlds.values())
        return sum(
            chance
            * showdown(total(hand), (self.up, hole) if hole else (self.up,), shoe, self.rules.hits_soft_17)
            for (hole, shoe), chance in worlds.items()
        )

    def after_a_card(self, hand, worlds):
        by_card = {}
        for (hole, shoe), chance in worlds.items():
            for card, card_chance, rest in draws(shoe):
                by_card.setdefault(card, {})[hole, rest] = chance * card_chance
        return (((*hand, card), after) for card, after in by_card.items())
