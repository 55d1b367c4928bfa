"""Whether our own receiving server says that a mail is really from its author (RFC 8601)."""

import re

from judge.mail.headers import Headers, same_address

_LONGEST_FIELD = 8000
_PROPERTY = re.compile(r"(?<!\S)([a-z0-9./-]+) ?= ?(\S+)")
# The properties that name the domain which each method has proved, the surest first.
_PROVED = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}


def is_vouched(headers: Headers, server: str, own_address: str) -> bool:
    """Only the top header counts: the sender can write any below it."""
    authors = headers.addresses("from")
    if authors != authors[:1] or not authors or not same_address(authors[0], headers.sender or ""):
        return False
    # A signed mail stays signed when whoever got it sends it on, so it must have been written to us.
    recipients = [_untagged(address) for name in ("to", "cc") for address in headers.addresses(name)]
    if headers.repeated & {"from", "to", "cc"} or _untagged(own_address) not in recipients:
        return False
    field = headers.get("authentication-results").lower()
    writer, *clauses = _bare(field).split(";") if len(field) <= _LONGEST_FIELD else [""]
    if writer.split()[:1] != [server.lower()]:
        return False
    domain, passed = authors[0].rpartition("@")[2].lower(), False
    for clause in clauses:
        if not _PROPERTY.match(clause.strip()):
            continue
        (method, result), *rest = _PROPERTY.findall(clause)
        method, properties = method.partition("/")[0], dict(reversed(rest))
        if (method, result) == ("dmarc", "fail"):
            return False
        proved = next((properties[name] for name in _PROVED.get(method, ()) if name in properties), "")
        passed |= result == "pass" and proved.rpartition("@")[2] == domain
    return passed


def _bare(field: str) -> str:
    """Without comments, and with quoted strings made harmless: both can hold the sender's own words."""
    kept, depth, quoted = [], 0, False
    for token in re.findall(r"\\.|.", field):
        if quoted:
            quoted = token != '"'
            kept.append("" if not quoted else token if re.fullmatch("[a-z0-9.@-]", token) else "_")
        elif token == "(":
            depth += 1
        elif token == ")":
            if not depth:
                return ""
            depth -= 1
            kept.append(" ")
        elif depth and token == '"':  # Servers copy a quoted address into a comment, brackets and all.
            return ""
        elif not depth:
            quoted = token == '"'
            kept.append("" if quoted else "_" if len(token) > 1 else token)
    return "" if depth or quoted else "".join(kept)


def _untagged(address: str) -> str:
    return re.sub(r"\+[^@]*@", "@", address.lower())
