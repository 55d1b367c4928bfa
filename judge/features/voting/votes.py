"""Voting to end a game. The votes are counted when the actor has finished."""

from judge.core.actor import Actor
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.ordering import lateness
from judge.game import meetings, votes
from judge.game.events import News
from judge.game.seats import Role, Vote


def vote_for_draw(work: Work, actor: Actor, powers: list[str]) -> None:
    game = actor.require_play(Role.PLAYER)
    if game.practice and (unwilling := meetings.against_a_draw(game)):
        raise Refusal(
            f"{game.names_of(unwilling)} will not accept a draw just now. Write to a power to hear why, or resign."
        )
    proposing = game.conduct.propose_dias and not game.draw_proposer
    _cast(work, actor, votes.for_draw(game, actor.seat, powers))
    if proposing:
        actor.seat.this_phase.proposes_draw = True
        text = f"{actor.title} proposes a draw among all survivors of '{game.name}'."
        how = "Until this phase runs, send SET DRAW to agree or SET NO DRAW to veto."
        work.emit(game, News("a draw is proposed", text, by_mail=how), actor)


def vote_against_draw(work: Work, actor: Actor) -> None:
    game = actor.require_play(Role.PLAYER)
    lateness.date_choice(work, actor, "vote", may_be_old=True)
    vetoing = game.draw_proposer is not None and actor.seat in game.survivors
    for own in (seat.this_phase for seat in (game.players if vetoing else [actor.seat])):
        own.vote, own.proposes_draw = own.vote if own.vote and own.vote.concession else None, False
    if vetoing:
        work.emit(game, News("the draw is vetoed", f"The proposed draw in '{game.name}' has been vetoed."), actor)


def vote_to_concede(work: Work, actor: Actor, power: str) -> None:
    _cast(work, actor, votes.for_concession(actor.require_play(Role.PLAYER), actor.seat, power))


def withdraw_concession(work: Work, actor: Actor) -> None:
    actor.require_play(Role.PLAYER)
    lateness.date_choice(work, actor, "vote", may_be_old=True)
    if actor.seat.this_phase.vote and actor.seat.this_phase.vote.concession:
        actor.seat.this_phase.vote = None


def _cast(work: Work, actor: Actor, vote: Vote) -> None:
    lateness.require_same_phase(work, actor.game)
    lateness.date_choice(work, actor, "vote")
    actor.seat.this_phase.vote, actor.seat.this_phase.left_since_vote, work.loose_ends.has_voted = vote, [], True
