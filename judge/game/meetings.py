"""The press that computer players get, and the job in which they answer it and make their own proposals."""

from collections.abc import Iterator
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from judge.board.phases import Step
from judge.bots import Level
from judge.bots.deals import Pledges
from judge.bots.diplomat import Diplomat
from judge.bots.meeting import MOST_HEARD, Meeting
from judge.bots.proposals import MOST_LETTERS_READ
from judge.bots.speech import in_words
from judge.bots.talks import Note, Talks
from judge.errors import Refusal
from judge.game import computers
from judge.game.game import Game
from judge.game.seats import Occupancy, Seat
from judge.game.snapshot import Snapshot
from judge.orders.types import Order, UnitOrder
from judge.rules.sheet import OrderSheet

# The rest wait for the next job, so that no amount of press makes one job run out of time.
_MOST_IN_A_JOB = 8


class Minutes(Struct, frozen=True):
    talks: Talks
    notes: list[Note]


class Agenda(Struct, frozen=True):
    """All that the job is given. It has nobody's orders, and no press but what was sent to computer players."""

    copy: computers.RulesCopy
    seen: dict[str, Snapshot]
    talks: Talks
    seed: str
    level: Level
    people: list[str]
    stand_ins: list[str]
    is_practice: bool

    def hold(self) -> Minutes:
        rules, talks = self.copy.rules(), deepcopy(self.talks)
        seen = {power: snapshot.position(rules) for power, snapshot in self.seen.items()}
        meeting = Meeting(rules, seen, talks, self.seed, self.stand_ins, has_vote=self.is_practice)
        notes = meeting.answers()
        if talks.may_propose:
            unanswered = [power for power in self.people if all(note.reader != power for note in notes)]
            notes += meeting.proposals(unanswered, self.level is Level.STRONG)
        return Minutes(replace(talks, may_propose=False), notes)


def may_talk(game: Game) -> bool:
    """A bargain needs press that is private and signed."""
    conduct = game.conduct
    return game.in_play and not (conduct.no_press or conduct.public_press or conduct.grey_press)


def listeners(game: Game, sender: Seat, to: list[str] | None) -> list[str]:
    """The computer players among those whom a player writes to."""
    return [s.power for s in game.computers if s.power and s.power in (to or ()) and sender.power and may_talk(game)]


def hear(game: Game, sender: Seat, shown_as: str, readers: list[str], text: str, is_late: bool) -> None:
    """Like a person, each goes by whom a message seems to be from."""
    exchanges = {reader: game.talks.between(reader, sender.power or "") for reader in readers}
    if tired := next((reader for reader, exchange in exchanges.items() if exchange.heard >= MOST_HEARD), None):
        raise Refusal(
            f"{game.name_of(tired)} is a computer player, and reads only {MOST_HEARD} of your messages in a phase."
        )
    for reader, exchange in exchanges.items():
        exchange.heard += 1
        if (seeming := game.seat_of(shown_as)) and seeming.is_taken:
            game.talks.unanswered.append(Note(shown_as, reader, text[:MOST_LETTERS_READ], is_late))


def agenda(game: Game) -> Agenda | None:
    if not game.in_play or not (game.talks.unanswered or (game.talks.may_propose and may_talk(game))):
        return None
    powers = {seat.power: seat for seat in game.players if seat.power}
    # A newcomer has enough to read in the first phase.
    approachable = {seat.power for seat in game.presumed_survivors if game.phases_played or not game.practice}
    return Agenda(
        computers.RulesCopy.of(game),
        {p: Snapshot.of(game.rules.seen_by(game.position, p)) for p, seat in powers.items() if seat.is_computer},
        deepcopy(replace(game.talks, unanswered=game.talks.unanswered[:_MOST_IN_A_JOB])),
        f"{game.seed} {game.phase_name}",
        game.level,
        [power for power, seat in powers.items() if seat.is_taken and power in approachable],
        [power for power, seat in powers.items() if seat.occupancy is Occupancy.STAND_IN],
        game.practice,
    )


def file_minutes(game: Game, asked: Agenda, minutes: Minutes) -> list[Note]:
    """Returns the press to send. What came meanwhile waits for the next job. Any other change voids this one."""
    now, answered = agenda(game), len(asked.talks.unanswered)
    if (
        not now
        or _but_for_press(now) != _but_for_press(asked)
        or now.talks.unanswered[:answered] != asked.talks.unanswered
    ):
        return []
    game.talks = replace(minutes.talks, unanswered=game.talks.unanswered[answered:])
    for computer, exchanges in now.talks.exchanges.items():
        for other, exchange in exchanges.items():
            game.talks.between(computer, other).heard = exchange.heard
    for seat in game.computers:
        if game.talks.memory_of(seat.power or "") != now.talks.memory_of(seat.power or ""):
            computers.ask_for_orders(seat)
    return minutes.notes


def breaches_in(game: Game, sheet: OrderSheet) -> Iterator[tuple[Order, str]]:
    """A warning for each order that would break a deal, in case that is a slip."""
    for deal in game.talks.memory_of(sheet.power).deals if sheet.position.phase.step is Step.MOVEMENT else ():
        pledges = Pledges(sheet.rules, sheet.position, sheet.power, [deal])
        partner, words = (
            game.name_of(deal.partner_of(sheet.power)),
            in_words(sheet.rules, sheet.position, sheet.power, [deal]),
        )
        for order in sheet.rules.wishes(sheet.orders):
            if isinstance(order, UnitOrder) and order.power == sheet.power and not pledges.allows(order):
                yield order, f"This breaks your word to {partner}, which was: {words}."


def against_a_draw(game: Game) -> list[str]:
    """The computer players that would not accept one."""

    def objects(power: str) -> bool:
        diplomat = Diplomat(
            game.rules, game.rules.seen_by(game.position, power), power, "", game.talks.memory_of(power)
        )
        return bool(diplomat.draw_objection(game.talks.sizes.get(power, [])))

    return [seat.power for seat in game.survivors if seat.is_computer and seat.power and objects(seat.power)]


def _but_for_press(one: Agenda) -> Agenda:
    return replace(one, talks=replace(one.talks, unanswered=[], exchanges={}))
