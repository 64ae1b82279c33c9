"""Wording that many cards share."""

import re
from collections.abc import Iterable

from bot.table.text import listed
from bot.table.tracker import Wait
from bot.table.values import untagged


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def waiting(waits: Iterable[Wait]) -> str:
    by_what: dict[str, list[str]] = {}
    for person, what in waits:
        who = "a GM" if person is None else str(person) if person.member else f"a GM as {person}"
        by_what.setdefault(what, []).append(who)
    return " ".join(f"Waiting for {listed(who)}: {what}." for what, who in by_what.items())


def percent(chance: float) -> str:
    """Never rounds to certain or to impossible."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def unformatted(text: str) -> str:
    """For a menu or a form, where Markdown would show."""
    return re.sub(r"\\(.)|\*\*|__|~~", lambda mark: mark[1] or "", untagged(text))
