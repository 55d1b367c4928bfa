"""No request reads more as games pile up. SQLite's own steps are counted, so the machine's speed plays no part."""

import pytest

from tests.support import crowd

MORE_GAMES = 300


def steps_of(office, requests):
    counts = dict.fromkeys(requests, 0)
    for name, request in requests.items():

        def count(name=name):
            counts[name] += 1

        office.store.db.set_progress_handler(count, 1)
        request()
    office.store.db.set_progress_handler(None, 1)
    return counts


@pytest.mark.slow
def test_no_request_takes_a_step_for_each_stored_game(office):
    crowd.prepare(office)
    crowd.store_games(office, range(60))
    steps_of(office, requests := crowd.requests(office))
    few = steps_of(office, requests)
    crowd.store_games(office, range(60, 60 + MORE_GAMES))
    many = steps_of(office, requests)
    # The barest scan takes two steps a row.
    assert {name: (few[name], many[name]) for name in few if many[name] - few[name] > MORE_GAMES} == {}
