"""The web in the daemon, and on the command line."""

import re
import signal
import socket
import subprocess
import threading
import urllib.error
import urllib.request
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection

import pytest

from judge.config import load_config
from judge.errors import Refusal
from judge.runtime import queue_runner
from judge.runtime.web_requests import WebRequests
from judge.store.troubles import TroubleKind
from tests.support.browser import Served
from tests.support.command_line import JUDGE_COMMAND, judge
from tests.support.servers import LOOPBACK, eventually, free_port


def get(url, **headers):
    try:
        answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            urllib.request.Request(url, None, headers)
        )
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.status, answer.read().decode()


def test_under_a_path_every_link_has_it_whether_or_not_the_proxy_strips_it(game):
    with Served(game, url="https://example.org/judge") as served:
        for path in ("/judge/games/demo", "/games/demo"):
            status, page = get(served.root + path)
            links = re.findall(r'(?:href|src|action|data-ask)="([^"#]+)"', page)
            assert status == 200 and links and all(link.startswith("/judge/") for link in links)


@pytest.mark.parametrize(("proxy", "statuses"), [(LOOPBACK, [200, 429, 200]), ("192.0.2.9", [200, 200, 200])])
@pytest.mark.slow
def test_only_the_proxy_is_believed_about_who_is_asking(game, monkeypatch, proxy, statuses):
    monkeypatch.setattr("judge.web.app.MOST_REQUESTS_A_MINUTE", 1)
    with Served(game, proxy=proxy) as served:
        chains = ["192.0.2.1", "192.0.2.7, 192.0.2.1", "192.0.2.2"]
        assert [get(served.root, **{"X-Forwarded-For": chain})[0] for chain in chains] == statuses


def test_health_fails_while_deadlines_cannot_run(game, monkeypatch):
    with Served(game) as served:
        assert get(f"{served.root}/health") == (200, "ok\n")
        with monkeypatch.context() as patch:
            patch.setattr(queue_runner.QueueRunner, "run_deadlines", lambda *_: 1 / 0)
            eventually(lambda: get(f"{served.root}/health")[0] == 503)
        eventually(lambda: get(f"{served.root}/health")[0] == 200)


@pytest.mark.slow
def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        where = f"{LOOPBACK}:{taken.getsockname()[1]}"
        status, _, errors = judge("--home", tmp_path, "serve", "--smtp", f"{LOOPBACK}:{free_port()}", "--web", where)
    assert status == 1 and f"Cannot serve the web on {where}" in errors


@pytest.mark.parametrize(
    "line", ['listen = "8080"', 'url = "example.org"', 'url = "https://x.org/a?b"', 'proxy = "nginx"']
)
def test_a_faulty_setting_is_named(tmp_path, line):
    (tmp_path / "judge.toml").write_text(f"[web]\n{line}")
    with pytest.raises(Refusal, match=line.split()[0]):
        load_config(tmp_path)


@pytest.mark.slow
def test_the_demo_leaves_a_game_to_click_through():
    with subprocess.Popen([*JUDGE_COMMAND, "demo", "--web"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = re.search(r"http\S+", demo.stdout.readline())[0]
            assert "my-secret" in demo.stdout.readline() and "Spring 1903" in get(url)[1]
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def test_a_visitor_is_the_same_however_the_proxy_writes_the_address(game, monkeypatch):
    monkeypatch.setattr("judge.web.app.MOST_REQUESTS_A_MINUTE", 1)
    pairs = [
        ("::ffff:192.0.2.1", "192.0.2.1:4711"),
        ("10.0.0.1, ::ffff:192.0.2.2", "[::ffff:192.0.2.2]:4711"),
        ("[2001:db8::1]:4711", "2001:db8::2"),
    ]
    with Served(game) as served:
        for pair in pairs:
            assert [get(served.root, **{"X-Forwarded-For": chain})[0] for chain in pair] == [200, 429]


def test_a_doubled_slash_leads_to_a_path_and_names_no_host(game):
    served = Served(game, url="https://example.org/judge")
    with served, closing(HTTPConnection(served.root.removeprefix("http://"))) as link:
        link.request("GET", "/judge/games//demo?own=1")
        answer = link.getresponse()
        assert answer.getheader("Location") == "/judge/games/demo?own=1" and LOOPBACK not in answer.read().decode()


@pytest.mark.slow
def test_health_fails_while_the_clock_is_behind_and_a_fast_one_runs_nothing_on_its_return(game):
    start = game.now
    with Served(game) as served:
        game.now = start - timedelta(days=9)
        eventually(lambda: game.store.troubles.since(TroubleKind.CLOCK))
        assert get(f"{served.root}/health")[0] == 503
        game.now = start
        eventually(lambda: get(f"{served.root}/health")[0] == 200)
        game.now = start + timedelta(days=365)
        eventually(lambda: game.game.deadline > game.now)
        served.say("france", "STATUS", "France")
        game.now = start
        served.wait_for(lambda mail: "clock was wrong" in mail.text)
        eventually(lambda: get(f"{served.root}/health")[0] == 200)
    assert (game.game.phases_played, game.game.clock.late_notices) == (0, 0)
    assert start < game.game.deadline < start + timedelta(days=9)


@pytest.mark.parametrize("path", ["/sign-in", "/games/demo.json", "/static/nothing.css", "/games//demo"])
@pytest.mark.slow
def test_every_answer_has_the_security_headers(game, path):
    with Served(game) as served, closing(HTTPConnection(served.root.removeprefix("http://"))) as link:
        link.request("GET", path)
        headers = link.getresponse().headers
    assert dict(part.split() for part in headers["Content-Security-Policy"].split(";")) == {
        **dict.fromkeys(("default-src", "base-uri", "frame-ancestors"), "'none'"),
        **dict.fromkeys(("script-src", "style-src", "img-src", "connect-src", "form-action"), "'self'"),
    }
    names = "Permissions-Policy", "Referrer-Policy", "X-Content-Type-Options", "X-Frame-Options"
    assert [headers[name] for name in names] == ["browsing-topics=()", "same-origin", "nosniff", "DENY"]


@pytest.mark.parametrize(("scheme", "more"), [("http", set()), ("https", {"Secure"})])
def test_the_cookie_is_kept_from_scripts_other_sites_and_plain_http(game, scheme, more):
    served = Served(game, url=f"{scheme}://example.org")
    with served, closing(HTTPConnection(served.root.removeprefix("http://"))) as link:
        link.request("GET", "/sign-in")
        _, *attributes = link.getresponse().getheader("Set-Cookie").split("; ")
    assert set(attributes) == {"HttpOnly", "Path=/", "SameSite=Lax", *more}


@pytest.mark.slow
def test_stopping_answers_the_request_in_hand_and_hangs_up_on_idle_browsers(game, monkeypatch, caplog):
    before, has_begun = set(threading.enumerate()), threading.Event()

    def workers():
        return [thread for thread in set(threading.enumerate()) - before if thread.name.startswith("waitress")]

    def last_to_finish(*_):
        has_begun.set()
        return eventually(lambda: len(workers()) == 1)

    monkeypatch.setattr(WebRequests, "is_healthy", last_to_finish)
    served = Served(game)
    where = served.root.removeprefix("http://")
    with closing(HTTPConnection(where)) as idle, closing(HTTPConnection(where)) as busy:
        with served:
            idle.request("GET", "/")
            idle.getresponse().read()
            busy.request("GET", "/health")
            eventually(has_begun.is_set)
        assert busy.getresponse().read() == b"ok\n" and idle.sock.recv(1) == b""
    eventually(lambda: not workers())
    socket.create_server((LOOPBACK, idle.port)).close()
    assert [record.message for record in caplog.records if record.name.startswith("waitress")] == []
