"""Who sits where, once a game has been made: leaving, watching, replacing."""

from judge.commands.orders import file_orders
from judge.commands.registry import MASTER, command
from judge.commands.request import Request
from judge.commands.signon import act_for, game_in, sign_on, subscribe, take_over_power
from judge.errors import Refusal
from judge.games import schedule, seating
from judge.games.game import Ending, Game
from judge.games.seats import Occupancy, Role, Seat
from judge.text import list_items


@command("OBSERVE", "[name@]game [password]", aliases=("WATCH",), signs_on=True)
def observe(request: Request, arguments: list[str]) -> None:
    """Get a game's results and broadcasts. A password lets you sign on, to write press."""
    subscribe(request, *arguments)


@command("MONITOR", "[name@]game [password]", signs_on=True)
def monitor(request: Request, arguments: list[str]) -> None:
    """Get a game's results, and no press."""
    observe(request, arguments)
    request.seat.monitor = True


@command("UNSUBSCRIBE", "game [code]")
def unsubscribe(request: Request, arguments: list[str]) -> None:
    """Stop observing a game."""
    game = request.game_named(arguments[0])
    code = arguments[1] if arguments[1:] else None
    seat = next((s for s in game.observers if s.is_at(request.sender) or s.unsubscribe_code == code), None)
    if seat is None:
        raise Refusal(f"This address does not observe '{game.name}'. A player leaves with RESIGN.")
    seating.unseat(game, seat, Occupancy.VACANT, ejected=False)
    request.desk.store.games.save(game)
    request.say(f"You will get no more mail about '{game.name}'.")


@command("RESIGN", "[Pgame] [password]", aliases=("WITHDRAW",))
def resign(request: Request, arguments: list[str]) -> None:
    """Leave the game: after SIGNON, or in its place. Your power then waits for a new player."""
    if len(arguments) == 1 and request.signed_on and request.seat.role is Role.MASTER:
        eject(request, arguments)
        request.record(f"EJECT {arguments[0]}")
        return
    if len(arguments) == 1 or (arguments and request.signed_on):
        raise Refusal("Write RESIGN alone after your SIGNON line, or RESIGN Pgame password in place of it.")
    if arguments:
        game, who = game_in(request, *arguments)
        if not any(seat.is_taken for seat in seating.seats_called(game, who, request.sender)):
            raise Refusal(f"Nobody has that seat in '{game.name}'.")
        sign_on(request, arguments)
    game, seat = request.game, request.seat
    if seat.role is Role.MASTER:
        raise Refusal("A game needs a Master. To hand it on, see HELP PROMOTE; to end it, HELP TERMINATE.")
    if not seat.is_taken or (game.ending and seat.role is Role.PLAYER):
        raise Refusal("There is nothing left to resign from.")
    if seat.role is Role.PLAYER:
        file_orders(request)
        request.record("RESIGN")
    if game.practice:
        request.letters += request.desk.referee.end(game, Ending("termination"), request.now)
        request.say(f"Your practice game '{game.name}' is over.")
        return
    _unseat(request, seat, Occupancy.VACANT, "has resigned", ejected=request.by_master)
    request.say(f"You have left '{game.name}'.")
    request.ended = True


@command("TAKEOVER", "Pgame password [privateword]", aliases=("TAKE OVER",), signs_on=True)
def take_over(request: Request, arguments: list[str]) -> None:
    """Play a vacant power, with a password of your choice. You get a fresh deadline.

    TAKEOVER master@game with the Master's password makes you the Master.
    """
    word = arguments[2] if arguments[2:] else None
    game, who = game_in(request, arguments[0], arguments[1])
    seats = seating.seats_called(game, who, request.sender) if who else []
    if not seats or seats[0].role is Role.OBSERVER:
        raise Refusal(f"Name a vacant power, as in TAKEOVER france@{game.name}. LIST {game.name} shows them.")
    if seats[0].role is Role.PLAYER:
        take_over_power(request, game, seats[0], arguments[1], word)
        return
    if not request.desk.passwords.matches(game.master.password, arguments[1]):
        raise Refusal("Only the Master's own password hands a game over.")
    request.signed_on = game, _hand_over(request, game, request.sender, game.master.password)
    request.record("TAKEOVER")
    request.say(f"You are now the Master of '{game.name}'. Use SET PASSWORD, since the old Master knows this one.")


@command("PROMOTE", "address", who=MASTER)
def promote(request: Request, arguments: list[str]) -> None:
    """Hand the game to one of its observers, who becomes Master in your place with their own password."""
    game = request.game
    heir = next((seat for seat in game.observers if seat.is_at(arguments[0]) and seat.password), None)
    if heir is None:
        raise Refusal(f"The new Master must first send OBSERVE {game.name} with a password, from that address.")
    _hand_over(request, game, heir.address, heir.password)
    request.ended = True


@command("EJECT", "who", who=MASTER)
def eject(request: Request, arguments: list[str]) -> None:
    """Remove a player or an observer, by power, name or address. A power then waits for a new player."""
    seat = _seat_named(request, arguments[0])
    if seat.occupancy is Occupancy.VACANT:
        raise Refusal(f"{request.game.title_of(seat)} is vacant already.")
    _unseat(request, seat, Occupancy.VACANT, "has been removed by the Master", ejected=True)


@command("DUMMY", "powers...", who=MASTER, aliases=("MORPH DUMMY",))
def dummy(request: Request, arguments: list[str]) -> None:
    """Leave powers unplayed. You may order for them; see also RULE CD_DUMMIES."""
    game = request.game
    for power in [seating.require_power(game, word) for word in list_items(arguments)]:
        seat = seating.reserve(game, power)
        _unseat(request, seat, Occupancy.DUMMY, "", ejected=True)
    request.may_start = True


@command("REVIVE", "power [password]", who=MASTER)
def revive(request: Request, arguments: list[str]) -> None:
    """Bring back the last player of a vacant or dummy power, with a new password if you give one."""
    game, seat = request.game, _seat_named(request, arguments[0])
    seating.revive(game, seat, request.desk.passwords.hash(arguments[1]) if arguments[1:] else None)
    if game.in_play:
        schedule.renew_deadline(game, request.now)
        schedule.review_early_run(game, request.now)
    news = schedule.deadline_news(game) if game.in_play else ""
    request.announce(f"The Master has brought back the last player of {game.title_of(seat)} in '{game.name}'. {news}")


@command("BECOME", "power", who=MASTER, logged=False)
def become(request: Request, arguments: list[str]) -> None:
    """Act for a power in the rest of this mail. Its player is sent the reply."""
    if arguments[0].upper() == "MASTER":  # njudge needs this after CREATE.
        return
    seat = request.game.seat_of(seating.require_power(request.game, arguments[0]))
    if seat is None:
        raise Refusal("Nobody has that power yet.")
    act_for(request, request.game, seat)


def _seat_named(request: Request, word: str) -> Seat:
    game = request.game
    seats = seating.seats_called(game, "", word) if "@" in word else seating.seats_called(game, word, "")
    if not seats or seats[0].role is Role.MASTER:
        raise Refusal("No player or observer answers to that. Give a power, an observer's name or an address.")
    return seats[0]


def _unseat(request: Request, seat: Seat, leaving: Occupancy, deed: str, ejected: bool) -> None:
    game, reports = request.game, request.desk.reports
    title, player = game.title_of(seat), "computer player" if seat.is_computer else "player"
    if seat is not request.seat:
        told = f"The Master has removed you from the game '{game.name}'.\n"
        request.letters += reports.to(game, seat, f"Diplomacy player dismissal ({game.name})", told)
    seating.unseat(game, seat, leaving, ejected)
    if game.in_play:
        schedule.review_early_run(game, request.now)
    if seat.role is Role.OBSERVER:
        request.say(f"That observer gets no more mail about '{game.name}'.")
    elif leaving is Occupancy.DUMMY:
        request.announce(f"{title} is now a dummy in '{game.name}': nobody plays it.")
    elif game.has_started:
        word = ", followed by the game's private word" if game.private_word else ""
        invitation = f"Anyone can step in with TAKEOVER {game.handle_of(seat)} and a new password{word}."
        request.announce(f"The {player} of {title} in '{game.name}' {deed}. {invitation}")
    else:
        request.announce(f"A player of '{game.name}' {deed}. It needs {seating.places_left(game)} more.")


def _hand_over(request: Request, game: Game, address: str, password: str) -> Seat:
    old = game.master
    new = seating.hand_over(game, address, password)
    news = f"The Master of '{game.name}' is now {address}, who signs on as M{game.name}."
    request.letters += request.desk.reports.notice(game, news)
    if old.is_at(request.sender):
        request.say(news)
    else:
        request.letters += request.desk.reports.to(game, old, f"Diplomacy game {game.name} notice", f"{news}\n")
    return new
