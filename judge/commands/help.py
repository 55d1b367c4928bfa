"""HELP, which is made from the handlers and the rules so that it cannot drift from them."""

import inspect
import re

from judge.commands.registry import COMMANDS, MASTER, Command, command, find
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games import settings
from judge.games.conduct import CONDUCT
from judge.rules.variants import RULES
from judge.text import did_you_mean

# The general help has an example of each.
_ORDER_WORDS = ("HOLD", "SUPPORT", "CONVOY", "RETREAT", "DISBAND", "BUILD", "REMOVE", "WAIVE")


@command("HELP", "[topic...]")
def give_help(request: Request, arguments: list[str]) -> None:
    """Show this list, or more about a command, a rule or a variant.

    HELP RULES and HELP VARIANTS list those.
    """
    topic, variants = "_".join(arguments).upper(), settings.variant_names(request.desk.home)
    if not arguments or topic.removesuffix("S") in _ORDER_WORDS:
        request.say(request.desk.reports.render("help", sections=_sections()))
    elif topic == "RULES":
        request.say(_listing("The rules", {name: _about(name) for name in (*CONDUCT, *RULES)}))
    elif topic == "VARIANTS":
        request.say(f"The variants are: {', '.join(variants)}.\nSend HELP and a name for more.")
    elif topic.lower() in variants:
        request.say(_variant(request, topic.lower()))
    elif topic in RULES or topic in CONDUCT:
        request.say(f"RULE {topic}\n\n{_about(topic)}")
    elif found := next((f for f in (find(arguments), find(["SET", *arguments])) if f and f[0].name != "SET"), None):
        request.say(_explained(found[0]))
    elif topic == "SET":
        entries = (entry for _, section in _sections() for entry in section if entry.name.startswith("SET "))
        request.say("\n".join(f"{entry.syntax}\n    {entry.summary}" for entry in entries))
    elif rule := next((rule for rule in RULES if topic in re.findall("[A-Z]{4,}", _about(rule))), None):
        request.say(f"{topic} belongs to RULE {rule}.\n\n{_about(rule)}")
    else:
        guess = did_you_mean(topic, [*COMMANDS, *RULES, *CONDUCT, *variants])
        raise Refusal(f"There is no help on that.{guess} Send HELP alone for the list.")


def _about(rule: str) -> str:
    return CONDUCT.get(rule) or inspect.getdoc(RULES[rule]) or ""


def _listing(title: str, entries: dict[str, str]) -> str:
    lines = (f"  {name}\n      {about.splitlines()[0]}" for name, about in entries.items())
    return "\n".join([f"{title}, for RULE NAME or RULE !NAME. Send HELP and a name for more.", *lines])


def _variant(request: Request, name: str) -> str:
    copy, rules = settings.choose_variant(name, request.desk.home)
    return request.desk.reports.render(
        "variant", name=name, board=copy.board, rules={rule: _about(rule) for rule in rules}
    )


def _explained(entry: Command) -> str:
    spellings = f"\n\nAlso written {', '.join(entry.aliases)}." if entry.aliases else ""
    return f"{entry.syntax}\n\n{entry.help}{spellings}"


def _sections() -> list[tuple[str, list[Command]]]:
    commands = [entry for spelling, entry in COMMANDS.items() if spelling == entry.name and not entry.hidden]
    return [
        ("For anyone", [entry for entry in commands if not entry.who]),
        ("After SIGNON", [entry for entry in commands if entry.who and entry.who != MASTER]),
        ("For the Master", [entry for entry in commands if entry.who == MASTER]),
    ]
