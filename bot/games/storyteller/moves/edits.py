"""Edit or end an extended, teamwork or resisted action from its card.

An action's *terms* are the figures in its Edit form. A team can work toward an extended action.
That team's form edits the team's name, but the extended action's terms.

A *tally* is the successes so far, up to the goal, and `spare` counts those past the goal. While a
*veiled* action is open, only the GMs see its goal and tally.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bot.games.storyteller.moves import actions, extended, resisted, teamwork
from bot.games.storyteller.moves.actions import ActionT
from bot.games.storyteller.trackers.actions import Action
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.team import Team
from bot.table.refusal import Offer, Refusal
from bot.table.seen import Outdated
from bot.table.table import Table
from bot.table.text import bold, count, join_with_dots, read_name
from bot.table.view import View

NO_LIMIT = 0
NO_GOAL = 0


class Terms(NamedTuple):
    difficulty: int
    goal: int = NO_GOAL
    max_rolls: int = NO_LIMIT
    tallies: tuple[int, ...] = ()
    """An extended action has one tally, and a contest with a goal has one for each side."""


@dataclass(frozen=True)
class Editable(Offer):
    """Puts an action's Edit button on a refusal."""

    action_id: str
    partner_ids: tuple[str, ...]
    """The id of an extended action's team, or of the extended action that a team works toward."""


def action_with_terms(view: View, action: Action) -> Action:
    """Return the extended action that a team works toward, or else the action itself."""
    if isinstance(action, Team):
        extended_action = view.get(Extended, action.toward_id)
        if extended_action and extended_action.team_id == action.id:
            return extended_action
    return action


def terms_of(action: Action) -> Terms:
    if isinstance(action, Extended):
        max_rolls = action.max_rolls or NO_LIMIT
        return Terms(action.difficulty, action.goal, max_rolls, (action.tally,))
    if isinstance(action, Contest) and action.goal:
        tallies = tuple(side.tally for side in action.sides)
        return Terms(action.difficulty, action.goal, tallies=tallies)
    return Terms(action.difficulty)


def is_editable(view: View, action: Action) -> bool:
    """Whether it is open, or has a goal that could be raised to reopen it."""
    if action.is_open:
        return True
    terms = terms_of(action_with_terms(view, action))
    return terms.goal != NO_GOAL


def find_to_edit(table: Table, action_id: str) -> Action:
    """Return the action, if the actor may edit it.

    A GM always may. A player who edits a team must also be allowed to edit the extended action
    that it works toward.
    """
    action = actions.find_even_if_over(table, Action, action_id)
    if not is_editable(table, action):
        raise Refusal(f"That {action.noun} is over. {action.how_to_start}")
    for affected in (action, action_with_terms(table, action)):
        if not _may_edit_as_starter(table, affected):
            table.require_or_become_gm(f"edit {affected}")
    return action


def _may_edit_as_starter(table: Table, action: Action) -> bool:
    """Whether the actor started the action, and it is still open with no roll made."""
    if isinstance(action, Extended) and action.is_veiled:
        return False  # The form would show its goal and tally.
    if not action.is_open or action.has_begun or _has_team_rolled(table, action):
        return False
    return actions.is_started_by_actor(table, action)


def _has_team_rolled(view: View, action: Action) -> bool:
    """Whether an extended action's team has rolled, which the action may not have counted yet."""
    if not isinstance(action, Extended):
        return False
    team = view.get(Team, action.team_id)
    return team is not None and team.has_begun


def edit(table: Table, action_id: str, typed_name: str, *, shown: Terms, typed: Terms) -> None:
    """Apply an Edit form, which showed the terms `shown` and came back with `typed`."""
    action = find_to_edit(table, action_id)
    owner_of_terms = action_with_terms(table, action)
    old_terms = terms_of(owner_of_terms)
    new_terms = _terms_after_form(table, owner_of_terms, shown, typed)
    name = read_name(typed_name)
    if name == action.name and new_terms == old_terms:
        raise Refusal(f"That leaves {action} as it is.")

    if name != action.name:
        table.say.verdict(f"{table.me} renames {action} to {bold(name)}")
        action = _save_name(table, action, name)
    if new_terms == old_terms:
        table.show_buttons(action)
    else:
        _change_terms(table, action, old_terms, new_terms)


def _change_terms(table: Table, action: Action, old_terms: Terms, new_terms: Terms) -> None:
    """Store the new terms on the action or, for a team, on the one that it works toward."""
    owner_of_terms = action_with_terms(table, action)
    if isinstance(owner_of_terms, Extended):
        _edit_extended(table, owner_of_terms, new_terms)
        return
    table.show_buttons(action)
    table.say.verdict(f"{table.me} edits {action}")
    table.say.words(join_with_dots(*_changes_in_words(old_terms, new_terms)))
    if isinstance(action, Contest):
        _edit_contest(table, action, new_terms)
    else:  # A team that works toward nothing has no term but its difficulty.
        table.put(_with_difficulty(action, new_terms.difficulty))


def _terms_after_form(table: Table, action: Action, shown: Terms, typed: Terms) -> Terms:
    """Return the action's present terms, replacing only those that were changed in the form.

    The others are not copied from the form, since a roll may have been made while it was open.
    """
    terms = terms_of(action)
    if typed.difficulty != shown.difficulty:
        terms = terms._replace(difficulty=typed.difficulty)
    if typed.goal != shown.goal:
        terms = terms._replace(goal=typed.goal)
    if typed.max_rolls != shown.max_rolls:
        terms = terms._replace(max_rolls=typed.max_rolls)
    if typed.tallies != shown.tallies:
        if terms.tallies != shown.tallies:
            raise Outdated("The tally has moved since that form opened.", action, table.seen)
        # A tally that was left alone may be past a lowered goal. The excess becomes `spare`.
        for tally, old_tally in zip(typed.tallies, shown.tallies, strict=True):
            if tally != old_tally and tally > terms.goal:
                raise Refusal(f"A tally of {tally} is past the goal, {terms.goal}.")
        terms = terms._replace(tallies=typed.tallies)
    return terms


def _save_name(table: Table, action: Action, name: str) -> Action:
    renamed = action.but(name=name)
    if action.is_open:
        return table.add(renamed)  # Unlike `put`, this refuses a name that is taken.
    return table.put(renamed)  # An action that is over may share its name with an open one.


def _with_difficulty(action: ActionT, difficulty: int) -> ActionT:
    """Return the action at a difficulty. Only a new one overrides those of its stored pools."""
    if difficulty == action.difficulty:
        return action
    return action.at_difficulty(difficulty)


def _changes_in_words(old: Terms, new: Terms) -> list[str]:
    """Name each term that changes. A tally is left out, since it is shown as a progress bar."""
    changes = []
    if new.goal != old.goal:
        changes.append(f"Goal {old.goal} → {new.goal}")
    if new.difficulty != old.difficulty:
        changes.append(f"Difficulty {old.difficulty} → {new.difficulty}")
    if new.max_rolls != old.max_rolls:
        old_limit = old.max_rolls or "any"
        new_limit = new.max_rolls or "any"
        changes.append(f"Rolls allowed {old_limit} → {new_limit}")
    return changes


def _edit_extended(table: Table, before: Extended, terms: Terms) -> None:
    """Store the new terms, and say what the players may know of them."""
    if terms.max_rolls != NO_LIMIT and terms.max_rolls < before.roll_count:
        rolls_made = count(before.roll_count, "roll")
        raise Refusal(f"{before} has had {rolls_made} already. Allow at least that many.")
    team = table.get(Team, before.team_id)
    if team and terms.difficulty != before.difficulty:
        table.put(team.at_difficulty(terms.difficulty))
    after = _with_terms(before, terms)

    old_terms = terms_of(before)
    public_terms = terms
    if after.has_secret_figures:
        public_terms = terms._replace(goal=old_terms.goal, tallies=old_terms.tallies)
    has_only_secret_changes = public_terms == old_terms and before.ending == after.ending
    with table.secretly(has_only_secret_changes):
        name_and_figures = extended.with_public_figures(after)  # "Rite, 2/8", or "Rite" if veiled.
        table.say.verdict(f"{table.me} edits {name_and_figures}")
        table.say.words(join_with_dots(*_changes_in_words(old_terms, public_terms)))
        if public_terms.goal != terms.goal:
            table.to_gms.words(f"Goal {old_terms.goal} → {terms.goal}")
        extended.save_correction(table, before, after)


def _with_terms(before: Extended, terms: Terms) -> Extended:
    """Return the action with the new terms, which may end or reopen it."""
    (tally,) = terms.tallies
    total = tally
    if tally == before.tally:  # Successes that were past the old goal count toward a new one.
        total += before.spare
    max_rolls = None if terms.max_rolls == NO_LIMIT else terms.max_rolls
    after = _with_difficulty(before, terms.difficulty)
    after = after.but(goal=terms.goal, max_rolls=max_rolls).with_total(total)
    if _allows_more(before, after):
        after = after.but(ending="")  # An action with no ending is open again.
    return after.with_ending_by_figures()  # It may now be complete, or out of rolls.


def _allows_more(before: Extended, after: Extended) -> bool:
    """Whether the goal or the rolls allowed have been raised."""
    if after.goal > before.goal:
        return True
    if before.max_rolls is None:
        return False
    return after.max_rolls is None or after.max_rolls > before.max_rolls


def _edit_contest(table: Table, before: Contest, terms: Terms) -> None:
    """Store the new terms. A new goal or tally may end the contest, or reopen it."""
    after = _with_difficulty(before, terms.difficulty)
    old_terms = terms_of(before)
    if terms.goal == old_terms.goal and terms.tallies == old_terms.tallies:
        table.put(after)
        return
    resisted.require_no_pending_ruling(before)
    after = after.but(goal=terms.goal)
    for side, tally in zip(after.sides, terms.tallies, strict=True):
        total = tally
        if tally == side.tally:  # Successes that were past the old goal count toward a new one.
            total += side.spare
        after = after.with_side(side.with_total(total, terms.goal))
    resisted.save_correction(table, before, after)


def end(table: Table, action_id: str) -> None:
    """End an action of any kind, for its End button."""
    action = table.find(Action, action_id)
    if isinstance(action, Extended):
        extended.end(table, action_id)
    elif isinstance(action, Team):
        teamwork.end(table, action_id)
    else:
        resisted.end(table, action_id)
