"""The mails that show the board: the start, results, a changed position, and a reminder of what to order."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from judge.board.kit_words import kit_in_words
from judge.board.position import Position
from judge.bots.hindsight import hindsight
from judge.game.seats import Role
from judge.game.settings import credit_for, terms_in_words
from judge.game.snapshot import Owners
from judge.orders.types import listing_order
from judge.reports import Document, Reports, layout, prompts, sections, summary, term_words
from judge.reports.next_mail import next_mail
from judge.reports.pages import Outline, Section
from judge.reports.story import Story
from judge.rules.outcomes import Result
from judge.text import listed
from judge.views import GameView, illustrations

_HINDSIGHT = "With hindsight"


def start(reports: Reports, view: GameView) -> Document:
    computers = view.names_of(seat.power for seat in view.players if seat.power and seat.is_computer)
    rules = f"The rules of play are {listed(view.rules.names)}. Send HELP and a rule's name to have it explained."
    about = sections.lines(
        computers and f"The computer plays {computers}.",
        credit_for(view.variant, view.board),
        rules if view.rules.names else "",
        *kit_in_words(view.board),
        *terms_in_words(view),
    )
    outline = _position(reports, view, f"Starting position for {view.position.phase.when}", about)
    text, scene = reports.render("start", view, outline), illustrations.of_position(view, {})
    return _bulletin(f"Diplomacy game {view.name} starting", text, outline, scene)


def results(reports: Reports, view: GameView, result: Result, deadline: datetime | None, scene: str) -> Document:
    """`deadline` was that of the phase played. With no `scene`, it is text alone."""
    story = Story.of(view.rules, result := view.seen(result))
    outline = _result(reports, view, result, story, deadline) if scene else None
    text = reports.render("results", view, outline, result=result, story=story, deadline=deadline)
    return _bulletin(f"Diplomacy results {view.name} {result.before.phase}", text, outline, scene)


def retold_start(reports: Reports, view: GameView, first: Position) -> str:
    """While the board is hidden, the stored reports are too. `first` is as the viewer saw it."""
    return reports.render("start", view.as_of(first), retold=True)


def retold_results(reports: Reports, view: GameView, result: Result, stored: str) -> str:
    text = stored
    if view.hides_board:
        story = Story.of(view.rules, result)
        text = reports.render(
            "results", view.as_of(result.after), result=result, story=story, deadline=None, retold=True
        )
    for heading, lines in sections.confidences(view, result).items():
        text += "\n" + reports.render("secrets", view, heading=heading, secrets=lines)
    return text


def preview(reports: Reports, view: GameView, result: Result, deadline: datetime | None, papers: str) -> Document:
    report = reports.render("results", view, result=result, story=Story.of(view.rules, result), deadline=deadline)
    subject = f"Diplomacy preview {view.name} {result.before.phase}"
    return Document(subject, f"A preview, for the Master alone. Nothing has been run.\n\n{papers}{report}")


def changed_position(reports: Reports, view: GameView, changes: Sequence[str], owners: Owners) -> Document:
    if view.hides_board:
        changes = ["The Master has changed the position, the phase or the rules. Check your orders."]
    outline = _position(reports, view, "The position has changed", sections.lines(*changes))
    text = reports.render("position", view, outline, news="\n".join(changes))
    subject = f"Diplomacy game {view.name} notice: the position has changed"
    return _bulletin(subject, text, outline, illustrations.of_position(view, owners))


def final(reports: Reports, view: GameView, owners: Owners, past: Sequence[Result] = ()) -> Document:
    """The last map, with the chart of centres, the scores, who was who, and the closing statements.

    Then come the secrets of the `past` phases, if the game's end opens them.
    """
    counts = summary.counts_table(view, owners) if owners else []
    subject = f"Diplomacy game '{view.name}' complete"
    if not view.has_started:
        return Document(subject, reports.render("complete", view, counts=counts))
    news = [*sections.lines(f"{term_words.result(view)}."), *term_words.final_sections(view)]
    opened = {f"The secrets of {one.before.phase.title}": one.secrets for one in past} | {"At the end": view.accounts}
    listing = [section for heading, lines in opened.items() for section in sections.items(heading, lines)]
    outline = Outline(f"Game '{view.name}' is over", news, listing, current_header(reports, view))
    text = reports.render("complete", view, outline, counts=counts)
    for heading in filter(opened.get, opened):
        text += "\n" + reports.render("secrets", view, outline, heading=heading, secrets=opened[heading])
    return _bulletin(subject, text, outline, illustrations.of_position(view, owners))


def own_copy(
    reports: Reports, view: GameView, bulletin: Document, result: Result | None = None, missed: Sequence[str] = ()
) -> Document:
    """Adds what is for one viewer alone to a `bulletin` that others may share."""
    seat, outline, parts = view.viewer, Outline("", []), []
    if silence := prompts.silence(view, missed) if missed else []:
        outline.news.extend(sections.lines(*silence))
        parts.append("".join(f"{line}\n" for line in silence))
    is_confided = result and (result.secrets or result.statements) and seat and seat.role is not Role.OBSERVER
    for heading, lines in sections.confidences(view, view.seen(result)).items() if result and is_confided else ():
        outline.news.extend(sections.items(heading, lines))
        parts.append(reports.render("secrets", view, outline, heading=heading, secrets=lines))
    if view.practice and result and seat and (advice := hindsight(view.rules, view.seen(result), seat.power or "")):
        outline.news.extend(sections.items(_HINDSIGHT, advice))
        parts.append(reports.render("secrets", view, outline, heading=_HINDSIGHT, secrets=advice))
    if seat and seat.role is Role.PLAYER and view.in_play:
        for own in view.for_each_power():
            to_do = prompts.to_do(own, reports.config.address)
            outline.news.extend(sections.next_orders(own, to_do))
            parts.append(reports.render("next_orders", own, outline, to_do=to_do))
        ready = next_mail(view, seat, reports.config.address)
        outline.news.extend(sections.next_mail(ready))
        parts.append(reports.render("next_mail", view, outline, next_mail=ready))
    elif view.in_play:
        outline.news.extend(sections.lines(prompts.deadline(view, seat)))
    if seat and seat.role is Role.OBSERVER:
        outline.header.append(leaving := reports.render("leaving", view))
        parts.append(leaving)
    postscript, own_page = "\n".join(["", *parts]), outline.stored() if bulletin.page else ""
    return replace(bulletin, postscript=postscript, own_page=own_page).as_chosen_by(seat)


def reminder(reports: Reports, view: GameView) -> Document:
    assert view.viewer
    to_do, state = (
        prompts.to_do(view, reports.config.address),
        "not all in" if view.viewer.this_phase.owes_orders else "in doubt",
    )
    title = f"The deadline in '{view.name}' is near, and your orders are {state}"
    outline = Outline(title, sections.next_orders(view, to_do), [], current_header(reports, view))
    text = reports.render("reminder", view, outline, to_do=to_do)
    return Document(f"Diplomacy deadline reminder ({view.name})", text, outline.stored()).as_chosen_by(view.viewer)


def board_now(reports: Reports, view: GameView, owners: Owners) -> Document:
    """With the viewer's own orders."""
    orders = view.own_sheet.orders if view.viewer and view.viewer.power and view.in_play else []
    news = [
        *sections.lines(prompts.deadline(view, view.viewer) if view.in_play else ""),
        *sections.orders(view, "Your orders, which the picture shows", sorted(orders, key=listing_order)),
    ]
    outline = _position(reports, view, view.position.phase.title if view.in_play else "Final position", news)
    subject, text = (
        f"Diplomacy map {view.name} {view.position.phase}",
        reports.render("map", view, outline, orders=orders),
    )
    return Document(subject, text, outline.stored(), illustrations.of_position(view, owners, orders))


def past_phase(reports: Reports, view: GameView, result: Result, report: str, owners: Owners) -> Document:
    """`report` is the text that was mailed at the time."""
    page = _result(reports, view, result, Story.of(view.rules, result), None)
    for heading, lines in sections.confidences(view, result).items() if view.rules.opens_at_end else ():
        page.news.extend(sections.items(heading, lines))
    scene = illustrations.of_result(view, owners, result)
    return Document(f"Diplomacy map {view.name} {result.before.phase}", report, page.stored(), scene)


def what_if(reports: Reports, view: GameView, result: Result, owners: Owners) -> Document:
    story = Story.of(view.rules, result)
    news = [
        *sections.lines("This is for you alone. Nothing has been run, and no order was filed."),
        *sections.what_happened(story, "What would happen"),
        *sections.state_of_play(view, result.after),
    ]
    outline = Outline(f"What if: {result.before.phase.title}", news, sections.outcomes(view, result, story))
    return Document(
        f"Diplomacy what-if {view.name} {view.position.phase}",
        reports.render("whatif", view, outline, result=result, story=story),
        outline.stored(),
        illustrations.of_result(view, owners, result, "What if"),
    ).as_chosen_by(view.viewer)


def current_header(reports: Reports, view: GameView) -> list[str]:
    return sections.header(view, reports.config.name, view.position.phase if view.in_play else None, view.deadline)


def _bulletin(subject: str, text: str, outline: Outline | None, scene: str) -> Document:
    return Document(subject, text, outline.stored() if outline and scene else "", scene)


def _position(reports: Reports, view: GameView, title: str, news: list[Section]) -> Outline:
    listing = [*sections.units(view), *sections.ownership(view, view.position)]
    return Outline(title, news + sections.state_of_play(view, view.position), listing, current_header(reports, view))


def _result(reports: Reports, view: GameView, result: Result, story: Story, deadline: datetime | None) -> Outline:
    after, phase = result.after, result.before.phase
    over = "The game is over. Thank you for playing."
    news = [
        *sections.lines(
            over if layout.ends_game(view, result) else f"The next phase of '{view.name}' will be {after.phase.title}."
        ),
        *sections.what_happened(story),
        *sections.state_of_play(view, after),
    ]
    header = sections.header(view, reports.config.name, phase, deadline)
    return Outline(layout.heading(phase).rstrip("."), news, sections.outcomes(view, result, story), header)
