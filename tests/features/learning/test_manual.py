"""The manual on the web."""

import re
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from judge.web import manual
from tests.support.browser import SIZES, Served, Tab, chromium
from tests.support.office import MASTER, password
from tests.support.site import Site


@pytest.fixture
def reader(office):
    return Site(office).visitor()


@pytest.fixture
def rendered(tmp_path, monkeypatch):
    """Renders some Markdown as a page of the manual."""
    manual.page_names()
    monkeypatch.setattr(manual, "FOLDER", tmp_path)

    def render(text):
        (tmp_path / "trial.md").write_text(f"# Trial\n\n{text}")
        article = manual.article.__wrapped__("trial", "/manual")
        return BeautifulSoup(article.opening + article.body, "lxml")

    return render


@pytest.mark.slow
def test_every_page_opens_and_every_link_and_picture_leads_somewhere(reader):
    paths = ["/manual", *(f"/manual/{name}" for name in manual.page_names() - {manual.CONTENTS})]
    pages = {path: reader.get(path) for path in paths}
    for path, page in pages.items():
        assert page.status == 200 and len(page.texts("h1")) == 1, path
        for link in (urlsplit(one["href"]) for one in page.soup.select("main a")):
            if not link.scheme:
                target = pages[link.path or path]
                assert not link.fragment or target.soup.find(id=link.fragment), (path, link.geturl())
    pictures = {one["src"] for page in pages.values() for one in page.soup.select("main img")}
    assert pictures
    for source in pictures:
        with reader.client.get(source) as answer:
            assert answer.status_code == 200 and answer.mimetype.startswith("image/"), source


def test_it_has_the_guides_and_the_page_of_each_variant_that_the_masters_guide_names():
    variants = re.findall(r"\[`[^]]+\]\(([\w-]+)\.md\)", (manual.FOLDER / "mastering.md").read_text())
    assert variants and {"learning", "playing", "mastering", "commands", *variants} <= manual.page_names()


def test_other_pages_link_to_it(france):
    for path in ("/", "/games/demo"):
        assert france.get(path).soup.select_one("header a[href='/manual']").text == "Manual"


@pytest.mark.parametrize("name", ["operating", "playing.md", "nothing", "nothing.png", "..", "..%2FREADME"])
def test_nothing_else_is_served(reader, name):
    assert reader.get(f"/manual/{name}").status == 404


def test_links_are_rewritten_and_one_to_a_page_that_is_not_served_is_left_as_words(rendered):
    soup = rendered(
        "[a](playing.md#join-a-game) [*b*](operating.md#limits) [c](index.md) [d](../README.md) [e](#trial) "
        "[f](https://example.org/playing.md)"
    )
    assert soup.p.text == "a b c d e f"
    assert {link.text: link["href"] for link in soup.select("a")} == {
        "a": "/manual/playing#join-a-game",
        "c": "/manual",
        "e": "#trial",
        "f": "https://example.org/playing.md",
    }


def test_headings_have_githubs_anchors(rendered):
    soup = rendered("## PostModern's balance\n### `RULE NO_PRESS`, again\n### PROCESS\n### PROCESS!")
    anchors = [heading["id"] for heading in soup.select("h2, h3")]
    assert anchors == ["postmoderns-balance", "rule-no_press-again", "process", "process-1"]


def test_html_stays_text_and_no_style_is_inline(rendered):
    soup = rendered("<b>bold</b>\n\n| a |\n| --: |\n| `<table>` |")
    assert (soup.p.text, soup.td.text) == ("<b>bold</b>", "<table>") and not soup.select("b, [style]")


def test_under_a_path_every_link_has_it(reader):
    for prefix in ("", "/judge"):
        page = reader.client.get("/manual/results", base_url=f"http://localhost{prefix}").text
        links = re.findall(r'(?:href|src)="([^"#]+)', page)
        assert f"{prefix}/manual/result.png" in links and all(link.startswith(f"{prefix}/") for link in links)


@pytest.mark.slow
def test_on_a_phone_every_page_fits_and_the_header_keeps_to_one_line(game):
    with chromium() as browser, Served(game) as served:
        tab = Tab(browser, served.root, "phone")
        for name in sorted(manual.page_names()):
            width = tab.open(f"/manual/{name}").page.evaluate("document.documentElement.scrollWidth")
            assert width <= SIZES["phone"]["viewport"]["width"], name
        for path in ("/manual", "/manual/results"):
            assert tab.open(path).violations() == []
        tab.sign_in("master")
        game.send(MASTER, f"RENAME demo a-very-long-name {password('master')}")
        for path in ("/games/a-very-long-name", "/manual"):
            page = tab.open(path).page
            brand, link = (page.locator(part).bounding_box() for part in (".brand", ".to-manual"))
            assert link["y"] < brand["y"] + brand["height"], path
        assert tab.faults == []
