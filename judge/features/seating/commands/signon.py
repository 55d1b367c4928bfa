"""Commands that say who is writing."""

import secrets
from functools import partial
from itertools import takewhile

from judge.board.board import Board
from judge.board.mapfile import load_board
from judge.board.names import find_power, name_key
from judge.bots import Level
from judge.core.actor import Actor
from judge.core.controls import Control
from judge.core.form import Form
from judge.core.registry import command
from judge.core.session import Session
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.club.commands import found, welcome_master
from judge.features.club.personal import Wish
from judge.features.seating import joining, signon
from judge.features.setup import creating
from judge.features.study import queries
from judge.game.passwords import STAND_IN
from judge.game.seats import Role
from judge.reports import boards


@command(
    "PRACTICE",
    "[level] [variant] [power...] [password]",
    aliases=("PRACTISE",),
    signs_on=True,
    unless_prose=r"(\S+ ){0,3}\S*",
)
def practice(session: Session, arguments: list[str]) -> None:
    """Start a private game against computer players, at once: PRACTICE standard France.

    Each phase runs as soon as your orders are in. With no power you get one at
    random, and with no password you are given one. You may have three such games
    open; RESIGN ends one. HELP VARIANTS lists the variants. For a hard game, begin
    with PRACTICE STRONG.
    """
    standard = load_board("standard")
    # Only before any power's name, where it cannot be a password.
    before = takewhile(lambda word: not find_power(standard, word), arguments[:2])
    if level := next((Level(word.lower()) for word in before if word.lower() in {*Level}), None):
        arguments.pop([word.lower() for word in arguments].index(level))
    # No stranger's variant may take the place of a power that is named.
    named = {word.lower() for word in arguments[:2] if not find_power(standard, word)}
    variants = {*queries.variant_names(session.work), *filter(partial(queries.is_variant, session.work), named)}
    if arguments and arguments[0].lower() not in variants:
        if arguments[1:] and arguments[1].lower() in variants:
            arguments = [arguments[1], arguments[0], *arguments[2:]]
        elif find_power(standard, arguments[0]):
            arguments = ["standard", *arguments]
    variant, *words = arguments or ["standard"]
    session.secrets.update(words[1:])
    board = queries.variant(session.work, variant.lower())[0].board if variant.lower() in variants else None
    power, length = _leading_power(board, words)
    # The second word of a name stands where a password usually does, and was taken for one.
    session.secrets.difference_update({*words[1:length]} - {*words[length:]})
    chosen, *extra = words[length:] or [""]
    if extra:
        raise Refusal("Write it like this: PRACTICE standard France yourpassword, with no space in the password.")
    password = chosen or secrets.token_hex(4)
    # The address may have its three games already. Whoever forged it must not be able to tell from the lines below.
    session.ended = session.is_sealed = not session.work.vouched
    session.act_as(creating.start_practice(session.work, variant.lower(), power, password))
    session.ended, session.actor.game.chosen_level = False, level
    session.say(
        f"You are {session.actor.title} in the practice game '{session.game_name}'. Its board comes in another mail.\n"
        f"Begin each mail with this line{'' if chosen else ', and keep it, since the password is not sent again'}:\n\n"
        f"SIGNON {session.actor.handle} {STAND_IN if chosen else password}\n\n"
        "Put your orders below it, one a line. The phase runs as soon as they are all in."
        "\nYou can bargain with the other powers by PRESS."
        + ("" if level is Level.STRONG else " They play gently, until you send SET LEVEL STRONG.")
    )


def _leading_power(board: Board | None, words: list[str]) -> tuple[str, int]:
    """The power that the words begin with, and how many it takes. British Columbia is known by its adjective."""
    for power in board.powers.values() if board else ():
        for title in (power.name.split(), power.adjective.split()):
            typed = [name_key(word) for word in words[: len(title)]]
            if len(typed) > 1 and all(typed) and " ".join(map(name_key, title)).startswith(" ".join(typed)):
                return power.key, len(typed)
    return "".join(words[:1]), 1


@command("SIGNON", "Pgame password [variant]", aliases=("SIGN ON", "SIGN-ON"), signs_on=True, switches_actor=True)
def sign_on(session: Session, arguments: list[str]) -> None:
    """Say who you are. The lines after it are yours.

    P is your power's letter, M for the Master or O for an observer, with the
    game's name straight after it: SIGNON Fdemo yourpassword. You can also write
    SIGNON france@demo yourpassword. A mail serves one seat in one game.
    SIGNON ?demo is JOIN demo, and SIGNON ? joins the next game that is forming.
    """
    handle, password, *variant = arguments
    if handle == "?":
        _welcome_player(session, joining.join_next(session.work, (*variant, "standard")[0].lower(), password))
    elif handle.startswith("?"):
        join(session, [handle[1:], password])
    elif variant:
        session.secrets.update(variant)
        raise Refusal("Write it like this: SIGNON Pgame password, with no space in Pgame. For France in 'demo', Fdemo.")
    else:
        try:
            actor, entry = signon.sign_on(session.work, handle, password)
        except Refusal as refusal:
            if password == STAND_IN:
                raise Refusal(f"{refusal} Put your own password in place of '{STAND_IN}'.") from None
            raise
        if entry is signon.WayIn.TOOK_OVER:
            _welcome_replacement(session, actor)
        elif entry is signon.WayIn.SUBSCRIBED:
            _welcome_observer(session, actor, has_password=True)
        else:
            session.act_as(actor)


def _choose_power(work: Work, actor: Actor, form: Form) -> str:
    joining.choose_power(work, actor, form.line("power"))
    return f"You are now {actor.title}."


@command("JOIN", "[power@]game password [privateword]", signs_on=True, controls=[Control("choose", _choose_power, ())])
def join(session: Session, arguments: list[str]) -> None:
    """Take a seat in a game that is forming, with a password of your choice.

    The password needs six characters or more. Where the game has the rule
    POWER_CHOICE you may name a power, as in JOIN france@demo yourpassword;
    otherwise see SET PREFERENCE. A private game also asks for its word.
    If you have joined without naming a power, you may JOIN again to name one.
    """
    actor = joining.join(session.work, arguments[0], arguments[1], (*arguments, None)[2])
    if (wanted := arguments[0].rpartition("@")[0]) and not actor.seat.power and actor.game.conduct.power_choice:
        joining.choose_power(session.work, actor, wanted)
        session.act_as(actor)
        session.say(f"You are now {actor.title}. Begin your mails with SIGNON {actor.handle} and your password.")
    else:
        _welcome_player(session, actor)


@command("CREATE", "game password [variant]", signs_on=True)
def create(session: Session, arguments: list[str]) -> None:
    """Make a new game, with you as its Master.

    Follow it with MAP, RULE and TIMING lines if you wish, and then FORM to let
    players join. Later mails begin SIGNON Mgame yourpassword. HELP VARIANTS lists
    the variants.
    """
    name, password, variant = (*arguments, "standard")[:3]
    name, variant = name.removeprefix("?"), variant.lower()
    if actor := creating.create_again(session.work, name, password, variant):
        welcome_master(session, actor)
    else:
        found(session, Wish.CREATE, name, password, variant)


@command("OBSERVE", "[name@]game [password]", aliases=("WATCH",), signs_on=True)
def observe(session: Session, arguments: list[str]) -> None:
    """Get a game's results and broadcasts. A password lets you sign on, to write press."""
    handle, password = (*arguments, "")[:2]
    _welcome_observer(session, joining.observe(session.work, handle, password), bool(password))


@command("MONITOR", "[name@]game [password]", signs_on=True)
def monitor(session: Session, arguments: list[str]) -> None:
    """Get a game's results, and no press."""
    handle, password = (*arguments, "")[:2]
    _welcome_observer(session, joining.observe(session.work, handle, password, monitor=True), bool(password))


@command("TAKEOVER", "Pgame password [privateword]", aliases=("TAKE OVER",), signs_on=True)
def take_over(session: Session, arguments: list[str]) -> None:
    """Play a vacant power, with a password of your choice. A newcomer gets a fresh deadline.

    TAKEOVER master@game with the Master's password makes you the Master.
    """
    actor = joining.take_over(session.work, arguments[0], arguments[1], arguments[2] if arguments[2:] else None)
    if actor.role is Role.PLAYER:
        _welcome_replacement(session, actor)
    else:
        session.act_as(actor)
        session.say(
            f"You are now {actor.title} of '{session.game_name}'. "
            f"Use SET PASSWORD, since the old {actor.contest.keeper} knows this one."
        )


@command("SIGNOFF", aliases=("SIGN OFF", "SIGN-OFF"), ends_mail=True)
def sign_off(session: Session, arguments: list[str]) -> None:
    """End your commands. The rest of the mail is ignored."""
    session.ended = True


def _is_repeat(session: Session, actor: Actor) -> bool:
    """A seat that is new has no number yet."""
    if is_repeat := bool(actor.seat.number):
        session.say(f"You are {actor.title} in '{actor.game.name}' already, so nothing has changed.")
    return is_repeat


def _welcome_player(session: Session, actor: Actor) -> None:
    session.act_as(actor)
    if _is_repeat(session, actor):
        return
    session.say(
        f"You are now {session.actor.title} in game '{session.game_name}'. Welcome to the judge.\n"
        f"Begin your mails with SIGNON {session.actor.handle} and your password"
        f"{'' if session.power else ', until you are told your power'}."
    )
    _offer_to_confirm(session)


def _welcome_replacement(session: Session, actor: Actor) -> None:
    session.act_as(actor)
    if _is_repeat(session, actor):
        return
    session.say(
        f"You now play {session.actor.title}. Begin your mails with SIGNON {session.actor.handle} and your password."
    )
    _offer_to_confirm(session)
    session.hear_news()
    _show_game(session)


def _offer_to_confirm(session: Session) -> None:
    """The seat has just been taken from the sender's address, so the answer goes there alone."""
    if not session.work.vouched:
        line = f"CONFIRM {session.game_name} {session.actor.seat.codes.confirm}"
        session.replies[0].after.append(
            f"To have this game count towards your RECORD, send this line at any time:\n{line}"
        )


def _welcome_observer(session: Session, actor: Actor, has_password: bool) -> None:
    session.act_as(actor)
    name, signing = session.game_name, f"\nBegin your mails with SIGNON {session.actor.handle} and your password."
    session.say(
        f"You will be sent all the results of '{name}'. To stop, send UNSUBSCRIBE {name}.{signing * has_password}"
    )
    _show_game(session)


def _show_game(session: Session) -> None:
    session.say_listing(view := session.view())
    if view.has_started:
        session.enclose(boards.board_now(session.reports, view, queries.owners_by_year(session.work, view)))
