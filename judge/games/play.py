"""Starting a game, and taking it from one phase to the next."""

from datetime import datetime, timedelta
from random import Random

from judge.board.phases import Step
from judge.board.position import Position
from judge.games.game import Game, Status
from judge.games.seating import free_powers
from judge.games.snapshot import PlayedPhase, Snapshot
from judge.rules.adjudicate import adjudicate
from judge.rules.adjustments import any_adjustments_due
from judge.rules.outcomes import Result
from judge.rules.saved import write_orders, write_results


def start(game: Game, now: datetime, chance: Random) -> None:
    powers = free_powers(game)
    chance.shuffle(powers)
    for seat in game.players:
        seat.power = seat.power or powers.pop()
    game.status, game.started = Status.ACTIVE, now
    open_phase(game, game.rules.opening(), now)


def play_phase(game: Game, now: datetime) -> tuple[Result, PlayedPhase]:
    """Adjudicates with the orders that are in."""
    orders = [order for seat in game.players for order in game.sheet(seat).orders]
    result = adjudicate(game.rules, game.position, orders)
    submitted = {seat.power: seat.orders for seat in game.players if seat.power and seat.orders}
    played = PlayedPhase(
        Snapshot.of(result.before), submitted, write_orders(result.outcomes), write_results(result.outcomes)
    )
    game.phases_played += 1
    game.status = Status.FINISHED if result.after.winner else Status.ACTIVE
    open_phase(game, result.after, now)
    return result, played


def open_phase(game: Game, position: Position, now: datetime) -> None:
    game.set_position(position)
    for seat in game.players:
        seat.orders, seat.waiting = [], False
        seat.owes_orders = not position.winner and not game.sheet(seat).complete
    promised = game.deadline or now
    # A phase that ran early must not catch out a player who planned for its deadline.
    fresh = game.timing.deadline(position.phase.step, now.astimezone(game.zone), first=not game.phases_played)
    game.deadline = None if position.winner else max(fresh, promised)
    game.early = None
    review_early_run(game, now)


def review_early_run(game: Game, now: datetime) -> None:
    """Call when orders or waits change: each change gives everyone the delay again."""
    ready = game.in_play and not any(seat.owes_orders or seat.waiting for seat in game.players)
    if ready and game.position.phase.step is Step.ADJUSTMENTS and not any_adjustments_due(game.rules, game.position):
        # This Winter is held only for what a variant lets powers choose, so each must have had its say.
        ready = all(seat.orders or not game.options(seat) for seat in game.players)
    game.early = now + timedelta(minutes=game.timing.delay) if ready else None
