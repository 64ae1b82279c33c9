"""Handle the buttons on Metaforce's replies."""

from bot.cards.parts import Form
from bot.games.metaforce import cards
from bot.games.metaforce.moves.contingencies import pick_metaphor
from bot.games.metaforce.moves.damage import give_damage
from bot.games.metaforce.trackers import Hit
from bot.interactions.presses import Press, makes_move, opens_form
from bot.table.rights import HOLDER, GmOnly
from bot.table.table import Table

RIGHT_TO_GIVE_DAMAGE = GmOnly("give a hit's damage")


def _pick_metaphor(table: Table, press: Press) -> None:
    """Record which Metaphor (an ability) a Contingency (a bonus against a hindrance) applies to.

    Their names may be too long for a button's id, so it holds a hash of each name.
    """
    sheet_id, contingency_hash, metaphor_hash = press.args
    pick_metaphor(table, sheet_id, contingency_hash, metaphor_hash)


def _damage_form(table: Table, press: Press) -> Form:
    hit = table.find(Hit, press.id)
    return cards.damage_form(hit, table.seen)


def _give_damage(table: Table, press: Press) -> None:
    typed_damage = press.values.get("damage", "")
    hit_id = press.id
    give_damage(table, hit_id, typed_damage)


# Each has a button, who may press it, and its handler. `HOLDER` is the sheet's player, or a GM.
HANDLERS = [
    makes_move(cards.PICK_METAPHOR, HOLDER, _pick_metaphor),
    opens_form(cards.GIVE_DAMAGE, RIGHT_TO_GIVE_DAMAGE, _damage_form),
    makes_move(cards.DAMAGE_FORM, RIGHT_TO_GIVE_DAMAGE, _give_damage),
]
