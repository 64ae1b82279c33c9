"""Character sheets, and who else is at the table."""

from collections.abc import Iterable, Mapping

from bot.cards.buttons import Button, Row
from bot.cards.parts import Card, Field, Form
from bot.cards.words import lines
from bot.table.character import Character
from bot.table.npcs import MaybeMember, npcs_in
from bot.table.text import escape, fold, listed
from bot.table.tracker import Tracker, View
from bot.table.values import Person

IS_A_MEMBER = Button("npc.member", "It's a member")
HAND_OVER = Button("npc.member.form")


def sheet_card(sheet: Character, view: View) -> Card:
    traits = [f"{escape(name)} {rating}" for name, rating in sheet.traits.items()]
    rows = (" · ".join(traits[start : start + 3]) for start in range(0, len(traits), 3))
    carried = (t.summary(view) for t in view.held(Tracker, sheet.holder) if t.id != sheet.id)
    return Card(
        title=escape(sheet.name),
        body=lines(
            *(rows if traits else ["No traits yet. Add some with `/character set`."]),
            *(f"- {summary}" for summary in carried if summary),
        ),
    )


def character_list(view: View) -> Card:
    sheets = (
        f"- {sheet.summary(view)} · <@{sheet.holder.member}>" for sheet in view.all(Character)
    )
    npcs = list(npcs_in(view).values())
    empty = f"Everyone plays as themselves. {Character.how_to_start}"
    return Card(
        "Characters",
        lines(lines(*sheets) or empty, f"\nNPCs: {listed(npcs)}" if npcs else ""),
        rows=(offer_hand_over(MaybeMember(npcs[0])),) if npcs else (),
        private=True,
    )


def offer_hand_over(offer: MaybeMember) -> Row:
    return (IS_A_MEMBER(offer.npc.key),)


def hand_over_form(npcs: Mapping[str, Person], doubted: str, members: Iterable[Person]) -> Form:
    first = npcs.get(doubted) or next(iter(npcs.values()))
    choices = {npc.key: npc.name for npc in list(dict.fromkeys([first, *npcs.values()]))[:25]}
    namesake = next((str(m.member) for m in members if fold(m.name) == fold(first.name)), None)
    return Form(
        "Hand an NPC over to a member",
        HAND_OVER.id(),
        (
            Field("npc", "All that this NPC holds", default=first.key, options=choices),
            Field("member", "Goes to", default=namesake, picks_member=True),
        ),
    )
