"""Starting a game, running its phases and ending it, whether a person or the clock asks for it."""

import sqlite3

from judge.core.work import PhaseFailed, Work
from judge.features.computers import computers
from judge.features.seating import dropouts
from judge.game import events, play, votes
from judge.game.events import News
from judge.game.game import Ending, Game


def start(work: Work, game: Game) -> None:
    play.start(game, work.now, work.chance)
    work.record_own(game, "started the game")
    report = work.emit(game, events.GameStarted())
    work.store.games.add_event(game, "start", work.now, f"Diplomacy game {game.name} starting", report)


def run(work: Work, game: Game) -> None:
    deadline, attendance = game.deadline, dropouts.by_person(game, play.attendance(game, work.now))
    missed, neutrals = dropouts.count_misses(game, attendance), [seat for seat in game.players if not seat.team]
    try:
        result, played, complaints = play.play_phase(game, work.now)
        report = work.emit(game, events.PhaseRan(result, played, deadline, missed))
        work.store.games.add_phase(game, played, work.now, report)
        work.store.seats.add_attendance(game, attendance)
        if game.ending:
            work.emit(game, events.GameEnded())
    except sqlite3.OperationalError:  # A full disk is no fault of the game.
        raise
    except Exception as error:
        raise PhaseFailed(game.name) from error
    if any(seat.power in played.submitted for seat in game.players if not seat.is_computer):
        game.idle_phases = 0
    work.record_own(game, f"ran {result.before.phase}, next is {result.after.name}")
    for seat in (seat for seat in neutrals if seat.team):
        side = game.names_of(mate.power or "" for mate in game.team_of(seat)[1:])
        text = f"{game.title_of(seat)} has joined {side} in '{game.name}'."
        work.emit(game, News("the neutral power has taken a side", text))
    computers.send_notes(work, game, complaints)
    dropouts.replace_dropouts(work, game)
    if game.practice and game.in_play and not any(seat.is_taken for seat in game.survivors):
        end(work, game, Ending("termination"))


def end(work: Work, game: Game, ending: Ending) -> None:
    play.end(game, ending)
    work.record_own(game, f"ended the game by {ending.how}")
    work.emit(game, events.GameEnded())


def count_votes(work: Work, game: Game) -> bool:
    """Whether they ended the game."""
    ending = votes.agreed(game) if game.in_play else None
    if ending:
        end(work, game, ending)
    return ending is not None
