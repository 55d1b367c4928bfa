"""Moving a game back and forth along its own history."""

from datetime import datetime

from msgspec.structs import replace

from judge.board.phases import Phase
from judge.bots.talks import Talks
from judge.errors import Refusal
from judge.game import play, schedule
from judge.game.dates import write_date
from judge.game.game import Frontier, Game, Status
from judge.game.papers import Papers
from judge.game.seats import ThisPhase
from judge.game.snapshot import PlayedPhase, Snapshot


def timeline(game: Game, played: list[PlayedPhase]) -> list[Frontier]:
    """Each phase that the game has reached, with the orders that it had. `played` includes those rolled back."""
    frontier = game.frontier or Frontier(
        game.phases_played,
        Snapshot.of(game.position),
        play.on_file(game),
        play.papers_on_file(game),
        game.talks.as_phase_ends(),
    )
    past = enumerate(played[: frontier.phases_played])
    return [*(Frontier(n, phase.before, phase.submitted, phase.papers, phase.talks) for n, phase in past), frontier]


def losses(game: Game) -> list[str]:
    """What leaving the present phase undoes, beside the position. Anyone may be told it."""
    if ending := game.ending:
        among = {"draw": "among", "victory": "of", "concession": "to"}.get(ending.how)
        return [f"That undoes the {ending.how}{f' {among} {game.names_of(ending.powers)}' if among else ''}."]
    said = ["Any votes lapse."]
    if game.deadline:
        date = write_date(game.deadline.astimezone(game.zone))
        said.insert(0, f"A fresh deadline replaces that of {date}, and any extension.")
    return [*said, "The game stays paused."] if game.status is Status.PAUSED else said


def go_to(game: Game, played: list[PlayedPhase], forward: bool, where: str, restore: bool, now: datetime) -> bool:
    """`where` is a phase, njudge's turn number, or nothing for one step. Says whether its orders stand again."""
    stops = timeline(game, played)
    reachable = range(game.phases_played + 1, len(stops)) if forward else range(game.phases_played)
    number = game.phases_played + (1 if forward else -1)
    if where.isdecimal():
        number = int(where[:9]) - 1
    elif where:
        number = next((n for n, stop in enumerate(stops) if stop.snapshot.phase == str(Phase.parse(where))), -1)
    if number not in reachable:
        choices = ", ".join(stops[n].snapshot.phase for n in reachable[-20:])
        way = "forward" if forward else "back"
        raise Refusal(f"The game can go {way} only to {choices}." if choices else f"There is no phase to go {way} to.")
    game.frontier = stops[-1]
    game.reopen()
    game.phases_played, game.deadline, game.idle_phases = number, None, 0
    game.status = Status.PAUSED if game.status is Status.PAUSED else Status.ACTIVE
    stop = stops[number]
    orders, papers, game.talks = stop.orders, stop.papers, game.talks.taken_back_to(stop.talks)
    play.open_phase(game, stop.snapshot.position(game.rules), now)
    game.talks.may_propose = False  # They have done so, and a new deal would change their orders.
    # Those of a phase that was never run are still secret, and their players count on them.
    restore |= number == len(stops) - 1 and bool(orders)
    # Whether there were any is a secret, so the news that `restore` decides must not depend on them.
    if papers and game.conduct.by_hand and (restore or number == len(stops) - 1):
        game.papers = replace(papers, special={})
        for seat in game.players:
            seat.this_phase.special = papers.special.get(seat.number, [])
    if restore and game.in_play:
        for seat in game.players:
            seat.this_phase.orders = orders.get(seat.power or "", [])
        play.refile_orders(game, now)
    # The Master went back to change something, so the same result must not come again unasked.
    game.clock.early = None
    return restore


def unstart(game: Game, now: datetime) -> None:
    game.reopen()
    game.status, game.snapshot, game.frontier = Status.FORMING, None, None
    game.phases_played, game.started, game.clock.early, game.departures = 0, None, None, []
    game.papers, game.talks = Papers(), Talks()
    game.seats = [seat for seat in game.seats if not seat.wants_player]
    for seat in game.players:
        seat.this_phase, seat.plans, seat.dated, seat.extensions_spent = ThisPhase(), {}, {}, 0
    schedule.set_deadline(game, None, now)
