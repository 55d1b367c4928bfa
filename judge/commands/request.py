"""One mail while it is being handled: who wrote it, and what the answer will say."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct, field

from judge.config import Config
from judge.errors import Refusal
from judge.games.conditions import Branches
from judge.games.game import Game, MapCopy, Status
from judge.games.passwords import Passwords
from judge.games.seats import Role, Seat
from judge.mail.letter import Letter
from judge.referee import Referee
from judge.reports import Reports
from judge.rules.sheet import OrderSheet
from judge.store import Store
from judge.store.outbox import OwnLetter


class Desk(Struct, frozen=True):
    """What the handlers work with."""

    home: Path
    config: Config
    store: Store
    reports: Reports
    referee: Referee
    passwords: Passwords


class Remark(Struct, frozen=True):
    quote: str
    reason: str


class OrderBlock(Struct):
    """Where the order lines go, from one ORDERS or PHASE line to the next."""

    # The line that began it was refused.
    refused: bool = False
    branches: Branches | None = None
    # For a later phase: its name, and the list that keeps the lines.
    later: tuple[str, list[str]] | None = None


class Request(Struct):
    desk: Desk
    sender: str
    now: datetime
    subject: str = ""
    # When the mail reached us or the mailbox; never later than `now`.
    arrived: datetime | None = None
    # Our letter that this mail replies to. Anyone with a copy of that letter can name it.
    in_reply_to: OwnLetter | None = None
    # Our own receiving server says that the mail is really from `sender`.
    vouched: bool = False
    signed_on: tuple[Game, Seat] | None = None
    # The game had the sender's address before this mail, for the seat that it signed on to or for the Master.
    on_file: bool = False
    # The Master is acting for the power that is signed on.
    by_master: bool = False
    # Passwords seen in this mail, which nothing in the answer may repeat.
    secrets: set[str] = set()
    said: list[str] = []
    problems: list[Remark] = []
    warnings: list[Remark] = []
    # Mail for others, sent after the answer.
    letters: list[Letter] = []
    # Documents for the sender alone, as (subject, text), each in a mail of its own.
    enclosures: list[tuple[str, str]] = []
    # The pictures of those that have one.
    scenes: dict[tuple[str, str], str] = {}
    # How many MAP, OPTIONS and WHATIF lines have been run.
    studies: int = 0
    # The text of the command that is being run, if it takes one.
    text: str = ""
    # The subject that OFFICIAL gave the press after it.
    official: str | None = None
    # What had been said, refused, warned of and enclosed when the Master became a power; its player sees the rest.
    masters_own: tuple[int, ...] = (0, 0, 0, 0)
    sheet: OrderSheet | None = None
    has_ordered: bool = False
    block: OrderBlock = field(default_factory=OrderBlock)
    # What the Master has done to the position, to be announced once.
    position_news: list[str] = []
    may_start: bool = False
    settings_refused: bool = False
    # The map, variant and rules to go back to, while MAP and RULE lines have yet to be judged together.
    playable: tuple[MapCopy, str, list[str]] | None = None
    ended: bool = False

    @property
    def game(self) -> Game:
        return self._signed_on[0]

    @property
    def seat(self) -> Seat:
        return self._signed_on[1]

    @property
    def _signed_on(self) -> tuple[Game, Seat]:
        if self.signed_on is None:
            raise Refusal("Sign on first: put a line like SIGNON Fdemo yourpassword above this one.")
        return self.signed_on

    def sign_on(self, game: Game, seat: Seat) -> None:
        """To a seat that was taken before this mail, and whose own password, code or address the mail has shown."""
        self.signed_on, self.on_file = (game, seat), seat.is_at(self.sender) or game.master.is_at(self.sender)

    def say(self, paragraph: str) -> None:
        if paragraph not in self.said:
            self.said.append(paragraph)

    def announce(self, text: str) -> None:
        """Tells the sender in the answer, and everyone else in a notice."""
        self.say(text)
        self.letters += self.desk.reports.notice(self.game, text, but=self.seat)

    def enclose(self, subject: str, text: str, scene: str = "") -> None:
        if (subject, text) not in self.enclosures:
            self.enclosures.append((subject, text))
        if scene:
            self.scenes[subject, text] = scene

    def record(self, deed: str) -> None:
        """For the Master's LOG."""
        who = self.game.title_of(self.seat)
        self.desk.store.games.add_event(
            self.game, "deed", self.now, f"the Master as {who}" if self.by_master else who, deed
        )

    def listing(self, game: Game) -> str:
        own = self.signed_on is not None and game is self.game
        for_master = own and self.seat.role is Role.MASTER
        return self.desk.reports.render("listing", game=game, with_header=not own, for_master=for_master)

    def game_meant(self, arguments: list[str]) -> Game:
        """The one that is named, else the one that is signed on to."""
        if not arguments and not self.signed_on:
            raise Refusal("Name the game, or sign on first.")
        return self.game_named(arguments[0]) if arguments else self.game

    def game_named(self, name: str) -> Game:
        """A game that the sender may know of."""
        if self.signed_on and self.game.name == name.lower():
            return self.game
        game = self.desk.store.games.load(name)
        if game is None or game.practice:
            raise Refusal(f"There is no game named '{name[:40]}'. Check the spelling, or send LIST to see the games.")
        if game.status is Status.PREPARING:
            raise Refusal(f"Game '{game.name}' is not open yet: its Master has still to send FORM.")
        return game

    def require_play(self) -> None:
        game = self.game
        if not game.in_play:
            state = "is over" if game.status is Status.FINISHED else "has not started"
            raise Refusal(f"Game '{game.name}' {state}.")

    def open_sheet(self) -> OrderSheet:
        self.require_play()
        self.sheet = self.sheet or self.game.sheet(self.seat)
        return self.sheet
