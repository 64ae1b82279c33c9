"""Build the cards of extended, resisted and teamwork actions.

A card is one message with its buttons. While a botch (a disastrous roll) waits for a GM to rule on
what it costs, the ruling buttons take the place of Roll.

A tally is the successes gathered toward a goal. A *veiled* action hides its tally and goal from the
players, and their copy of it `is_masked`. A *share* is one team member's roll.
"""

from bot.cards.buttons import Button, ButtonRow, Style
from bot.cards.parts import Card, Checkbox, Field, Form
from bot.cards.words import join_lines
from bot.features.clocks.trackers import Clock
from bot.features.tracks.trackers import is_tracked_by_anyone
from bot.games.storyteller.moves.actions import share_verdict
from bot.games.storyteller.moves.edits import Editable, is_editable
from bot.games.storyteller.moves.pools import WILLPOWER
from bot.games.storyteller.moves.teamwork import ANYONE_MAY_JOIN
from bot.games.storyteller.trackers.actions import Action, Botch, standing_ruling_text
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.team import Team
from bot.table.seen import Seen
from bot.table.text import bar, escape, join_with_dots
from bot.table.typed import format_span
from rules.storyteller import Ruling, after_botch, retry_difficulty

WITH_WILLPOWER = "wp"
"""The argument in the id of a button that also spends Willpower."""
WITH_SPECIALTY = "spec"
RESTS_SHOWN = 10
HOW_TO_AMEND = "A GM mends a roll at the wrong difficulty with `/amend`, which keeps its dice."

# Calling a `Button` makes one for a card. Its handler gets the positional arguments back.
# Those named `_POOL` and `_NUMBER` submit the forms that ask for a pool or a missing number.
EXTENDED_ROLL = Button("extended.roll", "Roll", "primary")
EXTENDED_POOL = Button("extended.pool")
EXTENDED_NUMBER = Button("extended.number")
EXTENDED_RULING = Button("extended.rule")

RESISTED_ROLL = Button("resisted.roll", "Roll", "primary")
RESISTED_POOL = Button("resisted.pool")
RESISTED_RULING = Button("resisted.rule")

TEAM_ROLL = Button("teamwork.roll", "Roll", "primary")
TEAM_POOL = Button("teamwork.pool")
TEAM_NUMBER = Button("teamwork.number")
TEAM_RULING = Button("teamwork.rule")
RESOLVE = Button("teamwork.resolve", "Resolve")
TEAM_AGAIN = Button("teamwork.again", "Try again, one harder", "primary")

EDIT = Button("action.edit", "Edit")
END = Button("action.end", "End")


def extended_card(action: Extended, view: Seen) -> Card:
    return _with_edit_and_end(_extended_card(action, view), action, view)


def contest_card(contest: Contest, view: Seen) -> Card:
    return _with_edit_and_end(_contest_card(contest, view), contest, view)


def team_card(team: Team, view: Seen) -> Card:
    return _with_edit_and_end(_team_card(team, view), team, view)


def _with_edit_and_end(card: Card, action: Action, view: Seen) -> Card:
    """Put Edit and End behind More. An action that is over shows Edit, if that can reopen it.

    A team and the action that it works toward are partners. Edit carries both ids, so that a press
    loads both even if they are over.
    """
    if action.is_open and action.awaits_ruling:
        return card
    if action.is_open:
        edit = EDIT.behind_more(action.id, *action.partner_ids)
        end = END.behind_more(action.id)
        return card.but(rows=(*card.rows, (edit, end)), text_behind_more=HOW_TO_AMEND)
    if is_editable(view, action):
        edit = EDIT(action.id, *action.partner_ids)
        return card.but(rows=(*card.rows, (edit,)))
    return card


def edit_button(offer: Editable) -> ButtonRow:
    return (EDIT(offer.action_id, *offer.partner_ids),)


def _extended_card(action: Extended, view: Seen) -> Card:
    team = view.get(Team, action.team_id)
    team_line = f"The team {team} works on it." if team else ""
    card = Card(
        headline=join_with_dots(f"{action} **{action.figures}**", escape(action.ending)),
        body=join_lines(_progress(action), team_line, _rest_lines(action)),
        footer=_extended_footer(action, view),
    )
    if not action.is_open:
        return card.but(colour="grey")
    if action.botch:
        rulings = _ruling_row(EXTENDED_RULING, action, action.botch, action.tally)
        return card.but(rows=(rulings,))
    if team:
        return card.but(rows=_roll_rows(TEAM_ROLL, team, view))
    return card.but(rows=_roll_rows(EXTENDED_ROLL, action, view))


def _contest_card(contest: Contest, view: Seen) -> Card:
    tallies = []
    if contest.goal:
        tallies = [f"{bar(side.tally, contest.goal)} {side.who}" for side in contest.sides]
    card = Card(body=join_lines(*tallies), footer=_footer(contest))
    if not contest.is_open:
        return card.but(colour="grey")

    # Ask about one botcher at a time, so that the buttons need no names.
    for side in contest.sides:
        if side.botch:
            question = f"What does the botch cost {side.who}? With no more tries, they lose."
            rulings = _ruling_row(RESISTED_RULING, contest, side.botch, side.tally)
            return card.but(plain_text=question, rows=(rulings,))
    return card.but(rows=_roll_rows(RESISTED_ROLL, contest, view))


def _team_card(team: Team, view: Seen) -> Card:
    extended = view.get(Extended, team.toward_id)  # Any action that its rounds count toward.
    footer = join_with_dots(team.pool_text, f"difficulty {team.difficulty}")
    if extended:  # The team's pool may differ from the action's, and is the one that is rolled.
        footer = _extended_footer(extended.but(pool=team.pool), view)
    card = Card(body=_team_body(team, extended), footer=footer)
    if team.may_try_again:
        return card.but(rows=(_try_again_row(team),), colour="grey")
    if not team.is_open:
        return card.but(colour="grey")

    if extended and extended.botch:
        rulings = _ruling_row(EXTENDED_RULING, extended, extended.botch, extended.tally)
        return card.but(plain_text=f"What does the botch cost {extended}?", rows=(rulings,))

    if team.is_round_closed and team.shares_awaiting_ruling:
        # Ask about one botcher at a time, so that the buttons need no names.
        share = team.shares_awaiting_ruling[0]
        assert share.botch, "only a botch needs a ruling"
        question = f"Does the botch of {share.who} ruin it for all, or do they take it on alone?"
        rulings = (
            TEAM_RULING(team.id, share.botch.id, "ruined", label="Ruined", style="danger"),
            TEAM_RULING(team.id, share.botch.id, "taken-on", label="Takes it on"),
        )
        return card.but(plain_text=question, rows=(rulings,))

    return card.but(rows=_team_rows(team, view))


def _team_body(team: Team, extended: Extended | None) -> str:
    """Write this round's rolls, and how any extended action that the team works on stands."""
    shares = [f"{share.who}: {share_verdict(share)}" for share in team.shares]
    body = [join_with_dots(*shares)]
    if extended:
        progress = _progress(extended)
        figures = f"**{extended.figures}**"  # Such as "3/10", or "veiled".
        body.append(f"{progress} {figures}" if progress else figures)
    takes_rolls = team.is_open and not team.is_round_closed
    if takes_rolls and not team.members:
        body.append(ANYONE_MAY_JOIN)
    if extended:
        body.append(_rest_lines(extended))
    return join_lines(*body)


def _try_again_row(team: Team) -> ButtonRow:
    """Return Try again, with the next difficulty if that is the same for all who rolled."""
    label = TEAM_AGAIN.label
    if all(share.difficulty == team.difficulty for share in team.shares):
        label = f"Try again at {retry_difficulty(team.difficulty, failures=1)}"
    # The button carries the number of tries so far, so that it works only once.
    return (TEAM_AGAIN(team.id, team.roll_count, label=label),)


def _team_rows(team: Team, view: Seen) -> tuple[ButtonRow, ...]:
    """Return the rows of buttons. Resolve goes beside Roll once no member has yet to roll."""
    roll_row, *other_rows = _roll_rows(TEAM_ROLL, team, view)
    resolve = RESOLVE(team.id)
    # A team that anyone may join awaits nobody, so its round ends only when Resolve is pressed.
    if team.shares and not team.yet_to_roll:
        roll_row = (*roll_row, resolve)
    else:
        other_rows.append((resolve,))
    return (roll_row, *other_rows)


def _roll_rows(button: Button, action: Action, view: Seen) -> tuple[ButtonRow, ...]:
    """Return a row for Roll, and one for "With Willpower" if anyone here has Willpower points."""
    roll_row = (button(action.id),)
    if not is_tracked_by_anyone(view, WILLPOWER):
        return (roll_row,)
    willpower_row = (button(action.id, WITH_WILLPOWER, label="With Willpower", style="secondary"),)
    return roll_row, willpower_row


def _ruling_row(button: Button, action: Action, botch: Botch, tally: int) -> ButtonRow:
    """Return a button for each ruling that a GM can make on a botch."""
    # "Lose some" costs a success for each of the botch's 1s, but no more than the tally has.
    lost = tally - after_botch(tally, botch.ones, Ruling.LOSE_SOME)
    labels = {
        Ruling.LOSE_SOME: f"Lose {lost}",
        Ruling.LOSE_ALL: "Lose all",
        Ruling.END: "No more tries",
    }
    if isinstance(action, Extended) and action.is_masked:
        labels[Ruling.LOSE_SOME] = f"Lose {botch.ones}"  # The players do not know the tally.
    elif tally == 0:  # There is nothing to lose, so one button does for both.
        labels[Ruling.LOSE_SOME] = "Lose nothing"
        del labels[Ruling.LOSE_ALL]
    elif lost == tally:  # Losing some is the same as losing all.
        del labels[Ruling.LOSE_SOME]

    row = []
    for ruling, label in labels.items():
        style: Style = "danger" if ruling is Ruling.END else "secondary"
        row.append(button(action.id, botch.id, ruling, label=label, style=style))
    return tuple(row)


def _footer(action: Extended | Contest) -> str:
    """Write any shared pool, the difficulty, and what a botch costs if that is settled already."""
    difficulty = f"difficulty {action.difficulty}"
    return join_with_dots(action.pool_text, difficulty, standing_ruling_text(action.on_botch))


def _extended_footer(action: Extended, view: Seen) -> str:
    terms = [_footer(action)]
    if action.interval:
        terms.append(f"one roll each in {format_span(action.interval)}")
    clock = view.get(Clock, action.clock_id)
    if clock:
        terms.append(f"each roll ticks {escape(clock.name)}")
    if action.has_secret_figures:
        terms.append("veiled")
    return join_with_dots(*terms)


def _rest_lines(action: Extended) -> str:
    """Say when each character may next roll, in words that stay true after that time has passed."""
    if not action.is_open:
        return ""
    rests = []
    for rest in action.rests[:RESTS_SHOWN]:
        rests.append(f"{rest.who}: no roll before <t:{rest.until}:f>.")  # Discord shows a date.
    return join_lines(*rests)


def _progress(action: Extended) -> str:
    if action.is_masked:
        return action.rolls_left_text
    return join_with_dots(bar(action.tally, action.goal), action.rolls_left_text)


def pool_form(
    form_id: str,
    *,
    willpower: bool = False,
    title: str = "The pool",
    example_traits: str = "dex+brawl",
) -> Form:
    """Make a form that asks for a pool. With `willpower`, Willpower is ticked."""
    ticked = WITH_WILLPOWER if willpower else None
    fields = (
        Field("pool", "Pool", description=f"7, or 3+4-1, or {example_traits}"),
        Field(
            "difficulty", "Difficulty", placeholder="Leave empty for the usual one", required=False
        ),
        Field(
            "extras",
            "Extras",
            default=ticked,
            required=False,
            checkboxes=(
                Checkbox(WITH_SPECIALTY, "Specialty"),
                Checkbox(WITH_WILLPOWER, "Willpower"),
            ),
        ),
    )
    return Form(title, form_id, fields)
