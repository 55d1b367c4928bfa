"""The pieces of an HTML part. Each is a list of sections, which is empty if there is nothing to say."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby

from judge.board.phases import Phase
from judge.board.position import Position
from judge.game.dates import write_date
from judge.orders.types import Decree, Order
from judge.orders.writing import wording
from judge.reports import layout, prompts, strengths
from judge.reports.next_mail import NextMail
from judge.reports.pages import Row, Section
from judge.reports.story import Story
from judge.rules.adjustments import surplus
from judge.rules.outcomes import Result
from judge.text import counted
from judge.views import GameView

_STRENGTHS = (
    "A strength is a unit's own, which {}, plus that of the units that support it. "
    "The stronger side wins, and a tie moves nobody."
)


def lines(*sentences: str) -> list[Section]:
    return _section("", [Row(sentence) for sentence in sentences if sentence])


def items(heading: str, texts: Iterable[str]) -> list[Section]:
    return _section(heading, [Row(text, is_item=True) for text in texts])


def in_quotes(text: str) -> str:
    """Somebody's own words, which cannot close the quotation early."""
    return "\u201c" + text.replace("\u201d", "'").replace('"', "'") + "\u201d"


def header(view: GameView, judge: str, phase: Phase | None, deadline: datetime | None) -> list[str]:
    names = f"Judge: {judge}  Game: {view.name}  Variant: {view.variant}"
    if not (phase and deadline):
        return [names]
    return [names, f"Deadline: {layout.header_code(phase)} {write_date(deadline.astimezone(view.zone), short=True)}"]


def orders(view: GameView, heading: str, given: Iterable[Order]) -> list[Section]:
    rules, position = view.rules, view.position
    texts = [
        f"{wording(o, rules.board)}.{strengths.remark(rules, position, o)}{layout.which_unit(rules, position, o)}"
        for o in given
    ]
    return items(heading, texts)


def next_orders(view: GameView, to_do: prompts.ToDo) -> list[Section]:
    return [
        *items(f"{to_do.power} must order, for {to_do.phase}", to_do.owed),
        *items(f"{to_do.power} may order, if it wishes", to_do.options),
        *lines(*to_do.accounts, to_do.last_line, to_do.how, to_do.vote),
        *items("These orders of yours are not legal now, and were dropped", to_do.dropped),
        *orders(view, "Your orders on file", to_do.on_file),
    ]


def next_mail(ready: NextMail) -> list[Section]:
    rows = [*map(Row, ready.lines), Row("Open these lines in a new mail", link=ready.link)] if ready.lines else []
    return [
        *_section("Here is your next mail. Edit the orders, and put in your own password.", rows),
        *lines(ready.advice),
    ]


def what_happened(story: Story, heading: str = "What happened") -> list[Section]:
    words = (f"{word.ruling or 'A note:'} {word.text and in_quotes(word.text)}".strip() for word in story.from_master)
    strengths_told = _STRENGTHS.format("goes by its happiness" if story.has_moods else "is usually 1")
    return [
        *items("From the Master", words),
        *items("Special orders", story.decrees),
        *items(heading, story.explanations),
        *lines(strengths_told * any("(strength " in sentence for sentence in story.explanations)),
        *items("The following units were dislodged", story.dislodgements),
    ]


def confidences(view: GameView, result: Result) -> dict[str, list[str]]:
    """What a viewer's own copy of a result adds, by heading."""
    told = {"Your statement, in silver pieces": [line for own in result.statements.values() for line in own]}
    told["The secrets of this phase" if view.has_opened or view.practice else "For the Master's eyes only"] = (
        result.secrets
    )
    return {heading: lines for heading, lines in told.items() if lines}


def state_of_play(view: GameView, position: Position) -> list[Section]:
    return items("The state of play", view.rules.describe(position))


def outcomes(view: GameView, result: Result, story: Story, center: str = "center") -> list[Section]:
    """A mail spells `center` as the classic judges did."""
    powers = view.board.powers
    sections = [
        Section("", [Row(words, powers[power].name, notes) for words, notes in entries])
        for power, entries in story.orders.items()
    ]
    if story.short_orders:
        for power, section in zip(story.orders, sections, strict=True):
            own = (o.order for o in result.outcomes if o.order.power == power and not isinstance(o.order, Decree))
            # A last row may be for unused builds, and have no order.
            for row, order in zip(section.rows, own, strict=False):
                row.text += strengths.remark(view.rules, result.before, order)
    if result.closed_year:
        sections += [*ownership(view, result.after, center), *counts(view, result.after, center)]
    return sections


def units(view: GameView) -> list[Section]:
    by_power = groupby(layout.unit_entries(view.board, view.position), key=lambda entry: entry[0])
    return [Section("", [Row(words, view.name_of(power)) for _, words in own]) for power, own in by_power]


def ownership(view: GameView, position: Position, center: str = "center") -> list[Section]:
    owned = layout.centers_by_owner(view.rules, position).items()
    return _section(f"Ownership of supply {center}s", [Row(f"{', '.join(names)}.", owner) for owner, names in owned])


def counts(view: GameView, position: Position, center: str) -> list[Section]:
    rows = []
    for power in layout.countable(view.rules, position):
        centers, change = len(view.rules.counted_centers(position, power)), surplus(view.rules, position, power)
        size = f"{counted(centers, center)}, {counted(len(position.units_of(power)), 'unit')}"
        adjustment = f", {'builds' if change > 0 else 'removes'} {abs(change)}" if change else ""
        rows.append(Row(f"{size}{adjustment}.", view.name_of(power), "victory" if power == position.winner else ""))
    return _section("Builds and removals", rows)


def _section(heading: str, rows: list[Row]) -> list[Section]:
    return [Section(heading, rows)] if rows else []
