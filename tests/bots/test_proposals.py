"""Reading what people write to a computer player."""

from random import Random

import pytest

from judge.board.mapfile import load_board
from judge.bots.deals import Deal, DealKind, turn_of
from judge.bots.helps import helps
from judge.bots.proposals import Stance, read_proposal
from judge.bots.speech import in_words
from judge.errors import Refusal
from judge.rules.variants import rulebook_for
from tests.support.random_play import crowded_position
from tests.support.table import Table

UNITS = {"france": "A PIC, A BUR, F MAO", "england": "F NTH, F ENG, A YOR", "germany": "A BEL, A RUH, F DEN"}
PEACE, ALLIES = (
    "we keep the peace until the end of Spring 1902",
    "we are allies against Germany until the end of Spring 1903",
)
CHANNEL = "we both stay out of the English Channel until the end of Spring 1902"
BELGIUM = "my fleet in the North Sea supports your army in Picardy into Belgium"
WALES = "my fleet in the English Channel convoys your army in Picardy into Wales"


def read(text, rules=()):
    table = Table("F1901M", rules, **UNITS)
    proposal = read_proposal(table.rules, table.position, "FRANCE", "ENGLAND", text)
    return in_words(table.rules, table.position, "ENGLAND", proposal.deals) or proposal.stance


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("peace?", PEACE),
        ("Dear England,\n\nI\u2019d like peace\nbetween us.\n\nYours, France", PEACE),
        ("Let\u2019s not attack each other", PEACE),
        ("How about a non-aggression pact?", PEACE),
        ("Shall we both stay out of the English Channel?", CHANNEL),
        ("dmz ENG", CHANNEL),
        ("Please don't move into the Channel.", CHANNEL),
        ("Let's make peace and stay out of the Channel", f"{PEACE}, and {CHANNEL}"),
        ("Can we keep Wales empty this turn?", "we both stay out of Wales until the end of Fall 1901"),
        (
            "Why don't we keep out of War until the end of Fall 1902?",
            "we both stay out of Warsaw until the end of Fall 1902",
        ),
        ("Shall we be friends, and both keep out of the channel?", f"{PEACE}, and {CHANNEL}"),
        ("Sorry! Peace?", PEACE),
        ("Want to team up against Germany?", ALLIES),
        ("aliance vs Germny", ALLIES),
        ("F NTH S A PIC - BEL", BELGIUM),
        ("Please suport my army from Picardy into Belgum with the North Sea", BELGIUM),
        (
            "I'll support your North Sea fleet to Belgium",
            "your army in Burgundy supports my fleet in the North Sea into Belgium",
        ),
        ("Could you support Picardy?", "my fleet in the English Channel supports your army in Picardy as it holds"),
        ("Could you convoy me to Wales?", WALES),
        ("F ENG C A PIC - WAL", WALES),
        ("Would you accept a draw?", "the game ends in a draw"),
        ("ok, deal\n\n> Shall we keep the peace?", Stance.YES),
        ("England: yes!", Stance.YES),
        ("No thanks", Stance.NO),
        ("Our deal is off.", Stance.OFF),
        ("Lovely weather for ducks.", None),
        ("I don't want peace with you", None),
        ("Germany wants peace", None),
        ("Germany is planning to attack you", None),
        ("Thanks for the support last turn!", None),
        ("I'll be back in Paris soon. The war is going well. Are you out of your mind?", None),
    ],
)
def test_what_a_message_means(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Will you support me into Belgium?", "from Burgundy into Belgium or from Picardy into Belgium"),
        ("Will you support me into Munich?", "I cannot give that support into Munich"),
        ("Stay out of Nor", "the Norwegian Sea or Norway"),
        ("Peace. DMZ Wal. DMZ Iri. DMZ Gas.", "too much at once"),
    ],
)
def test_what_is_unclear_or_impossible_is_named(text, question):
    with pytest.raises(Refusal, match=question):
        read(text)


def test_in_fog_a_refusal_does_not_say_where_its_units_are():
    with pytest.raises(
        Refusal, match=r"^You propose a support for Munich\. I must say no, and in fog I do not say why"
    ):
        read("Will you support me into Munich?", ["BLIND"])


@pytest.mark.parametrize("name", ["standard", "treaty_ports", "postmodern"])
def test_every_deal_reads_back_from_its_own_words(name):
    """The web's buttons send these words."""
    board, chance = load_board(name), Random(name)
    rules = rulebook_for(board, board.rules)
    position = crowded_position(rules, chance)
    turn, deals = turn_of(rules, position), []
    for place in board.provinces:
        *pair, third = chance.sample(sorted(board.powers), 3)
        deals.append(Deal(DealKind.KEEP_OUT, tuple(sorted(pair)), turn + 1, (place,)))
        deals.append(Deal(DealKind.ALLIANCE, tuple(sorted(pair)), turn + 3, against=third))
    offered = [
        deal
        for one in board.powers
        for other in board.powers
        if one != other
        for deal in helps(rules, position, one, other)
    ]
    assert offered
    for deal in (*deals, *chance.sample(offered, min(len(offered), 40))):
        sender, reader = chance.sample(deal.parties, 2)
        text = f"I propose that {in_words(rules, position, sender, [deal])}."
        assert read_proposal(rules, position, sender, reader, text).deals == (deal,), text
