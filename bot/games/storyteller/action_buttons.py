"""Handle the buttons of extended, resisted and teamwork actions, and of `/amend`.

`press.args` are the arguments in the button's id, and `press.id` is the first: the action's id.
`press.values` is what a form was filled in with.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from bot.cards.buttons import Button
from bot.cards.parts import Form
from bot.features.ratings.cards import number_form
from bot.games.storyteller.cards import actions as action_cards
from bot.games.storyteller.cards import edit_form
from bot.games.storyteller.cards.amendments import CHOOSE_ROLL, choice_pressed
from bot.games.storyteller.moves import edits, extended, resisted, teamwork
from bot.games.storyteller.moves.action_pools import Repeat
from bot.games.storyteller.roll_search import amend_choice
from bot.games.storyteller.trackers.pools import TypedPool
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press, makes_move, moves_or_asks, opens_form
from bot.interactions.work import reply_to
from bot.store.request import Request
from bot.table.rights import ANYONE, GmOnly, MissingInput
from bot.table.table import Table
from bot.table.text import read_number
from rules.storyteller import Ruling
from rules.storyteller.house import MAX_DIFFICULTY, MIN_DIFFICULTY

RULES_ON_BOTCH = GmOnly("rule on a botch")
CHARACTER_ARGUMENT = 1
"""The index in `args` at which a pool form's id may name the character who rolls."""
CHARACTER_AFTER_WILLPOWER = 2
"""The same, for the form that asks for a number. Its id first says whether Willpower is spent."""
RollMove: TypeAlias = Callable[[Table, str, TypedPool | Repeat, str | None], None]
"""A move that takes the table, the action's id, the pool, and the character who rolls."""


def pool_from_form(press: Press) -> TypedPool:
    difficulty = None
    typed_difficulty = press.values.get("difficulty")
    if typed_difficulty:
        difficulty = read_number(typed_difficulty, "Difficulty", MIN_DIFFICULTY, MAX_DIFFICULTY)
    extras = press.values.get("extras", "")
    return TypedPool(
        text=press.values.get("pool", ""),
        difficulty=difficulty,
        specialty=action_cards.WITH_SPECIALTY in extras,
        willpower=action_cards.WITH_WILLPOWER in extras,
    )


def spends_willpower(press: Press) -> bool:
    return action_cards.WITH_WILLPOWER in press.args


def _roll_handlers(
    roll: RollMove, roll_button: Button, pool_button: Button, number_button: Button | None = None
) -> list[Handler]:
    """Return the handlers of a Roll button, and of the forms in which it asks for what it lacks.

    `pool_button` submits a whole pool. `number_button` submits a number for the traits in the
    action's own pool that a sheet lacks. A contest has no pool of its own, and so no such button.
    """

    def repeat_last_pool(table: Table, press: Press) -> None:
        """Roll for the Roll button, or for the number form, which adds a number and a character."""
        repeat = Repeat(willpower=spends_willpower(press), number=press.values.get("number"))
        character = press.person_key(argument=CHARACTER_AFTER_WILLPOWER)
        roll(table, press.id, repeat, character)

    def ask_for_pool_or_number(missing: MissingInput, press: Press) -> Form:
        willpower = spends_willpower(press)
        # If a GM rolls for someone else, put that character in the form's id. Another character
        # may be the one awaited by the time that the form is submitted.
        character_argument = []
        if missing.who and missing.who.member != press.interaction.user.id:
            character_argument.append(missing.who.key)
        # `asked_about` says what a number would stand for: the action's own pool, or the traits in
        # it that the sheet lacks. It is empty if the action has no pool.
        needs_whole_pool = not missing.asked_about
        if number_button is None or needs_whole_pool:
            form_id = pool_button.id(press.id, *character_argument)
            return action_cards.pool_form(form_id, willpower=willpower)
        willpower_argument = action_cards.WITH_WILLPOWER if willpower else ""
        form_id = number_button.id(press.id, willpower_argument, *character_argument)
        return number_form(missing, form_id)

    def submit_pool(table: Table, press: Press) -> None:
        character = press.person_key(argument=CHARACTER_ARGUMENT)
        roll(table, press.id, pool_from_form(press), character)

    handlers = [
        moves_or_asks(roll_button, ANYONE, repeat_last_pool, ask_for_pool_or_number),
        makes_move(pool_button, ANYONE, submit_pool),
    ]
    if number_button:
        handlers.append(makes_move(number_button, ANYONE, repeat_last_pool))
    return handlers


def _rule_on_extended_botch(table: Table, press: Press) -> None:
    botch_id = press.args[1]
    ruling = Ruling(press.args[2])
    extended.rule_on_botch(table, press.id, botch_id, ruling)


def _rule_on_resisted_botch(table: Table, press: Press) -> None:
    botch_id = press.args[1]
    ruling = Ruling(press.args[2])
    resisted.rule_on_botch(table, press.id, botch_id, ruling)


def _rule_on_team_botch(table: Table, press: Press) -> None:
    botch_id = press.args[1]
    is_ruined = press.args[2] == "ruined"  # Or else "taken-on": whoever botched suffers it alone.
    teamwork.rule_on_botch(table, press.id, botch_id, ruined=is_ruined)


def _resolve_team(table: Table, press: Press) -> None:
    teamwork.resolve(table, press.id)


def _try_team_again(table: Table, press: Press) -> None:
    rounds_when_button_was_sent = int(press.args[1])
    teamwork.try_again(table, press.id, rounds_shown=rounds_when_button_was_sent)


def _edit_form(table: Table, press: Press) -> Form:
    action = edits.find_to_edit(table, press.id)
    return edit_form.edit_form(action, table.seen)


def _edit(table: Table, press: Press) -> None:
    # The terms are the difficulty, the goal and so on. The form's id has those that it opened with.
    shown = edit_form.terms_shown(press.args)
    typed = edit_form.terms_typed(press.values, shown)
    edits.edit(table, press.id, press.values.get("name", ""), shown=shown, typed=typed)


def _loading_partner(handler: Handler) -> Handler:
    """Make a press load the action's partner too, even if that has ended.

    A team and the extended action that it works toward are partners. The partner's id is the
    button's second argument.
    """

    async def handle(request: Request, press: Press) -> Reply:
        action_and_partner = tuple(press.args[:2])
        request_for_both = replace(request, closed_ids_to_load=action_and_partner)
        return await handler.answer(request_for_both, press)

    return handler._replace(answer=handle)


def _end(table: Table, press: Press) -> None:
    edits.end(table, press.id)


async def _amend_chosen_roll(request: Request, press: Press) -> Reply:
    """Carry out an `/amend` that could mean several throws, on those that the button names."""
    choice = choice_pressed(press.args)
    result = await amend_choice(press.bot.store, request, choice)
    return reply_to(press.bot, request, result)


# Where a button is for `ANYONE`, its move checks whether the actor may do that in this action.
HANDLERS = [
    *_roll_handlers(
        extended.roll,
        action_cards.EXTENDED_ROLL,
        action_cards.EXTENDED_POOL,
        action_cards.EXTENDED_NUMBER,
    ),
    *_roll_handlers(
        teamwork.roll, action_cards.TEAM_ROLL, action_cards.TEAM_POOL, action_cards.TEAM_NUMBER
    ),
    *_roll_handlers(resisted.roll, action_cards.RESISTED_ROLL, action_cards.RESISTED_POOL),
    makes_move(action_cards.EXTENDED_RULING, RULES_ON_BOTCH, _rule_on_extended_botch),
    makes_move(action_cards.RESISTED_RULING, RULES_ON_BOTCH, _rule_on_resisted_botch),
    makes_move(action_cards.TEAM_RULING, RULES_ON_BOTCH, _rule_on_team_botch),
    makes_move(action_cards.RESOLVE, ANYONE, _resolve_team),
    makes_move(action_cards.TEAM_AGAIN, ANYONE, _try_team_again),
    _loading_partner(opens_form(action_cards.EDIT, ANYONE, _edit_form)),
    _loading_partner(makes_move(edit_form.EDITED, ANYONE, _edit)),
    makes_move(action_cards.END, ANYONE, _end),
    Handler(CHOOSE_ROLL, ANYONE, _amend_chosen_roll),
]
