"""`judge import`."""

import secrets
import sys
from argparse import Namespace
from contextlib import closing
from random import SystemRandom

from judge.addresses import plain_address
from judge.cli.one_shot import clock_for
from judge.cli.saved_games import documents
from judge.config import load_config
from judge.core.work import Services, Work
from judge.errors import Refusal
from judge.features.setup.importing import import_game
from judge.game.passwords import Passwords
from judge.reports import Reports
from judge.store import Store
from judge.text import counted, decode

_MOST_NOTES = 20


def import_file(arguments: Namespace) -> int:
    found, master = list(documents(decode(arguments.file.read_bytes()))), arguments.master
    if isinstance(found[0] if found else None, Refusal) or len(found) != 1:
        raise found[0] if found and isinstance(found[0], Refusal) else Refusal("Give a file with just one saved game.")
    if master and not (master := plain_address(master)):
        raise Refusal("--master takes a bare mail address.")
    config, password = load_config(arguments.home), secrets.token_hex(5)
    with closing(Store(arguments.home)) as store, store.transaction(), store.games.in_hand():
        services = Services(config, store, Reports(config, arguments.home), Passwords())
        work = Work(services, clock_for(arguments)(), SystemRandom())
        imported = import_game(work, arguments.name, found[0], master or "", password)
    game, notes = imported.game, imported.notes
    for note in notes[:_MOST_NOTES] + [f"There are {len(notes) - _MOST_NOTES} more."] * (len(notes) > _MOST_NOTES):
        print(f"judge: {note}", file=sys.stderr)
    state = "is over" if game.ending else f"is paused at {game.position.phase}"
    print(f"Game '{game.name}' has {counted(game.phases_played, 'phase')} of history, and {state}.")
    line = f"SIGNON M{game.name}" if master else f"TAKEOVER master@{game.name}"
    print(f"Its Master begins by mailing the judge this line:\n\n{line} {password}\n")
    if not game.ending:
        print("Then INVITE keeps a power for each player, who takes it over, and RESUME starts the clock.")
    return 0
