"""Find the roll (a `Heist`) that a button belongs to, and save it again."""

from bot.games.keepers.trackers.heist import Heist, Stage
from bot.table.seen import Outdated
from bot.table.table import Id, Table


def find_heist(table: Table, heist_id: str, stage: Stage | None = None) -> Heist:
    """Return a roll that is still in play. Refuse if `stage` is given and the roll is at another.

    The stage is "before" until the dice are rolled, and then "placing" while the player arranges
    them. An `Outdated` refusal also shows the roll's present card.
    """
    heist = table.find(Heist, Id(heist_id))
    if stage == "before" and heist.stage != "before":
        raise Outdated("The dice have fallen on that roll.", heist, table.seen)
    if stage == "placing" and heist.stage != "placing":
        raise Outdated("The dice have not fallen yet.", heist, table.seen)
    return heist


def save_and_show(table: Table, heist: Heist) -> Heist:
    """Store the roll, put its card in the reply, and return it as stored.

    The card brings its own headline. A caller therefore describes what it did with `say.words`,
    which appears under that headline, and not with `say.verdict`, which would replace it.
    """
    # A bargain is an unanswered offer of a better result, for a price. The roll may have changed so
    # that it gives that result anyway, and then `open_bargain` returns None.
    is_bargain_worthless = heist.bargain is not None and heist.open_bargain(table) is None
    if is_bargain_worthless:
        heist = heist.but(bargain=None)
        table.say.words("The bargain lapses: it would buy nothing now.")
    table.show(heist)
    return table.put(heist)
