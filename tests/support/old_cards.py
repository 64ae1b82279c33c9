"""Press a button by its id alone, as on a card that was sent long ago, or to someone else."""

from bot.cards.buttons import Control
from bot.cards.parts import Card
from bot.interactions import messages


async def press_old(seat, custom_id, label="Press", dice=()):
    game = seat.game
    card = Card(headline="An old card", rows=((Control(label, custom_id, "primary"),),))
    await game.env.bot.get_partial_messageable(seat.channel.id).send(**await messages.message(card))
    sent = seat.channel.history(viewer=seat.member)[-1]
    game.dice.faces += dice
    return game.checked(await seat.member.click(sent, custom_id=custom_id))
