"""Make and find NPCs. An NPC may be only a name, which can turn out to be a member's."""

from dataclasses import dataclass

from bot.table.refusal import Offer
from bot.table.text import fold, read_name
from bot.table.values import Person, short_hash
from bot.table.view import View


@dataclass(frozen=True)
class MaybeMember(Offer):
    """This offer lets a GM hand all that an NPC holds to a member."""

    npc: Person


def npc_called(name: str) -> Person:
    """Return the NPC of this name, who needs no sheet."""
    # Keyed by name, so that Stress or Cover finds the same NPC again with no sheet.
    name = read_name(name)
    return Person(key="n" + short_hash(fold(name)), name=name)


def npcs_in(view: View) -> dict[str, Person]:
    """Return by key the NPCs who hold a tracker in this view, or take part in one."""
    npcs = {person.key: person for person in view.people() if person.member is None}
    return dict(sorted(npcs.items(), key=lambda each: each[1].name))


def namesake_notice(npc: Person) -> str:
    """Warn that an NPC has a member's name, and say how to make them one."""
    return f"An NPC called {npc} is here too. If they are one, a GM presses **It's a member**."
