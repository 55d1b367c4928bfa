"""Each typed line is obeyed or quoted back, and nothing else is obeyed."""

import textwrap
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.office import JUDGE, Office, address, password

SIGNON = f"SIGNON Idemo {password('italy')}"
# Each unit's order as it is filed, and ways to type it.
MEANT = {
    "F NAP - ION": ["F Nap - Ion", "the Italian fleet in Naples moves to the Ionian Sea"],
    "A ROM - APU": ["A Rom - Apu", "Army Rome -> Apulia", "the army in Rome moves to Apulia"],
    "A VEN S A ROM - APU": [
        "A Ven S A Rom - Apu",
        "the Italian army in Venice supports the army in Rome moving to Apulia",
    ],
}
DECOY = "A Rom - Tus"
RECEIPT = "Current orders for Italy, Movement for Spring of 1901:\n\nItaly: Army Rome -> Tuscany.\n\nEnd of orders."
NOT_MEANT = [
    f"If Austria keeps her word about the Tyrol this year, {DECOY}, and otherwise as above.",
    f"Please do not use what I sent you late on Sunday evening, {DECOY}, since that was a blunder.",
    f"France has asked me more than once for F Nap - Tys, {DECOY}, and I refused.",
    f"Si la France accepte, {DECOY}, sinon rien.",
    f"Unless Turkey writes back:\n{DECOY}",
    f"If France agrees\n{DECOY}",
    f"{DECOY}\nif France agrees",
    f"Ignore these:\n\nF Nap - Tys\n{DECOY}",
    f"> {DECOY}",
    f"| {DECOY}",
]
OLD_MAILS = [
    RECEIPT,
    f"Ysgrifennodd y Barnwr:\n\n{RECEIPT}",
    f"Vào Th 2, 2 thg 3, 2026 lúc 18:05 Gia đã viết:\n{DECOY}",
    f"2026/3/2 Judge <{JUDGE}>\n{DECOY}",
    f"Francesca wrote:\n{DECOY}",
    f"From: Francesca\n<f@example.net>\nSent: Monday\n09:10\nTo: Ilaria\n\n{DECOY}",
    f"----- Forwarded by Ilaria Rossi/Milano/Example on 03/03/2026 09:10 -----\n{DECOY}",
    "Italy: Movement for Spring of 1901\nYour orders on file\nArmy Rome \u2192 Tuscany.",
]
FOOTERS = [
    "Grazie,\nIlaria",
    "Ilaria\n\nGet Outlook for Android",
    "Inviato dal mio telefono",
    "Ilaria Rossi | Head of Sales\nExample SpA, Via Roma 1, Naples\nTel. +39 081 000 0000",
    "Ce message est confidentiel et ne peut être lu que par son destinataire. Sinon, détruisez-le.",
    "This mail is private. If you are not its addressee, please tell the sender and then clear it from your system.",
]


@pytest.fixture(scope="module")
def italy(tmp_path_factory):
    """Sends a mail to a game with no orders on file, and returns the answer and what is on file then."""

    def send(body):
        office.tick(minutes=1)
        office.say("italy", "CLEAR")
        [answer] = office.send(address("italy"), f"{SIGNON}\n{body}")
        return " ".join(answer.text.split()), office.orders("italy")

    with closing(Office(tmp_path_factory.mktemp("reading"))) as office:
        office.start(settings="RULE ALWAYS_WAIT")
        yield send


def wrapped(text, width):
    lines = (textwrap.wrap(line, width, break_on_hyphens=False) or [""] for line in text.split("\n"))
    return "\n".join(piece for pieces in lines for piece in pieces)


@st.composite
def orders(draw):
    typed = [draw(st.sampled_from(ways)) for ways in draw(st.permutations(list(MEANT.values())))]
    return draw(st.sampled_from(["\n", ", ", "; "])).join(typed)


@settings(max_examples=300)
@given(
    typed=orders(),
    talk=st.lists(st.sampled_from(NOT_MEANT), max_size=2),
    footer=st.sampled_from(["", *FOOTERS]),
    old=st.sampled_from(["", *OLD_MAILS]),
    width=st.integers(60, 90),
)
def test_however_orders_are_wrapped_and_surrounded_they_and_nothing_else_are_obeyed(
    italy, typed, talk, footer, old, width
):
    answer, on_file = italy(wrapped("\n\n".join(filter(None, [typed, *talk, footer, old])), width))
    assert on_file == sorted(MEANT)
    was_typed = any(text[0] not in ">|" for text in talk)
    assert ("not accepted" in answer) == was_typed
    assert "An earlier mail seems to start" in answer if old else "earlier mail" not in answer


@pytest.mark.parametrize("above", ["", "Thanks!\n\n", "Ciao,\nIlaria\n\n", "-----\n", "-- \nIlaria\n"])
@pytest.mark.parametrize(
    "line",
    [
        "P.S. Naples to the Tyrrhenian",
        "Napels - Tyrhenian",
        "F Npl - Trrn",
        "Oh, and keep the fleet where it is, in Naples",
        "Correction: Nap-Tys",
        "Naples should go south",
        "my fleet holds",
    ],
)
def test_a_loosely_worded_order_is_never_dropped_in_silence(italy, above, line):
    answer, on_file = italy(f"A Rom H\n\n{above}{line}")
    assert line in answer or len(on_file) == 2


@pytest.mark.parametrize(
    "body",
    [
        f"A Ven H // I changed this after a long talk with Austria, in which it was\n{DECOY}",
        f"A Ven H\n> Here is a line of advice that is long enough for a mailer to wrap it: try\n{DECOY}\n> and so on",
    ],
)
def test_a_line_that_may_be_the_end_of_a_comment_or_a_quotation_is_named(italy, body):
    answer, on_file = italy(body)
    assert on_file == ["A VEN H"] and f"{DECOY} It may be the end of the" in answer


@pytest.mark.parametrize(
    "body",
    [
        "Here are my orders for this turn, after talking it over with everyone:\nA Rom - Apu",
        "Sorry, I did not have much time this week.\nA Rom - Apu",
        "Hello judge, A Rom - Apu, thanks",
        "Italy: Army Rome -> Apulia.",
        "Revised on 3 March, 11:40:\nA Rom - Apu",
        "> Italy: Army Rome HOLD.\nA Rom - Apu\n> End of orders.",
        "// a long note to myself about what Austria and Turkey are up to this year\nA Rom - Apu",
    ],
)
def test_what_is_plainly_meant_is_taken_without_complaint(italy, body):
    answer, on_file = italy(body)
    assert (on_file, "not accepted" in answer) == (["A ROM - APU"], False)


def test_an_old_receipt_below_open_press_stays_at_home(game):
    mails = game.mail_as("italy", f"PRESS TO F\nAgreed.\n\n{RECEIPT}")
    assert mails[-1].text.endswith("\n\nAgreed.\n") and game.orders("italy") == []


def test_a_signon_below_an_unmarked_mail_of_ours_counts(game):
    game.send(address("italy"), f"{RECEIPT}\nSIGNON Idemo yourpassword\n\n{SIGNON}\nA Ven H")
    assert game.orders("italy") == ["A VEN H"]


@pytest.mark.parametrize("ending", ["Thanks,\nChristian", "\nChristian", "\nChristian\n\nSent from my phone"])
def test_a_name_below_the_orders_does_not_change_a_religion(office, ending):
    office.start("bad_taste")
    office.say("italy", "Heathen")
    assert "If it is an order, write RELIGION CHRISTIAN" in office.say("italy", f"A Rom - Apu\n{ending}")
    assert office.orders("italy") == ["3A ROM - APU", "RELIGION HEATHEN"]


def test_a_refusal_names_a_whole_word_before_a_lone_letter(office):
    office.start()
    assert "'put' is not a place" in office.say("italy", "Thanks!\n\nP.S. put the Naples fleet in the Ionian")


@pytest.mark.parametrize("label", ["P.S.", "PS:", "p.p.s."])
def test_a_plain_order_in_a_postscript_is_obeyed(office, label):
    office.start()
    office.say("italy", f"{DECOY}\n\nThanks,\nIlaria\n\n{label} F Nap - Ion")
    assert office.orders("italy") == ["A ROM - TUS", "F NAP - ION"]


def test_words_that_merely_hold_a_commands_name_stop_nothing(game):
    assert "Nothing below" not in game.say("france", "Designs on Belgium\nA Par - Bur")
    assert game.orders("france") == ["A PAR - BUR"]
