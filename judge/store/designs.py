"""Designers' variants: each with its drafts, and the files that those share."""

import hashlib

import msgspec
from msgspec.structs import replace

from judge.game.contest import MapCopy
from judge.game.design import Design, DesignDraft
from judge.store.connection import StoreConnection

MOST_DRAFTS, MOST_BYTES_OF_A_DESIGN = 100, 40_000_000
_LATEST = "SELECT number, document FROM drafts WHERE design = ?1 AND playable >= ?2 ORDER BY number DESC LIMIT 1"


class Designs:
    def __init__(self, db: StoreConnection) -> None:
        self.db = db

    def load(self, name: str) -> Design | None:
        return next(iter(self._select("name = ?", name.lower())), None)

    def load_by_id(self, id_: int) -> Design | None:
        return next(iter(self._select("id = ?", id_)), None)

    def of(self, address: str) -> list[Design]:
        return self._select("owner = ?", address.lower())

    def every(self) -> list[Design]:
        return self._select("true")

    def listed(self) -> list[str]:
        query = "SELECT name FROM designs WHERE listed AND id IN (SELECT design FROM drafts WHERE playable)"
        return [name for (name,) in self.db.execute(query)]

    def save(self, design: Design) -> None:
        row = {"name": design.name, "owner": design.owner.lower(), "listed": design.listed}
        row["document"] = msgspec.json.encode(design).decode()
        if design.id:
            self.db.table("designs").update(design.id, row)
        else:
            design.id = self.db.table("designs").insert(row).last_rowid or 0

    def delete(self, design: Design) -> None:
        """Only the versions that games still play are kept."""
        self.db.execute("DELETE FROM designs WHERE id = ?", [design.id])
        users = (("games", "document"), ("tournaments", "document"), ("pictures", "scene"))
        unused = (f"NOT EXISTS (SELECT 1 FROM {table} WHERE instr({column}, maps.digest))" for table, column in users)
        self.db.execute(f"DELETE FROM maps WHERE name = ? AND {' AND '.join(unused)}", [design.name])

    def draft(self, design: Design, playable: bool = False) -> DesignDraft:
        """The latest, or the latest that can be played. An empty one if there is none."""
        row = self.db.execute(_LATEST, [design.id, playable]).fetchone()
        return replace(msgspec.json.decode(row[1], type=DesignDraft), number=row[0]) if row else DesignDraft()

    def can_be_played(self, design: Design) -> bool:
        """In its latest draft, or in an earlier one."""
        return bool(self.draft(design, playable=True).number)

    def playable(self, name: str) -> MapCopy | None:
        """What a new game of that variant gets."""
        if (design := self.load(name)) and (draft := self.draft(design, playable=True)).number:
            return MapCopy(design.name, draft.text, self.file(design, draft.geometry))
        return None

    def add_draft(self, design: Design, draft: DesignDraft) -> DesignDraft:
        row = [design.id, draft.is_playable, draft.geometry, draft.picture, msgspec.json.encode(draft)]
        self.db.execute("INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?, ?)", row)
        added = self.draft(design)
        kept = {added.number, self.draft(design, playable=True).number}
        older = [number for number in self._numbers(design) if number not in kept]
        while older and (len(older) >= MOST_DRAFTS or self.bytes_held(design) > MOST_BYTES_OF_A_DESIGN):
            self.drop_draft(design, older.pop(0))
        return added

    def count_drafts(self, design: Design) -> int:
        return len(self._numbers(design))

    def drop_draft(self, design: Design, number: int) -> None:
        self.db.execute("DELETE FROM drafts WHERE number = ?", [number])
        used = "SELECT geometry FROM drafts WHERE design = ?1 UNION SELECT picture FROM drafts WHERE design = ?1"
        self.db.execute(f"DELETE FROM design_files WHERE design = ?1 AND digest NOT IN ({used})", [design.id])

    def keep_file(self, design: Design, content: bytes) -> str:
        """Returns its digest, for a draft."""
        if not content:
            return ""
        digest = hashlib.sha256(content).hexdigest()
        self.db.execute("INSERT OR IGNORE INTO design_files VALUES (?, ?, ?)", [design.id, digest, content])
        return digest

    def file(self, design: Design, digest: str) -> bytes:
        query = "SELECT content FROM design_files WHERE design = ? AND digest = ?"
        row = self.db.execute(query, [design.id, digest]).fetchone()
        return bytes(row[0]) if row else b""

    def bytes_held(self, design: Design | None = None) -> int:
        """By one design, or by all."""
        where = "WHERE design = ?1" if design else "WHERE NOT ?1"
        files, drafts = (
            f"(SELECT total(length({column})) FROM {table} {where})"
            for table, column in (("design_files", "content"), ("drafts", "document"))
        )
        return int(self.db.execute(f"SELECT {files} + {drafts}", [design.id if design else 0]).fetchone()[0])

    def _numbers(self, design: Design) -> list[int]:
        query = "SELECT number FROM drafts WHERE design = ? ORDER BY number"
        return [number for (number,) in self.db.execute(query, [design.id])]

    def _select(self, condition: str, *values: object) -> list[Design]:
        rows = self.db.execute(f"SELECT id, document FROM designs WHERE {condition} ORDER BY name", values)
        return [replace(msgspec.json.decode(document, type=Design), id=id_) for id_, document in rows]
