"""What only a learner may do: take a lesson, ask for a hint, and take back a phase."""

from msgspec.structs import replace

from judge.bots import Level
from judge.bots.reasons import Hint, with_reasons
from judge.core.actor import Actor
from judge.core.budget import Meter
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.computers import computers
from judge.features.editing.editing import require_unopened
from judge.features.learning.lessons import Lesson
from judge.game import rewind
from judge.game.computers import question_for
from judge.game.game import Game
from judge.game.seats import Role
from judge.rules.sheet import OrderSheet


def open_lesson(work: Work, lesson: Lesson) -> Actor:
    return Actor(*lesson.set_up(work.now))


def prepare_picture(work: Work, learner: Actor) -> None:
    """Its job finds the map in the store, where only a saved game would have put it."""
    work.budget.spend(Meter.MAPS)
    work.store.games.keep_map(learner.game.map)


def hints(work: Work, actor: Actor) -> list[Hint]:
    """What the strong computer player would order in the player's place. Nothing is filed."""
    game = _practice_game(actor, "HINT")
    actor.require_play(Role.PLAYER)
    view, question = actor.view(), replace(question_for(game, actor.seat), level=Level.STRONG)
    orders = computers.ask(work, game, question)
    sheet = OrderSheet(view.rules, view.position, question.power, orders)
    return with_reasons(view.rules, view.position, sheet.orders)


def undo(work: Work, actor: Actor) -> list[str]:
    """Goes back to the last phase in which the player gave orders, and returns those."""
    game, power = _practice_game(actor, "UNDO"), actor.seat.power
    require_unopened(game)
    played = work.store.games.every_phase(game)
    last = next((phase for phase in reversed(played[: game.phases_played]) if power in phase.submitted), None)
    if not (last and power):
        raise Refusal("You have not played a phase yet, so there is none to take back.", "CLEAR withdraws your orders.")
    rewind.go_to(game, played, forward=False, where=last.before.phase, restore=False, now=work.now)
    actor.seat.plans = {}
    work.loose_ends.position_changes.append(f"You have taken the game back to {game.position.phase.title}.")
    return last.submitted[power]


def _practice_game(actor: Actor, command: str) -> Game:
    if not actor.require(Role.PLAYER).practice:
        raise Refusal(f"{command} works only in a practice game.", "You can start one with the word PRACTICE.")
    return actor.game
