from bot.table.people import playing
from bot.table.table import Table
from tests.pig.house import HOUSE
from tests.pig.rules import after_roll
from tests.pig.trackers import Pot


def start(table: Table) -> None:
    _roll(table, table.stored(Pot(holder=playing(table, None))))


def roll_again(table: Table, pot_id: str) -> None:
    pot = table.find(Pot, pot_id)
    _roll(table, pot)


def _roll(table: Table, pot: Pot) -> None:
    table.check_room(pot)  # Refuse before any die is drawn.
    face = table.dice_for(pot.holder).randint(1, 6)
    after = table.put(pot.but(points=after_roll(pot.points, face, HOUSE.at(table))))
    table.say.verdict(f"{pot.holder} rolls {face}: {pot.points} → {after.points}")
    table.prompt(after)
