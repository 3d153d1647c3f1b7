import pytest

from bjtrainer.engine.cards import parse_cards
from bjtrainer.engine.events import (
    Asked,
    Box,
    DealerDrew,
    Dealt,
    DiscardsShuffled,
    HandTurned,
    HoleTurned,
    RoundEnded,
    Settled,
)
from bjtrainer.engine.moves import Action, IllegalActionError, Stage
from bjtrainer.engine.round import Round
from bjtrainer.engine.rules import Rules
from bjtrainer.engine.shoe import Shoe
from tests.engine.stacking import only, play


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "net", "dealer_cards"),
    [
        pytest.param("ENHC", "A 9 K", "", 15, 1, id="no card for a blackjack against a nine"),
        pytest.param("ENHC", "A T K 5", "", 15, 2, id="one card for a blackjack against a ten"),
        pytest.param("ENHC", "T A 6 T K", "y h", 0, 2, id="one card for insurance on a bust hand"),
        pytest.param("ENHC", "T A 6 T", "n h", -10, 1, id="no card for a bust hand"),
        pytest.param("ENHC", "8 T 8 T T A", "p s s", -20, 2, id="a late blackjack takes both splits"),
        pytest.param("ENHC", "5 T 6 T A", "d", -20, 2, id="a late blackjack beats three cards of 21"),
        pytest.param("ENHC ES10", "T T 6", "r", -5, 1, id="early surrender with no hole card"),
        pytest.param("ES", "T A 6 K", "k y", 0, 2, id="a kept hand is offered insurance"),
        pytest.param("ES", "T 9 6 K", "r", -5, 2, id="surrender to a nine is an ordinary move"),
        pytest.param("ES", "A T K 9", "", 15, 2, id="a blackjack is not asked to surrender"),
        pytest.param("HSA", "A 6 A T 5 4 9 T", "p d s", 30, 3, id="split aces play on under HSA"),
        pytest.param("RSA", "A 6 A T A 9 T", "p s", 20, 3, id="a resplit may be declined"),
        pytest.param("RSA SP2", "A 6 A T A A T", "p", 20, 3, id="aces at the split limit stand"),
        pytest.param("1:1", "A 9 K 9", "", 10, 2, id="even money for a blackjack"),
        pytest.param("", "5 9 6 9 T", "h", 10, 2, id="21 stands by itself"),
    ],
)
def test_payout_and_the_dealers_draw(rules, cards, moves, net, dealer_cards):
    events = play(rules, cards, moves)
    assert events[-1] == RoundEnded((net * 1000,))
    assert len(only(DealerDrew, events)) == dealer_cards


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "reason"),
    [
        ("ES", "T T 6 9", "k r", "already kept"),
        ("ES10", "T A 6 9", "n r", "against an ace"),
        ("NDAS", "8 6 8 T 3", "p d", "after a split"),
        ("D9", "A 6 8 T", "d", "hard 9, 10 or 11"),
        ("SP2", "8 6 8 T 8", "p p", "2 hands at most"),
        ("RSA", "A 6 A T A", "p h", "only one card"),
        ("HSA", "A 6 A T A", "p p", "resplitting aces"),
        ("", "T A 6 9", "h", "insurance first"),
    ],
)
def test_a_refused_move_says_why(rules, cards, moves, reason):
    with pytest.raises(IllegalActionError, match=reason):
        play(rules, cards, moves)


def test_a_refused_move_leaves_the_round_waiting():
    shoe = Shoe(parse_cards("T 9 6 9 5"))
    round_ = Round(Rules(), shoe, [Box(0, 10_000)])
    next(event for event in round_ if isinstance(event, Asked))
    with pytest.raises(IllegalActionError):
        round_.answer(Action.SPLIT)
    with pytest.raises(IllegalActionError):
        next(round_)
    round_.answer(Action.HIT)
    assert list(round_)[-1] == RoundEnded((10_000,))


def test_every_seat_surrenders_early_before_any_insures():
    events = play("ES", "T T A 6 9 7", "k k n n s s", seats=2)
    stages = [event.choice.stage for event in only(Asked, events)]
    assert stages == [Stage.EARLY_SURRENDER] * 2 + [Stage.INSURANCE] * 2 + [Stage.PLAY] * 2


def test_a_split_hand_is_finished_before_the_next_gets_a_card():
    events = play("", "8 6 8 T 8 2 9 T T T", "p p h s s s")
    assert [event.hand for event in only(Dealt, events)[2:]] == [0, 0, 0, 1, 2]


@pytest.mark.parametrize(
    ("cards", "moves"),
    [("T 6 6 T T", "h"), ("5 7 6 T T", "d"), ("9 7 9 T T T", "p s s"), ("T 7 6 T", "r"), ("A 7 K T", "")],
)
def test_face_down_cards_turn_before_the_dealer_plays(cards, moves):
    kinds = [type(event) for event in play("LS", cards, moves, face_down=True)]
    assert kinds.count(HandTurned) == 1
    assert kinds.index(HandTurned) < kinds.index(HoleTurned)


def test_a_face_down_hand_that_stands_turns_at_settlement():
    events = play("", "T 7 2 T 5", "h s", face_down=True)
    assert [event.face_up for event in only(Dealt, events)] == [False, False, True]
    assert [type(event) for event in events[-3:]] == [HandTurned, Settled, RoundEnded]


def test_discards_and_burn_cards_finish_a_round_that_empties_the_shoe():
    shoe = Shoe(parse_cards("5 T T T 9 T 6"), burn_cards=1, shuffle=lambda cards: cards[::-1])
    play("", shoe, "s")
    assert not shoe.needs_shuffle
    events = play("", shoe, "s")
    assert only(DiscardsShuffled, events) == [DiscardsShuffled(parse_cards("9 T T T 5"))]
    assert events[-1] == RoundEnded((10_000,))
    assert shoe.needs_shuffle


def test_a_round_with_no_cards_left_is_void_even_for_a_bust_hand():
    assert play("", "T T 6 6 9 T T", "h s", seats=2)[-1] == RoundEnded((0, 0), void=True)
