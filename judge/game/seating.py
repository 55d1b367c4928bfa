"""Taking a seat in a game, and finding it again."""

import secrets
from collections.abc import Collection
from datetime import datetime

from judge.addresses import mailbox_of
from judge.board.names import find_power
from judge.errors import Refusal
from judge.game import codes, teams
from judge.game.contest import Contest
from judge.game.game import Game, Status
from judge.game.seats import Codes, Departure, Occupancy, Role, Seat
from judge.game.terms import Invitation
from judge.text import listed

MOST_OBSERVERS = 500
_ONE_SEAT = "That address already has a seat in '{}', and can have only one."


def require_power(game: Game, word: str) -> str:
    power = find_power(game.board, word)
    if power is None:
        choices = listed(power.lettered for power in game.board.powers.values())
        raise Refusal(f"Game '{game.name}' has no such power. Its powers are {choices}.")
    return power


def seats_at(contest: Contest, address: str) -> list[Seat]:
    """An observer's comes last."""
    return sorted((seat for seat in contest.seats if seat.is_at(address)), key=lambda seat: seat.role is Role.OBSERVER)


def seats_called(game: Contest, who: str, address: str) -> list[Seat]:
    """The seats that the start of a SIGNON can mean. With no start, those of the sender's address."""
    who = who.lower()
    own = seats_at(game, address)
    if not who:
        return own
    if who in ("m", "master"):
        return [game.master]
    if who in ("o", "observer"):
        return [seat for seat in own if seat.role is Role.OBSERVER]
    # On a map with digits for letters, a number means a waiting player until the powers are dealt.
    waiting = [seat for seat in game.seats if seat.role is Role.PLAYER and not seat.power and seat.name == who]
    if not waiting and (power := find_power(game.board, who)):
        return [seat for seat in game.seats if seat.power == power]
    return [seat for seat in game.seats if seat.name == who.removeprefix("power#")]


def require_forming(game: Game) -> None:
    if game.status is not Status.FORMING:
        raise Refusal(
            f"Game '{game.name}' has started.", f"To watch it, send OBSERVE {game.name}. LIST shows any vacant power."
        )


def require_vacant(game: Game, seat: Seat) -> None:
    if not seat.wants_player or not game.in_play:
        raise Refusal(
            f"{game.title_of(seat)} is not vacant in '{game.name}'.", f"LIST {game.name} shows which powers are."
        )


def join(game: Game, address: str, password: str, wanted: str, invitation: Invitation | None = None) -> Seat:
    require_forming(game)
    _refuse_master(game, address)
    if not places_left(game):
        raise Refusal(f"Game '{game.name}' is full.", f"To watch it, send OBSERVE {game.name}.")
    if not invitation and places_left(game) <= len(game.invitations):
        raise Refusal(f"The seats that are left in '{game.name}' are kept for people whom its Master has invited.")
    power = invitation.power if invitation and invitation.power else claim(game, wanted) if wanted else None
    game.invitations = [other for other in game.invitations if other is not invitation]
    taken = {seat.name for seat in game.players}
    number = next(str(n) for n in range(1, len(taken) + 2) if str(n) not in taken)
    return _seated(game, Seat(Role.PLAYER, address, password, power, number, codes=Codes(codes.lasting())))


def take_over(game: Game, seat: Seat, address: str, password: str, invitation: Invitation | None = None) -> Seat:
    require_vacant(game, seat)
    _refuse_master(game, address)
    team = game.team_of(seat)
    if any(other is not invitation for other in invitations_to(game, seat)):
        raise Refusal(f"{game.title_of(seat)} is kept for somebody whom the Master has invited.")
    game.invitations, code = [other for other in game.invitations if other is not invitation], codes.lasting()
    for old in team:
        _dismiss_computer(game, old)
        game.seats.remove(old)
        # Anyone may take over, so the orders on file are not shown but lapse.
        new = Seat(Role.PLAYER, address, password, old.power, team=old.team, codes=Codes(code))
        new.predecessors = [*old.predecessors, old.number]
        game.file(_seated(game, new), game.sheet(new))
    return game.seats[-len(team)]


def held_with(game: Game, power: str) -> list[str]:
    """The power, and any others that its player has."""
    seat = game.seat_of(power)
    return sorted(mate.power or "" for mate in game.team_of(seat)) if seat else [power]


def players_at(game: Game, address: str) -> list[Seat]:
    """However the mailbox's address is spelt."""
    return [seat for seat in game.players if seat.shares_mailbox(address)]


def require_first_seat(game: Game, address: str) -> None:
    if players_at(game, address):
        raise Refusal(_ONE_SEAT.format(game.name))


def is_barred(game: Game, address: str, powers: Collection[str | None]) -> bool:
    """Whoever has left may come back only to the same power, and not after being ejected."""
    return any(past.ejected or past.power not in powers for past in departures_of(game, address))


def departures_of(game: Game, address: str) -> list[Departure]:
    return [past for past in game.departures if mailbox_of(past.address) == mailbox_of(address)]


def keeps_being_left(game: Game, seat: Seat) -> bool:
    """Whether players have resigned from this power more than once in this phase."""
    left = (past for past in game.departures if (past.power, past.phase) == (seat.power, game.phase_name))
    return sum(not (past.ejected or past.dismissed) for past in left) > 1


def invitations_to(game: Game, seat: Seat) -> list[Invitation]:
    return [one for one in game.invitations if one.power and any(one.power == m.power for m in game.team_of(seat))]


def invitation_for(game: Game, address: str, word: str | None) -> Invitation | None:
    by_code = (one for one in game.invitations if word and one.code == word.upper())
    return next(by_code, next((one for one in game.invitations if one.address.lower() == address.lower()), None))


def kept_for_master(game: Game) -> Invitation | None:
    """Under NO_MASTER, its creator may invite themselves."""
    return next((one for one in game.invitations if game.master.is_at(one.address)), None)


def unseat(game: Game, leaver: Seat, leaving: Occupancy, ejected: bool, dismissed: datetime | None = None) -> None:
    """A person's orders and vote stand until somebody else takes the seat. Nothing else of theirs does."""
    for seat in game.team_of(leaver):
        if seat.power and seat.is_taken and game.has_started:
            when = dismissed if seat is leaver else None
            game.departures.append(
                Departure(seat.power, seat.address, game.phase_name, ejected, when, seat.is_confirmed)
            )
            for voter in (other for other in game.players if other.this_phase.vote):
                voter.this_phase.left_since_vote = [*voter.this_phase.left_since_vote, seat.power]
        _dismiss_computer(game, seat)
        seat.occupancy, seat.this_phase.doubt, seat.this_phase.waiting, seat.codes.reset = leaving, None, False, None
        seat.plans, seat.dated, seat.absences, seat.codes.moving_to, seat.statement = {}, {}, [], {}, ""
        seat.this_phase.receipt_due, seat.times_left, seat.misses = None, seat.times_left + 1, 0
        seat.this_phase.wanted_deadline, seat.this_phase.wants_pause, seat.muted = None, False, []
        if seat.role is Role.OBSERVER or (not game.has_started and leaving is Occupancy.VACANT):
            game.seats.remove(seat)


def reserve(game: Game, power: str) -> Seat:
    """The power's seat, made empty if it has none yet."""
    if (seat := game.seat_of(power)) is None:
        require_free(game, power)
        if places_left(game) <= len(game.invitations):
            raise Refusal("The game is full, so a player would be left with no power.", "EJECT one first.")
        game.seats.append(seat := Seat(Role.PLAYER, "", "", power, occupancy=Occupancy.VACANT))
    return seat


def revive(game: Game, leaver: Seat, password: str | None) -> None:
    if leaver.is_taken or not leaver.address:
        raise Refusal(f"{game.title_of(leaver)} has no former player to bring back.")
    _refuse_master(game, leaver.address)
    require_first_seat(game, leaver.address)
    for seat in game.team_of(leaver):
        _dismiss_computer(game, seat)
        seat.occupancy, seat.password = Occupancy.TAKEN, password or seat.password
        own = [past for past in game.departures if past.power == seat.power]
        game.departures = [past for past in game.departures if not own or past is not own[-1]]
        game.invitations = [one for one in game.invitations if one.power != seat.power]


def hand_over(game: Game, address: str, password: str) -> Seat:
    """Returns the new Master."""
    if players_at(game, address):
        raise Refusal(f"A player of '{game.name}' cannot also be its Master.")
    game.seats = [seat for seat in game.seats if seat.role is not Role.MASTER and not seat.is_at(address)]
    return _seated(game, Seat(Role.MASTER, address, password))


def observe(game: Game, address: str, password: str, name: str) -> Seat:
    """Whether the address plays makes no difference, or forged mail could find that out."""
    if any(seat.is_at(address) for seat in (game.master, *game.observers)):
        raise Refusal(f"This address already gets the results of '{game.name}'.")
    name = observers_name(game, name, address)
    if len(game.observers) >= MOST_OBSERVERS:
        raise Refusal(f"Game '{game.name}' has {MOST_OBSERVERS} observers, and can take no more.")
    game.seats.append(seat := Seat(Role.OBSERVER, address, password, name=name, unsubscribe_code=secrets.token_hex(8)))
    return seat


def observers_name(game: Game, wanted: str, address: str) -> str:
    name = wanted.lower()
    if name and not (name.isascii() and name.isalnum() and name[0].isalpha() and 2 <= len(name) <= 30):
        raise Refusal("An observer's name is 2 to 30 letters and digits, and starts with a letter.")
    if name and (name == "observer" or find_power(game.board, name) or seats_called(game, name, address)):
        raise Refusal(f"That name is taken in '{game.name}'. Choose another.")
    return name


def free_places(game: Game) -> list[list[str]]:
    """Those whose powers nobody has yet."""
    held = {seat.power for seat in game.players}
    return [powers for powers in teams.places(game) if held.isdisjoint(powers)]


def free_powers(game: Game) -> list[str]:
    """Those that a player may ask for."""
    kept = {invitation.power for invitation in game.invitations}
    return sorted(power for powers in free_places(game) if kept.isdisjoint(powers) for power in powers)


def places_left(game: Game) -> int:
    return len(free_places(game)) - sum(not seat.power for seat in game.players)


def require_free(game: Game, power: str) -> str:
    if power not in free_powers(game):
        why = "is taken" if any(power in powers for powers in teams.places(game)) else "has no player in this game"
        raise Refusal(f"{game.name_of(power)} {why}. Still free: {game.names_of(free_powers(game)) or 'none'}.")
    return power


def _dismiss_computer(game: Game, seat: Seat) -> None:
    """Its orders go with it, or the phase could run on them before a person had looked."""
    seat.this_phase.thinking = False
    game.talks.forget(seat.power or "")
    if seat.is_computer and game.in_play:
        seat.this_phase.orders = []
        game.file(seat, game.sheet(seat))


def _refuse_master(game: Game, address: str) -> None:
    """Everyone knows the Master's address, so this tells nobody anything."""
    if game.master.shares_mailbox(address) and not game.conduct.no_master:
        raise Refusal(_ONE_SEAT.format(game.name))


def _seated(game: Game, seat: Seat) -> Seat:
    game.seats.append(seat)
    return seat


def claim(game: Game, wanted: str) -> str:
    if not game.conduct.power_choice:
        raise Refusal(f"Powers are dealt at random in '{game.name}'.", f"Write JOIN {game.name} and a password.")
    return require_free(game, require_power(game, wanted))
