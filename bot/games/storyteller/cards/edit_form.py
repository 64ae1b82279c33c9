"""Build the Edit form of an action, and read what it comes back with.

An action's `Terms` are its difficulty, its goal, its limit on rolls, and its tallies of successes.
An extended action has one tally, and a contest with a goal has one for each side. A team may work
toward an extended action, which is then its *partner*. The team's form edits the partner's terms.
"""

from collections.abc import Mapping, Sequence

from bot.cards.buttons import Button
from bot.cards.parts import Field, Form
from bot.games.storyteller.moves.edits import NO_GOAL, NO_LIMIT, Terms, action_with_terms, terms_of
from bot.games.storyteller.trackers.actions import MAX_GOAL, Action
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.extended import Extended
from bot.table.seen import Seen
from bot.table.text import MAX_NAME, read_number, shorten
from rules.storyteller.house import MAX_DIFFICULTY, MIN_DIFFICULTY

EDITED = Button("action.edited")
"""Its arguments are the action's id, its partner's id or nothing, and the terms that were shown."""
TALLY_FIELDS = ("tally", "other_tally")
LONGEST_NAME_IN_LABEL = 30
MAX_ROLLS_ALLOWED = MAX_GOAL
"""The highest limit on rolls that an extended action can store."""


def edit_form(action: Action, view: Seen) -> Form:
    """Ask for the action's name and for each term that it has, filled in as they stand."""
    owner_of_terms = action_with_terms(view, action)
    terms = terms_of(owner_of_terms)
    fields = [Field("name", "Name", default=action.name, longest=MAX_NAME)]
    if terms.goal != NO_GOAL:
        fields.append(Field("goal", "Goal", default=str(terms.goal)))
    fields.append(Field("difficulty", "Difficulty", default=str(terms.difficulty)))
    if isinstance(owner_of_terms, Extended):
        fields.append(_rolls_field(owner_of_terms))
    for side_index, tally in enumerate(terms.tallies):
        label = _tally_label(owner_of_terms, side_index)
        fields.append(Field(TALLY_FIELDS[side_index], label, default=str(tally)))

    partner_id = action.partner_ids[0] if action.partner_ids else ""  # It has one at most.
    form_id = EDITED.id(
        action.id, partner_id, terms.difficulty, terms.goal, terms.max_rolls, *terms.tallies
    )
    return Form(f"Edit the {action.noun}", form_id, tuple(fields))


def _rolls_field(action: Extended) -> Field:
    limit = None if action.max_rolls is None else str(action.max_rolls)
    description = f"Made so far: {action.roll_count}. Leave empty for no limit"
    return Field("rolls", "Rolls allowed", description=description, default=limit, required=False)


def _tally_label(action: Action, side_index: int) -> str:
    if not isinstance(action, Contest):
        return "Tally"
    name = action.sides[side_index].who.name or "a player"
    return f"Tally of {shorten(name, LONGEST_NAME_IN_LABEL)}"


def terms_shown(arguments: Sequence[str]) -> Terms:
    """Read the terms that the form showed when it opened, which are stored in the form's id."""
    _action_id, _partner_id, *numbers = arguments
    difficulty, goal, max_rolls, *tallies = map(int, numbers)
    return Terms(difficulty, goal, max_rolls, tuple(tallies))


def terms_typed(values: Mapping[str, str], shown: Terms) -> Terms:
    """Read the terms that were submitted. The form has a goal or a tally only if `shown` has."""
    typed_difficulty = values.get("difficulty", "")
    difficulty = read_number(typed_difficulty, "Difficulty", MIN_DIFFICULTY, MAX_DIFFICULTY)
    goal = NO_GOAL
    if shown.goal != NO_GOAL:
        goal = read_number(values.get("goal", ""), "Goal", low=1, high=MAX_GOAL)
    max_rolls = NO_LIMIT
    if "rolls" in values:  # A field that was left empty is not in `values`.
        max_rolls = read_number(values["rolls"], "Rolls allowed", low=1, high=MAX_ROLLS_ALLOWED)
    tallies = []
    for field_name in TALLY_FIELDS[: len(shown.tallies)]:
        typed_tally = values.get(field_name, "")
        tallies.append(read_number(typed_tally, "Tally", low=0, high=MAX_GOAL))
    return Terms(difficulty, goal, max_rolls, tuple(tallies))
