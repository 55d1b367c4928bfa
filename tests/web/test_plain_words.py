"""Pages speak the web's language, and the front page tells the variants apart."""

import re

import pytest

from judge.board.mapfile import map_text
from judge.features.learning.lessons import find_lesson
from judge.features.study.catalogue import CATALOGUE, RULE_PAGES
from judge.game.conduct import CONDUCT
from judge.game.settings import variant_names
from judge.web import manual
from judge.web.filters import for_page
from tests.support.designing import DUEL, design
from tests.support.office import JUDGE, MASTER, address, password
from tests.support.site import Site

_MAIL_TALK = re.compile(r"\b(HELP|SET|SIGNON|RULE|[Ss]end:? [A-Z]{3,})\b|-MTWTF-|Move \d+[DHW]\b|\b[A-Z]+_[A-Z]+\b")


def mail_talk(page):
    for part in page.soup.select(".by-mail"):
        part.decompose()
    return [page.text[max(found.start() - 30, 0) : found.end() + 20] for found in _MAIL_TALK.finditer(page.text)]


@pytest.mark.parametrize("variant", ["payola", "bad_taste", "fog"])
def test_a_guest_is_told_of_no_mail_command_and_of_no_master(office, variant):
    guest = Site(office).visitor()
    pages = [guest.get("/"), about := guest.get(f"/variants/{variant}"), board := about.press("Practise")]
    pages += [board.press("Give me a hint"), board.press("Save orders", orders="5 : nonsense")]
    pages += [guest.get(f"{board.path}/{end}") for end in ("seat", "sandbox")]
    assert [words for page in pages for words in mail_talk(page)] == []
    assert not any("Master" in page.text for page in pages)


def test_no_rule_or_term_of_a_game_is_told_in_a_mails_words(game, site, france, master):
    for rule in CONDUCT:
        game.say("master", f"RULE {rule}")
    game.say("master", "RULE !NO_DEADLINE\nTIMING AT 18:00 GRACE 1D")
    pages = [one.get(f"/games/demo{end}") for one in (france, master) for end in ("", "/seat", "/press", "/join")]
    assert [words for page in (*pages, master.get("/games/demo/master")) for words in mail_talk(page)] == []
    assert "Moves have 3 days" in pages[0].text


def test_the_workshop_tells_of_no_mail_command(office):
    design(office, {"map.toml": DUEL})
    ann = Site(office, "http://example.org").visitor()
    pages = [ann.get("/workshop"), ann.prove(address("ann"), "/workshop"), ann.get("/workshop/duel?at=BRE")]
    assert [words for page in pages for words in mail_talk(page)] == []


def test_every_shipped_variant_has_its_own_line_and_picture_and_our_own_come_first(site, game):
    page = site.visitor().get("/")
    assert sorted(CATALOGUE) == variant_names(game.home)
    assert page.texts(".variants b")[:5] == [
        *("Speed Treaty Ports (China 1900)", "Stacked", "PostModern Europe II", "Bad Taste", "Standard")
    ]
    assert len(set(page.texts(".variants span"))) == len(CATALOGUE) == len(page.soup.select(".variants svg"))
    assert len({str(picture) for picture in page.soup.select(".variants svg")[:7]}) == 7
    assert JUDGE in page.texts(".by-mail")[0] and len(page.html) < 250_000


def test_every_variant_and_rule_leads_to_its_manual_and_its_lessons(site):
    for target in (*(blurb.manual for blurb in CATALOGUE.values()), *RULE_PAGES.values()):
        name, _, anchor = target.partition("#")
        assert name in manual.page_names() and (not anchor or f'id="{anchor}"' in manual.article(name, "").body), target
    assert all(find_lesson(blurb.lesson).name == blurb.lesson for blurb in CATALOGUE.values())
    links = {link["href"] for link in site.visitor().get("/variants/payola").soup.select(".side a")}
    assert links >= {"/manual/payola", "/tutorial/bribes", "/new?variant=payola"}


def test_the_front_page_of_a_player_starts_with_what_they_owe(game, site, france):
    game.send(MASTER, "CREATE later gm-secret\nFORM")
    game.send(address("france"), f"JOIN later {password('france')}")
    france.sign_in("1@later", password("france"))
    page = france.get("/")
    assert page.texts("main h1") == ["Your games"]
    assert page.texts("main section:first-of-type a > b") == ["demo", "Your orders are missing", "later"]


@pytest.mark.parametrize(
    "typed",
    [
        {"name": "demo"},
        {"players": "9"},
        {"players": "3", "variant": "chaos"},
        {"rule": ["NO_MASTER", "NO_DEADLINE"]},
        {"rule": ["POWER_CHOICE"], "tournament": "yes"},
        {"position": "France: A Par"},
    ],
)
def test_the_form_for_a_new_game_refuses_in_the_webs_words(game, site, typed):
    form = site.visitor().prove(address("ann"), "/new")
    assert form.texts("[name=variant] [selected]") == ["Standard, for 7"] and "PROCESS" not in form.text
    (refusal,) = form.press("Create the game", **{"name": "other", "password": "secret1", **typed}).texts(".refusal")
    assert not re.search(r"\b[A-Z_]{4,}\b|sign on", refusal)


def test_a_page_for_no_game_does_not_lead_back_to_itself(game, site):
    assert "To the game" not in site.visitor().get("/games/dmeo").text
    assert "To the game" in site.visitor().get("/games/demo/S1950M").text


def test_the_front_page_follows_the_operators_maps(game, site):
    def titles():
        return site.visitor().get("/").texts(".variants b")

    file, text = game.home / "maps" / "ours" / "map.toml", map_text("pure")
    before = titles()
    file.parent.mkdir(parents=True)
    file.write_text(text)
    assert len(titles()) == len(before) + 1
    file.write_text("faulty")
    assert titles() == before


def test_a_years_end_is_told_in_the_webs_words(game, france):
    game.play(france="A Mar - Spa")
    game.play(france="A Spa H")
    assert france.get("/games/demo").texts("#missing") == ["Missing: Build 1 unit in Marseilles, or waive the build"]
    text = france.get("/games/demo/F1901M").text
    assert "4 centres, 3 units" in text and "center" not in text


def test_a_strength_is_explained_by_happiness_where_that_sets_it(office):
    office.start("bad_taste")
    office.play(france="A Par - Bur", germany="A Mun - Bur")
    assert "own, which goes by its happiness, plus" in Site(office).visitor().get("/games/demo/S1901M").text


def test_no_mark_on_a_pages_map_lies_over_a_label(game, france):
    last = france.get("/games/demo").soup.select("#map > *")[-1]
    assert (last["id"], last["stroke"], last["paint-order"]) == ("labels", "#fff", "stroke")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("Army Paris SUPPORT Army Brest -> Picardy.", "Army Paris supports Army Brest \u2192 Picardy."),
        ("8 : Army Paris HOLD", "8 silver for Army Paris holds"),
        ("Fleet North Sea LOST.", "Fleet North Sea is no longer in sight."),
        ("Italy: MANNA. (*void*)", "Italy: MANNA. (void)"),
        ("It can retreat to Paris or Picardy or Gascony.", "It can retreat to Paris, Picardy or Gascony."),
        ("A note: \u201cAll HOLD -> now\u201d", "A note: \u201cAll HOLD -> now\u201d"),
    ],
)
def test_a_reports_line_is_put_in_a_pages_words(line, shown):
    assert for_page(line) == shown
