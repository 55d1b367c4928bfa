"""The guides' example mails are really sent, their links lead somewhere, and the reference is fresh."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from judge.features.learning.commands import reference
from judge.game.conduct import CONDUCT
from judge.game.settings import about_rule
from judge.reading.syntax import COMMANDS
from judge.rules.variants import RULES
from judge.web import manual
from tests.support.answers import obeyed, passed_over
from tests.support.club import enter
from tests.support.office import MASTER, POWERS, address, password

DOCS = Path(__file__).parents[1] / "docs"


def examples(page):
    """Each mail, with the lines that the page shows of its answer."""
    found = []
    for kind, text in re.findall(r"```(mail|answer)\n(.*?)```", (DOCS / page).read_text(), re.DOTALL):
        if kind == "mail":
            found.append((text, []))
        else:
            found[-1][1].extend(text.splitlines())
    return found


def with_real_passwords(page):
    return [
        (body.replace("my-secret", password("france")).replace("gm-secret", password("master")), shown)
        for body, shown in examples(page)
    ]


def send_all(office, sender, mails):
    assert mails
    for body, shown in mails:
        answers = office.send(sender, body)
        for mail in answers:
            obeyed(mail.text)
        assert_shows(answers[0].text, shown)


def assert_shows(text, lines):
    assert [line for line in lines if line not in text] == [], text


def section(page, heading):
    return (DOCS / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]


def in_tables(text):
    """The code in the tables' rows."""
    return [code for row in text.splitlines() if row.startswith("|") for code in re.findall("`(.+?)`", row)]


def test_the_learners_guide(office):
    send_all(office, address("new"), examples("learning.md"))
    assert "That was right" in office.ask(address("new"), examples("learning.md")[1][0])
    for line in in_tables(section("learning.md", "Take the tutorial")):
        obeyed(office.ask(address("new"), line), "lesson")


def test_the_players_guide(office):
    office.create()
    for power in sorted(set(POWERS) - {"france"}):
        office.send(address(power), f"JOIN {power}@demo secret1")
    send_all(office, address("france"), examples("playing.md"))
    assert office.orders("france") == ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE H"]


@pytest.mark.parametrize(
    ("page", "sender", "orders"),
    [
        ("orders.md", address("france"), ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE - MAO"]),
        ("press.md", address("france"), []),
        ("mail.md", address("france"), ["A MAR H", "A PAR - BUR"]),
        ("deadlines.md", MASTER, []),
        ("classic.md", MASTER, []),
    ],
)
def test_a_guide_that_begins_in_the_first_spring(game, page, sender, orders):
    send_all(game, sender, with_real_passwords(page))
    assert game.orders("france") == orders


def test_every_spelling_of_a_move_is_accepted(office):
    french = (
        "A Par, A Mar, F Bre, F Mao, F Nth, F Ska, A Yor, A Nwy, F Edi, F Lon, F Stp/sc, F Nap, A Vie, A Bud, A War"
    )
    office.create(settings=f"RULE POWER_CHOICE\nPOSITION S1901M\nFrance: {french}\nGermany: A Mun\nEND")
    for power in POWERS:
        office.send(address(power), f"JOIN {power}@demo {password(power)}")
    for heading in ("Order in Spring and Fall", "Use another site's spelling"):
        for spelling in in_tables(section("orders.md", heading)):
            answer = office.order("france", f"CLEAR\n{spelling}", among_prose=True)
            # Only the remark after an order may be passed over.
            assert all(spelling.endswith(words) and words != spelling for words in passed_over(answer)), answer
            expected = 15 if spelling.startswith("Everything") else 1 + ("with support" in spelling)
            assert len(office.orders("france")) == expected, spelling


def test_the_guide_to_results(game):
    report, explanation = re.findall(r"\n\n```\n(.*?)```", (DOCS / "results.md").read_text(), re.DOTALL)
    results = game.play(france="A Par - Bur\nA Mar S A Par - Bur", germany="A Mun - Bur")
    assert_shows(results, (report + explanation).splitlines())


def test_the_guide_to_studying_a_position(game):
    game.play(france="A Par H")
    send_all(game, address("france"), with_real_passwords("results.md"))


def test_the_rulings_on_mistakes(game):
    [(body, shown)] = with_real_passwords("rulings.md")
    assert_shows(game.ask(address("france"), body), shown)
    assert game.orders("france") == ["A PAR - BUR"]


def test_the_masters_guide(office):
    create, invite, *rest = examples("mastering.md")
    send_all(office, MASTER, [create, invite])
    for power in POWERS:
        office.send(address("ann" if power == "italy" else power), f"JOIN {power}@demo secret1 sesame")
    assert office.game.in_play
    send_all(office, MASTER, rest)
    assert office.game is None


def test_the_other_ways_to_start(office):
    send_all(office, MASTER, examples("starting.md"))
    places = re.findall(r"(\w+) \(standard\): (\d) places", office.ask(MASTER, "LIST"))
    assert dict(places) == {"five": "5", "friends": "7", "moved": "2"}


def test_the_club_guide(office):
    send_all(office, MASTER, examples("club.md"))
    assert office.store.games.load("league").terms.misses == 2


def test_the_guide_to_tournaments(office):
    create, entry, *rest = examples("tournaments.md")
    send_all(office, MASTER, [create])
    send_all(office, address("ann"), [entry])
    enter(office, [power.title() for power in POWERS])
    send_all(office, MASTER, rest)
    assert "scored by C-Diplo" in office.ask(MASTER, "STANDINGS cup")
    assert office.store.games.load("cup-r1b1").in_play


def test_the_guide_to_fog(office):
    create, support = with_real_passwords("fog.md")
    send_all(office, MASTER, [create])
    for power in POWERS:
        office.send(address(power), f"JOIN {power}@demo {password(power)}")
    send_all(office, address("france"), [support])
    office.say("germany", "A Mun - Bur")
    [results] = [mail.text for mail in office.pass_deadline() if mail.to == address("france")]
    assert_shows(results, section("fog.md", "Read your results").split("```")[1].splitlines())


def test_the_guide_to_payola(office):
    office.start("payola")
    send_all(office, address("france"), with_real_passwords("payola.md"))
    assert len(office.orders("france")) == 5


def test_the_command_reference_is_up_to_date():
    assert (DOCS / "commands.md").read_text() == reference.page(), "Run `make docs`, and commit docs/commands.md."


def test_the_command_reference_has_every_command_and_rule_as_its_help_words_it():
    tokens = manual.parse(reference.page())
    words = " ".join(" ".join("".join(part.content for part in t.children or [t]) for t in tokens).split())
    commands = [entry for entry in COMMANDS.values() if not entry.hidden]
    helps = [*(entry.help for entry in commands), *map(about_rule, (*CONDUCT, *RULES))]
    names = [text for entry in commands for text in (entry.syntax, *entry.aliases)]
    assert [text for text in helps + names if " ".join(text.split()) not in words] == []


def test_every_link_between_pages_leads_to_a_page_and_a_heading():
    pages = [*DOCS.glob("*.md"), DOCS.parent / "README.md", DOCS.parent / "CONTRIBUTING.md"]
    parsed = {page.resolve(): manual.parse(page.read_text()) for page in pages}
    anchors = {page: {token.attrGet("id") for token in tokens} for page, tokens in parsed.items()}
    dead = []
    for page, tokens in parsed.items():
        for link in map(urlsplit, (*manual.targets(tokens, "href"), *manual.targets(tokens, "src"))):
            target = (page.parent / link.path).resolve() if link.path else page
            if not link.scheme and not (link.fragment in anchors.get(target, ()) if link.fragment else target.exists()):
                dead.append(f"{page.name} links to {link.geturl()}")
    assert dead == []


def test_the_readmes_first_mail_starts_a_game_and_plays_a_turn(office):
    readme = (DOCS.parent / "README.md").read_text()
    [(sender, body)] = re.findall(r"printf 'From: (\S+?)\\n\\n(.*?)' \|", readme, re.DOTALL)
    reply, *rest = office.send(sender, body.replace("\\n", "\n"))
    [results] = [mail for mail in rest if "results" in mail.subject]
    obeyed(reply.text)
    assert "Fleet Brest -> Mid-Atlantic Ocean." in results.text
    sign_on = re.search(r"^SIGNON \S+", results.text, re.MULTILINE)[0]
    assert sign_on in reply.text
    obeyed(office.ask(sender, f"{sign_on} my-secret\nA Bur H"), "Army Burgundy HOLD")


@pytest.mark.parametrize(
    ("topic", "answer"),
    [("SET", "SET WAIT"), ("convoys", "F Nth C A Yor - Nwy"), ("smite", "RULE RELIGION"), ("bad_taste", "Bullock")],
)
def test_help_answers_what_a_newcomer_would_ask(office, topic, answer):
    assert answer in office.ask(MASTER, f"HELP {topic}")


def test_the_python_example_prints_what_the_page_says(capsys):
    program, output = re.findall(r"```\w+\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == output


def test_the_architecture_names_files_that_exist():
    page, package = (DOCS / "architecture.md").read_text(), DOCS.parent / "judge"
    files = re.findall(r"`(\w+/[\w/]+\.py)`", page)
    assert files and [file for file in files if not ((package / file).exists() or (DOCS.parent / file).exists())] == []
