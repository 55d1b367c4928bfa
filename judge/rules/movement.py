"""Judges a movement phase, and writes down why each order fared as it did."""

from judge.rules.battle import Battle
from judge.rules.forces import ABSENT, Backing, Force, Mover, Passage, Space
from judge.rules.outcomes import Cause, Side, Turn
from judge.rules.resolver import Guess, resolve
from judge.rules.retreats import offer_retreats
from judge.rules.routes import shortest_route
from judge.rules.rulebook import Rulebook


def judge_moves(rules: Rulebook, turn: Turn) -> None:
    rules.before_moves(turn)
    fight(rules, turn)
    offer_retreats(rules, turn)


def fight(rules: Rulebook, turn: Turn) -> None:
    """Leaves each unit where it ends up, or dislodged."""
    battle = Battle(rules, turn)
    known = resolve(battle.decisions())
    for backing in battle.backings:
        if not backing.answer:
            _record_cut(backing, known)
    for force in battle.forces:
        _record_force(battle, force, known)
    for backing in battle.idle:
        _record_would_be_cut(backing, known)
    for record in battle.special.records if battle.special else ():
        record(known)
    battle.dissolve()
    rules.after_moves(turn)


def _record_cut(backing: Backing, known: Guess) -> None:
    backing.outcome.cause = Cause.CUT
    if cutter := backing.cutter(known):
        backing.outcome.against = _side(cutter, known)


def _record_would_be_cut(backing: Backing, known: Guess) -> None:
    """A report that may not say `void` must treat such a support like any other."""
    backing.space.supports += (backing,)
    if cutter := backing.cutter(known):
        backing.outcome.against = _side(cutter, known)


def _record_force(battle: Battle, force: Force, known: Guess) -> None:
    under_way = force.movers
    for mover in force.movers:
        if mover.passage or not mover.walks:
            under_way = force.under_way(known)
            if isinstance(mover.passage, Passage):
                _record_crossing(battle, mover, mover.passage, known)
    if not under_way:
        for backing in force.supports:
            if backing.answer:
                backing.outcome.cause = Cause.NO_CONVOY
    elif force.answer:
        for mover in under_way:
            mover.outcome.after = mover.move.unit.moved_to(mover.move.to)
        if force.target.power != force.power and force.is_resisted(known):
            _record_dislodgement(force, known)
    else:
        cause, own, against = _defeat(force, known) if battle.turn.is_explained else (Cause.STOOD_OFF, None, None)
        for mover in under_way:
            mover.outcome.cause, mover.outcome.own, mover.outcome.against = cause, own, against
        if not force.target.standing and force.prevention(known) > 0:
            _record_standoff(battle.turn, force.target, known)


def _record_crossing(battle: Battle, mover: Mover, passage: Passage, known: Guess) -> None:
    rules, outcome, force = battle.rules, mover.outcome, passage.force
    journey = force.origin.province, force.target.province
    if passage.answer:
        seas = passage.seas(known)
        for convoy, order in battle.convoys.get(journey, ()):
            convoy.cause = Cause.SUCCEEDED if order.unit.province in seas else Cause.UNMATCHED
    elif mover.walks:
        return
    else:
        outcome.cause = Cause.PARADOX if passage.by_backup_rule else Cause.NO_CONVOY
        seas = [fleet.province for fleet in force.fleets] or [*rules.convoy_seas(battle.turn.position)]
    given = mover.move.route
    outcome.route = given if given and set(given) <= set(seas) else shortest_route(passage.board, *journey, seas)


def _record_dislodgement(force: Force, known: Guess) -> None:
    target = force.target
    losers = [*target.standing, *(mover.outcome for mover in target.stuck(force, known))]
    winner, defence = _side(force, known, target.power), _defence(force, known)
    for outcome in losers:
        outcome.dislodged_by = winner
    for mover in force.under_way(known):
        mover.outcome.own, mover.outcome.against = winner, defence


def _record_standoff(turn: Turn, space: Space, known: Guess) -> None:
    """Nothing retreats to a space that a standoff has left empty."""
    entered = any(force.answer for force in space.entering)
    if not entered and not space.stuck(space.entering[0], known):
        turn.closed.add(space.province)


def _defeat(force: Force, known: Guess) -> tuple[Cause, Side, Side]:
    target = force.target
    resisted = force.is_resisted(known)
    if resisted and target.power == force.power:
        return Cause.OWN_UNIT, _side(force, known), _defence(force, known)
    own = _side(force, known, target.power if resisted else None)
    # Where a stronger force got in, that is what a player wants to hear of, not the defender that it dislodged.
    outdone = resisted and target.falls(known) and force.prevention(known) > 0
    if resisted and not outdone and (own.strength <= (defence := _defence(force, known)).strength or force.is_gentle):
        return Cause.REPELLED, own, defence
    if force.train and force.would_get_in(known):
        return Cause.STOOD_OFF, own, own  # The train's own record says who that was.
    rival = max((rival for rival in target.entering if rival is not force), key=lambda r: r.prevention(known))
    return Cause.STOOD_OFF, own, _side(rival, known)


def _side(force: Force, known: Guess, without: str | None = None) -> Side:
    supporters = tuple([s.space.province for s in force.supports if s.answer and s.space.power != without])
    strength = force.strength(known, without)
    return Side(force.origin.province, 0 if strength == ABSENT else strength, supporters, force.overland(known))


def _defence(attacker: Force, known: Guess) -> Side:
    target = attacker.target
    supporters = tuple(support.space.province for support in target.defenders(attacker, known))
    return Side(target.province, target.resistance(attacker, known), supporters)
