"""Declare the Play button, which many packages put on their cards.

`bot.features.play` answers it with the panel of `/play`.
"""

from bot.cards.buttons import Button

PLAY = Button("play", label="Play", style="primary")
