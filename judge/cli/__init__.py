"""The `judge` command. Each subcommand imports what it needs when it runs, to start quickly."""

import argparse
import io
import os
import sqlite3
import sys
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from judge.errors import Refusal

BAD_INPUT = 1


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A map's title may have letters that the terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    module, function = arguments.run.split(":")
    try:
        status: int = getattr(import_module(f"judge.cli.{module}"), function)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (Refusal, OSError, sqlite3.Error) as error:
        print(f"judge: {explain(error, arguments.home)}", file=sys.stderr)
        return BAD_INPUT
    return status


def explain(error: Exception, home: Path) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return f"The database in {home} cannot be used: {error}." if isinstance(error, sqlite3.Error) else str(error)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="judge", description="A play-by-email judge for Diplomacy.")
    home = os.environ.get("JUDGE_HOME") or "var"
    parser.add_argument("--home", type=Path, default=home, metavar="DIR", help="default: $JUDGE_HOME, else ./var")
    parser.add_argument("--now", type=_moment, metavar="TIME", help="set the clock for this run (ISO 8601)")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(
        name: str, run: str, about: str, to: "argparse._SubParsersAction[argparse.ArgumentParser]" = commands
    ) -> argparse.ArgumentParser:
        command = to.add_parser(name, help=about, description=about)
        command.set_defaults(run=run)
        return command

    _init_flags(add("init", "init:init", "write judge.toml for a mail provider, asking for what the flags leave out"))
    serve = add("serve", "serving:serve", "take mail, run deadlines and send, until stopped")
    serve.add_argument("--smtp", metavar="HOST:PORT", help="listen for mail here")
    serve.add_argument("--lmtp", metavar="HOST:PORT", help="listen for LMTP here")
    serve.add_argument("--relay", metavar="HOST:PORT", help="send mail through this server")
    serve.add_argument(
        "--web", nargs="?", const="", metavar="HOST:PORT", help="also serve the web; default: 127.0.0.1:8080"
    )
    deliver = add("deliver", "one_shot:deliver", "act on raw mails, and send the answers")
    deliver.add_argument("files", nargs="*", type=Path, metavar="FILE", help="one mail each; default: standard input")
    add("tick", "one_shot:tick", "do one round of the daemon's work, as from cron")
    status = add("status", "status:status", "show the games, the queues and the mail that is set aside")
    status.add_argument("--retry", nargs="+", metavar="NUMBER", help="first handle this set-aside mail again, or `all`")
    status.add_argument(
        "--resend", nargs="*", metavar="NUMBER", help="first send this undelivered mail again, or `all`"
    )
    status.add_argument("--resume", nargs="+", metavar="GAME", help="first resume this game after a restore, or `all`")
    status.add_argument("--trust-clock", action="store_true", help="first bring back what a fast clock has dated")
    trace = add("trace", "status:trace", "list the mail from and to an address, by its numbers in the log")
    trace.add_argument("address", metavar="ADDRESS")
    doctor = add("doctor", "doctor:doctor", "try the config, the mailbox and the relay, and say what to fix")
    doctor.add_argument(
        "--round-trip",
        nargs="?",
        type=_seconds,
        const=60,
        metavar="SECONDS",
        help="also send the judge a mail, and wait this long for it to arrive; default: 60",
    )
    backup = add("backup", "status:backup", "copy the database, even while the judge runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    demo = add("demo", "serving:demo", "play a game year through the real daemon, and show the mails")
    demo.add_argument(
        "variants", nargs="*", default=["standard"], metavar="VARIANT", help="a year of each; default: standard"
    )
    demo.add_argument("--web", action="store_true", help="leave the games running, to click through in a browser")
    playtest = add(
        "playtest", "playtest_command:playtest", "have computer players try a variant, and report on its balance"
    )
    playtest.add_argument("variant", metavar="VARIANT")
    playtest.add_argument("--games", type=int, default=20, metavar="N", help="default: 20")
    playtest.add_argument("--years", type=int, default=20, metavar="N", help="stop a game after these; default: 20")
    playtest.add_argument("--seed", type=int, default=1, metavar="N", help="the same seed plays the same games")
    playtest.add_argument("--json", action="store_true", help="print JSON instead of a table")
    playtest.add_argument("--chart", type=Path, metavar="FILE", help="also draw a chart, in a .svg or .png file")
    replay = add("replay", "saved_games:replay_games", "adjudicate saved games")
    replay.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="JSON or JSON Lines; default: standard input"
    )
    add("export", "one_shot:export", "print a game as a saved game").add_argument("game", metavar="GAME")
    score = add("score", "saved_games:score", "score saved games, as they are given")
    score.add_argument("--system", required=True, metavar="NAME", help="such as sum_of_squares or c_diplo")
    score.add_argument("file", nargs="?", type=Path, metavar="FILE", help="JSON or JSON Lines; default: standard input")
    take_up = add("import", "importing:import_file", "make a game from a saved game, for a Master to fill")
    take_up.add_argument("name", metavar="NAME")
    take_up.add_argument("file", type=Path, metavar="FILE")
    take_up.add_argument(
        "--master", metavar="ADDRESS", help="default: whoever first mails the password that is printed"
    )
    maps = commands.add_parser("map", help="list, show, check and import maps").add_subparsers(
        required=True, metavar="ACTION"
    )
    add("list", "maps:list_maps", "list the maps", maps)
    show = add("show", "maps:show", "print a map's provinces, borders and opening", maps)
    show.add_argument("name", metavar="NAME")
    show.add_argument("--json", action="store_true")
    draw = add("draw", "maps:draw", "draw a map and its opening position", maps)
    draw.add_argument("name", metavar="NAME")
    draw.add_argument("out", type=Path, metavar="OUT", help="a file ending in .svg or .png")
    add("check", "maps:check", "name a map's faults", maps).add_argument("name", metavar="NAME")
    trace = add("trace", "tracing:trace_map", "find a map's borders and outlines in its picture", maps)
    trace.add_argument("name", metavar="NAME")
    bring = add("import", "maps:import_file", "turn a DPjudge, njudge or Realpolitik map into one of ours", maps)
    bring.add_argument("file", type=Path, metavar="FILE")
    bring.add_argument("--name", required=True, help="what Masters will call the map")
    bring.add_argument("--power", action="append", default=[], metavar="L=NAME:ADJECTIVE", help="name a power")
    bring.add_argument("--seed", type=Path, metavar="FILE", help="njudge's opening, if it is not named like the map")
    bring.add_argument("--rule", action="append", default=[], help="add a rule such as BUILD_ANY; '!RULE' drops one")
    bring.add_argument("--rules-from", metavar="MAP", help="take the rules of another version of the same map")
    bring.add_argument("--replace", action="store_true", help="take the place of the map that has this name")
    about = "list, export and remove the variants that designers have sent"
    designs = commands.add_parser("variant", help=about).add_subparsers(required=True, metavar="ACTION")
    add("list", "variants:list_variants", "list them all, with their designers", designs)
    for name, run, about in (
        ("show", "show", "list one on the front page and in HELP VARIANTS"),
        ("hide", "show", "take one off those lists"),
        ("remove", "remove", "delete one; its games go on"),
        ("export", "export", "write one's files, as for a folder under maps/"),
    ):
        (action := add(name, f"variants:{run}", about, designs)).add_argument("name", metavar="NAME")
        action.set_defaults(listed=name == "show")
    action.add_argument("folder", type=Path, metavar="FOLDER")
    return parser


def _init_flags(init: argparse.ArgumentParser) -> None:
    for title, flags in {
        "the judge": (
            ("--provider", "NAME", "gmail, workspace, microsoft365, fastmail, postfix or other"),
            ("--address", "ADDRESS", "the judge's own mail address"),
            ("--operator", "ADDRESS", "who is told when the judge is in trouble, or `none`"),
        ),
        "logging in": (
            ("--login", "WAY", "password (which is asked for), environment, command, oauth2 or none"),
            ("--user", "NAME", "default: the address"),
            ("--password-env", "VARIABLE", "the environment variable that will hold the password"),
            ("--password-command", "COMMAND", "a command that prints the password"),
            ("--client-id", "ID", "of the OAuth2 application that you registered"),
            ("--client-secret", "SECRET", "of that application, if it has one"),
            ("--tenant", "ID", "of your Microsoft 365 organisation; default: the address's domain"),
            ("--redirect-port", "PORT", "where the browser returns to on this machine; default: any free port"),
        ),
        "in place of the provider's own settings": (
            ("--imap", "HOST[:PORT]", "the mailbox's server"),
            ("--imap-security", "KIND", "tls, starttls or none"),
            ("--relay", "HOST[:PORT]", "the server to send through"),
            ("--relay-security", "KIND", "tls, starttls or none"),
            ("--lmtp", "HOST:PORT", "listen for LMTP here, and read no mailbox"),
            ("--ca-file", "FILE", "trust this authority for both mail servers"),
            ("--authorize-url", "URL", "the OAuth2 sign-in page"),
            ("--token-url", "URL", "the OAuth2 token endpoint"),
            ("--scope", "SCOPES", "OAuth2 scopes, with spaces between"),
            ("--mails-per-minute", "N", "the most to send in a minute"),
            ("--mails-per-day", "N", "the most to send in 24 hours"),
        ),
    }.items():
        group = init.add_argument_group(title)
        for flag, value, about in flags:
            group.add_argument(flag, metavar=value, help=about)
    init.add_argument("--replace", action="store_true", help="take the place of a judge.toml, and keep a copy of it")
    init.add_argument("--no-doctor", action="store_true", help="do not try the servers afterwards")
    # Or `--password SECRET` would be taken for a longer flag, or be quoted in the complaint.
    init.add_argument("--password", type=_no_password, help=argparse.SUPPRESS)


def _no_password(text: str) -> str:
    raise argparse.ArgumentTypeError("other users could read it there. Leave it out to be asked, or use --password-env")


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 3600:
        raise argparse.ArgumentTypeError("give a number of seconds from 1 to 3600")
    return int(text)


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write the time like 2027-01-06T18:00:00+00:00") from None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
