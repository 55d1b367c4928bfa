"""What the computer players are told, and what comes back from their jobs."""

from contextlib import suppress

from judge.bots import Level
from judge.bots.talks import Note
from judge.core.actor import Actor
from judge.core.budget import Meter
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.press.press import post
from judge.game import computers, meetings
from judge.game.events import News
from judge.game.game import Game
from judge.game.press import Press
from judge.game.seats import Role


def set_level(work: Work, actor: Actor, level: Level) -> None:
    game = actor.require(Role.PLAYER, Role.MASTER)
    if not (game.practice or actor.has_masters_rights):
        raise Refusal("Only the Master can choose the computer's level.")
    has_changed, game.chosen_level = level is not game.level, level
    if has_changed:
        for seat in game.computers if game.in_play else ():
            computers.ask_for_orders(seat)
    text = f"The computer plays at the {level} level in '{game.name}'."
    work.emit(game, News("the computer's level", text, is_quiet=not (has_changed and game.computers)), actor)


def require_orders(work: Work, game: Game) -> None:
    """Makes sure that they have answered their press, and ordered. Their jobs have usually seen to that."""
    if game.awaits_computers:
        _charge(work, game.level)
    # Press that comes while they think can change their minds.
    while game.awaits_computers:
        require_answers(work, game)
        questions = computers.questions(game)
        orders = work.wait_for(game, [question.answer for question in questions])
        computers.file_answers(game, list(zip(questions, orders, strict=True)))


def require_answers(work: Work, game: Game) -> None:
    if agenda := meetings.agenda(game):
        [minutes] = work.wait_for(game, [agenda.hold])
        take_minutes(work, game, agenda, minutes)


def ask(work: Work, game: Game, question: computers.Question) -> list[str]:
    _charge(work, question.level)
    return work.wait_for(game, [question.answer])[0]


def take_minutes(work: Work, game: Game, agenda: meetings.Agenda, minutes: meetings.Minutes) -> None:
    send_notes(work, game, meetings.file_minutes(game, agenda, minutes))


def send_notes(work: Work, game: Game, notes: list[Note]) -> None:
    """Those from a computer player to a person, as far as the rules of press allow."""
    for note in notes if meetings.may_talk(game) else ():
        sender, reader = game.seat_of(note.sender), game.seat_of(note.reader)
        if sender and sender.is_computer and reader and reader.is_taken:
            with suppress(Refusal):
                (press := Press([note.reader])).check(game, sender, work.now)
                post(work, game, sender, press, note.text)


def _charge(work: Work, level: Level) -> None:
    work.budget.spend(Meter.STRONG_PHASES if level is Level.STRONG else Meter.COMPUTER_PHASES)
