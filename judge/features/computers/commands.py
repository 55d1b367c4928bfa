"""SET LEVEL."""

from judge.bots import Level
from judge.core.actor import Actor
from judge.core.controls import Control
from judge.core.form import Form
from judge.core.registry import IN_THE_GAME, command
from judge.core.session import Session
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.computers import computers
from judge.game.seats import Role


def level_named(word: str) -> Level:
    if (name := word.lower().rstrip(".!")) not in {*Level}:
        raise Refusal("The computer's level is EASY or STRONG.")
    return Level(name)


def _choose(work: Work, actor: Actor, form: Form) -> None:
    computers.set_level(work, actor, level_named(form.line("subject")))


@command(
    "SET LEVEL",
    "level",
    who=IN_THE_GAME,
    aliases=("LEVEL",),
    unless_prose=r"\S*",
    logged=True,
    controls=[Control("level", _choose, ())],
)
def set_level(session: Session, arguments: list[str]) -> None:
    """Choose how well the computer plays: SET LEVEL EASY or SET LEVEL STRONG.

    A practice game starts easy, and its player chooses. A game with people starts
    strong, and its Master chooses.
    """
    session.actor.require(Role.PLAYER, Role.MASTER)
    computers.set_level(session.work, session.actor, level_named(arguments[0]))
