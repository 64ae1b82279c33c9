"""NPCs are only names, so each may turn out to be a member."""

from dataclasses import dataclass

from bot.table.text import fold, read_name
from bot.table.values import Person, digest
from bot.table.view import View


@dataclass(frozen=True)
class MaybeMember:
    """The offer to hand all that an NPC holds to a member."""

    npc: Person


def npc_called(name: str) -> Person:
    # Keyed by name, so that Stress or Cover finds the same NPC again with no sheet.
    name = read_name(name)
    return Person(key="n" + digest(fold(name)), name=name)


def npcs_in(view: View) -> dict[str, Person]:
    """By key: those who hold something or take part in it."""
    npcs = {person.key: person for person in view.people() if person.member is None}
    return dict(sorted(npcs.items(), key=lambda each: each[1].name))


def namesake_notice(npc: Person) -> str:
    return f"An NPC called {npc} is here too. If they are one, a GM presses **It's a member**."
