"""The commands by topic, for HELP and for the manual's reference."""

from typing import NamedTuple

from judge.reading.syntax import COMMANDS, Command


class Topic(NamedTuple):
    title: str
    # A few words, for the list of topics.
    about: str
    # The modules of its handlers, under judge.features.
    modules: tuple[str, ...]

    @property
    def commands(self) -> list[Command]:
        listed = [entry for spelling, entry in COMMANDS.items() if spelling == entry.name and not entry.hidden]
        homes = (f"judge.features.{module}" for module in self.modules)
        return [entry for home in homes for entry in listed if entry.handler.__module__ == home]


TOPICS = {
    "LEARNING": Topic(
        "Learning",
        "the tutorial, hints and the computer",
        ("learning.commands.help", "learning.commands.tutorial", "learning.commands.practice", "computers.commands"),
    ),
    "JOINING": Topic("Getting into a game", "practising, joining and watching", ("seating.commands.signon",)),
    "ORDERS": Topic("Giving orders", "how to write and change them", ("ordering.commands.orders", "silver.commands")),
    "PRESS": Topic(
        "Writing press",
        "writing to the other players",
        ("press.commands.press", "press.commands.replies", "press.commands.muting"),
    ),
    "STUDY": Topic(
        "Looking at a game",
        "lists, maps and legal orders",
        ("study.commands.information", "study.commands.study", "study.commands.places"),
    ),
    "VOTES": Topic("Ending a game by vote", "draws and concessions", ("voting.commands",)),
    "ACCOUNT": Topic("Your seat", "password, absence and leaving", ("account.commands", "seating.commands.leaving")),
    "CLUB": Topic(
        "Your record, and tournaments", "your record, and tournaments", ("club.commands", "tournaments.commands")
    ),
    "SETUP": Topic("Setting up a game", "rules, timing and terms", ("setup.commands.setup", "setup.commands.terms")),
    "RUNNING": Topic(
        "Running a game", "deadlines, pauses and endings", ("running.commands.running", "running.commands.bookkeeping")
    ),
    "SEATS": Topic("Seating the players", "inviting and replacing players", ("seating.commands.seats",)),
    "RULINGS": Topic("Running a rule by hand", "special orders, and rulings on them", ("by_hand.commands",)),
    "EDITING": Topic("Putting a game right", "going back, and changing the board", ("editing.commands",)),
    "DESIGN": Topic("Designing a variant", "making a variant of your own", ("designing.commands",)),
}
