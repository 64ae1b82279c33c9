"""Build the buttons that ask which roll `/amend` means, and read a press of one.

A button's id holds all of a `Choice` but its label. Its `revision_count` goes up each time the roll
is amended, so that the button works only once. A roll may have several throws of dice, such as one
for each side of a contest, and `throw_indexes` says which to amend.
"""

from collections.abc import Sequence

from bot.cards.buttons import Button, ButtonRow
from bot.games.storyteller.moves.which_roll import Choice
from bot.games.storyteller.trackers.pools import Amendment

CHOOSE_ROLL = Button("amend.choose")

# How the button's id writes an option that is true, false or not given.
CODE_BY_FLAG = {True: "y", False: "n", None: ""}
FLAG_BY_CODE = {code: flag for flag, code in CODE_BY_FLAG.items()}


def choice_button(choice: Choice) -> ButtonRow:
    amendment = choice.amendment
    button = CHOOSE_ROLL(
        choice.roll_id,
        choice.revision_count,
        ",".join(map(str, choice.throw_indexes)),
        amendment.difficulty or "",
        amendment.dice,
        CODE_BY_FLAG[amendment.specialty],
        CODE_BY_FLAG[amendment.willpower],
        label=choice.label,
    )
    return (button,)


def choice_pressed(arguments: Sequence[str]) -> Choice:
    """Read back the arguments that `choice_button` wrote."""
    roll_id, revision_count, indexes, typed_difficulty, dice, specialty, willpower = arguments
    difficulty = int(typed_difficulty) if typed_difficulty else None
    amendment = Amendment(
        difficulty=difficulty,
        dice=int(dice),
        specialty=FLAG_BY_CODE[specialty],
        willpower=FLAG_BY_CODE[willpower],
    )
    throw_indexes = tuple(map(int, indexes.split(",")))
    return Choice(roll_id, int(revision_count), throw_indexes, amendment)
