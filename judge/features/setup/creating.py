"""Making a game."""

import secrets
from datetime import timedelta
from fnmatch import fnmatchcase

from judge.core.actor import Actor
from judge.core.guessing import seat_with
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.running import phases
from judge.game import computers, seating, settings
from judge.game.conduct import DEFAULT_RULES, PRACTICE_RULES
from judge.game.contest import Settings
from judge.game.game import Game, Status
from judge.game.seats import Occupancy, Role, Seat
from judge.game.timing import USUAL_TIMING
from judge.store.address_index import Tie
from judge.text import PLAIN_NAME

MOST_PRACTICE_GAMES = 3
MOST_GUEST_GAMES, MOST_GUEST_GAMES_A_DAY, GUEST_GAME_LIFE = 500, 10, timedelta(days=7)
# A whole club may share a network, and a script can be any number of browsers. It must not get all the room.
MOST_GUEST_GAMES_OF_A_NETWORK = 200


def create_game(work: Work, name: str, password_hash: str, variant: str) -> Actor:
    require_creator(work)
    require_free(work, name := game_name(name))
    master = Seat(Role.MASTER, work.sender, password_hash)
    return Actor(work.store.games.keep(Game(name, usual_settings(work, variant), [master], work.now)), master)


def create_again(work: Work, name: str, password: str, variant: str) -> Actor | None:
    """A Master whose first try was refused may simply send it again. None if this is no such mail."""
    old = work.store.games.load(name)
    if not (old and old.status is Status.PREPARING and seat_with(work, old, [old.master], password)):
        return None
    master = Seat(Role.MASTER, work.sender, work.hash_password(password))
    game = Game(old.name, usual_settings(work, variant), [master], work.now, id=old.id, seats_made=old.seats_made)
    return Actor(work.store.games.keep(game), master)


def is_creator(work: Work) -> bool:
    return any(fnmatchcase(work.sender.lower(), pattern.lower()) for pattern in work.config.creators)


def require_creator(work: Work) -> None:
    if not is_creator(work):
        raise Refusal(
            "This judge's operator limits who may create a game. Ask the operator.", "Send LIST to find a game."
        )


def needs_proof(work: Work) -> bool:
    """Where only some addresses may create, a From line is not enough."""
    return "*" not in work.config.creators and not work.vouched


def require_free(work: Work, name: str) -> None:
    if old := work.store.named(name):
        raise Refusal(
            f"There is already a {old.kind} named '{name}'. Choose another name.",
            f"If it is yours, sign on as M{name}.",
        )


def usual_settings(work: Work, variant: str) -> Settings:
    if variant == "xtalball":
        raise Refusal(f"The variant {variant} is not supported. HELP VARIANTS lists those that are.")
    board, rules = settings.choose_variant(variant, work.store.home, work.store.designs.playable)
    return Settings(board, variant, sorted([*rules, *DEFAULT_RULES]), timing=USUAL_TIMING)


def start_practice(work: Work, variant: str, power: str, password: str) -> Actor:
    """With no `power`, one is drawn."""
    return _practice(work, variant, power, Seat(Role.PLAYER, work.sender, work.hash_password(password)))


def start_guest_practice(work: Work, browser: str, variant: str, power: str) -> Actor:
    """On the web, with no address and no password."""
    tallies = work.store.tallies
    if not tallies.take(f"guest games of {browser}", MOST_GUEST_GAMES_A_DAY, timedelta(days=1), work.now):
        raise Refusal(f"You may start {MOST_GUEST_GAMES_A_DAY} practice games a day. Go on with one of those.")
    if not tallies.take(f"guest games of {work.sender}", MOST_GUEST_GAMES_OF_A_NETWORK, GUEST_GAME_LIFE, work.now):
        raise Refusal(
            f"Your network has started {MOST_GUEST_GAMES_OF_A_NETWORK} practice games in a week, which is the limit. "
            "You can still mail the judge the word PRACTICE."
        )
    if work.store.visitors.count_guest_games(work.now) >= MOST_GUEST_GAMES:
        raise Refusal("The judge has no room for more guests just now. Try tomorrow, or mail it the word PRACTICE.")
    guest = Seat(Role.PLAYER, "", "", text_only=True)
    actor = _practice(work, variant, power, guest)
    keep_guest_game(work, actor)
    return actor


def keep_guest_game(work: Work, actor: Actor) -> None:
    """For another week, if it is a guest's."""
    if actor.game.practice and not actor.seat.address:
        work.store.visitors.keep_guest_game(actor.game.id, work.now + GUEST_GAME_LIFE)


def _practice(work: Work, variant: str, power: str, seat: Seat) -> Actor:
    board, rules = settings.choose_variant(variant, work.store.home, work.store.designs.playable)
    nobody = Seat(Role.MASTER, "", "", occupancy=Occupancy.VACANT)
    # Nobody can guess the name, to look for the game or to take the name first.
    name = f"try{secrets.token_hex(5)}"
    chosen = Settings(board, variant, sorted([*rules, *PRACTICE_RULES]), listed=False)
    game = Game(name, chosen, [nobody], work.now, practice=True)
    seat.power = seating.require_power(game, power) if power else work.chance.choice(list(board.board.powers))
    game.seats.append(seat)
    if seat.address:
        _make_room(work)
    computers.fill(game)
    phases.start(work, work.store.games.keep(game))
    return Actor(game, seat)


def game_name(text: str) -> str:
    if not PLAIN_NAME.fullmatch(text.lower()):
        raise Refusal("A game's name is up to 30 letters and digits, with - or _ after the first if you like.")
    return text.lower()


def _make_room(work: Work) -> None:
    """An address has a few practice games, and the oldest that is finished gives way to a new one."""
    stored = reversed(work.store.games.of(work.sender, Tie.PRACTICE))
    own = [(game, seat) for game in stored for seat in game.players if seat.is_at(work.sender)]
    if len(handles := [game.handle_of(seat) for game, seat in own if not game.ending]) >= MOST_PRACTICE_GAMES:
        raise Refusal(
            f"You have {len(handles)} practice games open, which is the limit: {', '.join(handles)}. "
            "To end one, sign on to it and RESIGN."
        )
    for game in [game for game, _ in own if game.ending][: max(len(own) + 1 - MOST_PRACTICE_GAMES, 0)]:
        work.store.games.delete(game)
