from dataclasses import dataclass

from bot.table.refusal import Offer
from bot.table.rights import acting_as
from bot.table.table import Table
from tests.pig.house import HOUSE
from tests.pig.rules import after_roll
from tests.pig.trackers import Pot


def start(table: Table) -> None:
    who = acting_as(table, character=None)
    pot = table.stored_or(Pot(holder=who))
    _roll(table, pot)


def roll_again(table: Table, pot_id: str) -> None:
    pot = table.find(Pot, pot_id)
    _roll(table, pot)


def _roll(table: Table, pot: Pot) -> None:
    table.require_free_name_and_room(pot)  # Refuse before any die is drawn.
    face = table.dice_for(pot.holder).randint(1, 6)
    table.cite_rules(HOUSE)
    points = after_roll(pot.points, face, HOUSE.at(table))
    after = table.put(pot.but(points=points))
    table.say.verdict(f"{pot.holder} rolls {face}: {pot.points} → {after.points}")
    table.show_buttons(after)


@dataclass(frozen=True)
class PractiseAgain(Offer):
    dice: int


def practise(table: Table, dice: int) -> None:
    die = table.dice_for(table.me)
    total = sum(die.randint(1, 6) for _ in range(dice))
    table.say.verdict(f"{table.me} practises, and rolls {total}")
    table.offer(PractiseAgain(dice))
