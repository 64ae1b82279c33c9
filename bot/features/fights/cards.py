"""Build a fight's card and its forms.

In a round everyone takes their own turn, and passes of extra actions follow. `extra_pass` numbers
those from 1, and is 0 before them. To declare is to say in advance what a fighter does in a round.
Calling a `Button` makes one for a card, and its arguments come back when it is pressed.
"""

from collections.abc import Sequence

from bot.cards.buttons import Button, ButtonRow, Style
from bot.cards.parts import Card, Field, Form
from bot.cards.words import join_lines
from bot.features.fights.moves.declarations import typed_actions
from bot.features.fights.trackers import (
    MAX_DECLARATION_IN_ROW,
    EndFight,
    Fight,
    Fighter,
    NextTurn,
    action_labels,
    unfinished_text,
)
from bot.features.ratings.cards import number_field
from bot.features.tracks.trackers import hit_points
from bot.table.character import Condition, is_down
from bot.table.rights import MissingInput
from bot.table.seen import Seen
from bot.table.text import MAX_FORM_TEXT, MAX_NOTATION, MAX_NOTE, escape, join_with_dots, shorten

JOIN = Button("fight.join", "Join")
JOIN_FORM = Button("fight.join.form")
DECLARE = Button("fight.declare", "Declare")
DECLARE_FORM = Button("fight.declare.form")
WAIT = Button("fight.wait", "Wait")
NEXT = Button("fight.next", "Next")
END = Button("fight.end", "End", "primary")
START_FORM = Button("fight.start.form")

# The id of the form that starts a fight says how often initiative is rolled.
EACH_ROUND = "each-round"
ONCE = "once"


def fight_card(fight: Fight, view: Seen) -> Card:
    if fight.is_over:
        return Card(headline="The fight is over.")
    current_fighter = fight.current_fighter
    if current_fighter is None:
        join_row = (JOIN(fight.id),)
        return Card(
            headline=f"Round {fight.round}",
            plain_text="Press **Join** to roll initiative.",
            rows=(join_row,),
            colour="red",
        )

    headline = f"Round {fight.round}: {current_fighter.who} is up"
    if fight.extra_pass:
        headline += f", for extra action {fight.extra_pass}"

    fighter_rows = []
    for fighter in fight.in_order:
        fighter_rows.append(_fighter_row(fighter, view, is_up=fighter is current_fighter))

    # With the turn's fingerprint in its id, a button cannot act on a later turn.
    buttons = [NEXT(fight.id, fight.turn_fingerprint), DECLARE(fight.id), JOIN(fight.id)]
    if _can_wait(fight, current_fighter):
        buttons.append(WAIT(fight.id, fight.turn_fingerprint))
    unfinished = unfinished_text(view, fight)  # Any unrolled actions and unanswered attacks.
    if fight.is_decided:  # The card names who is left standing, so End is the likely next step.
        buttons.insert(0, END(fight.id))
        advice = unfinished
    else:
        advice = f"{unfinished} {_how_to_attack(fight, view)}".strip()
    return Card(
        headline=headline,
        plain_text=advice,
        body=join_lines(*fighter_rows, fight.last_standing_text),
        rows=(tuple(buttons),),
        colour="red",
        body_names_first_wait=True,  # The card names who is up, so no "Waiting for" need repeat it.
    )


def _how_to_attack(fight: Fight, view: Seen) -> str:
    """Return the advice of the fight's game on how to attack, or nothing if it has none."""
    for game in view.games.vocabularies:
        if game.name == fight.game:
            return game.how_to_attack
    return ""


def _can_wait(fight: Fight, fighter: Fighter) -> bool:
    """Whether they may put off their own turn.

    They may do so once a round, and only if another fighter's own turn is still to come.
    """
    has_waited = fighter.wait_order > 0
    if has_waited or fight.extra_pass:
        return False
    own_turns = [turn for turn in fight.later_turns if not turn.extra_pass]
    return any(not turn.fighter.is_down for turn in own_turns)


def _fighter_row(fighter: Fighter, view: Seen, *, is_up: bool) -> str:
    who = fighter.who
    conditions = view.held_by(Condition, who)
    # The fight records a fall too, because the players' view lacks an NPC's wounds.
    has_fallen = fighter.is_down or is_down(view, who)
    if is_up:
        symbol = "▶"
    elif has_fallen:
        symbol = "✕"
    else:
        symbol = "▫"

    pieces = [f"{symbol} {fighter.initiative} {who}"]
    if has_fallen:
        has_condition_that_says_so = any(condition.is_down for condition in conditions)
        if not has_condition_that_says_so:
            pieces.append("down")
    for condition in conditions:
        pieces.append(condition.state)
    for track in hit_points(view, who):
        pieces.append(f"HP {track.figures}")
    if fighter.wait_order:
        pieces.append("waited")
    if fighter.declaration:
        pieces.append(escape(shorten(fighter.declaration, MAX_DECLARATION_IN_ROW)))
    pieces += action_labels(view, fighter)
    return join_with_dots(*pieces)


def next_button(offer: NextTurn) -> ButtonRow:
    style: Style = "primary" if offer.is_next_step else "secondary"
    return (NEXT(offer.fight.id, offer.fight.turn_fingerprint, style=style),)


def end_button(offer: EndFight) -> ButtonRow:
    return (END(offer.fight_id),)


def start_form(names: str | None, *, reroll: bool) -> Form:
    """Ask for the initiative dice. The form also keeps the other options of `/fight start`."""
    dice_field = Field(
        "initiative",
        "Dice for initiative",
        placeholder="d12+agility",
        description="It is asked only once",
        longest=MAX_NOTATION,
    )
    names_on_one_line = ", ".join((names or "").splitlines())
    names_field = Field(
        "who",
        "Who fights",
        placeholder="Names with commas. Others press Join",
        default=shorten(names_on_one_line, MAX_FORM_TEXT) or None,
        required=False,
        longest=MAX_FORM_TEXT,
    )
    how_often = EACH_ROUND if reroll else ONCE
    return Form("Start a fight", START_FORM.id(how_often), (dice_field, names_field))


def join_form(missing: MissingInput, fight_id: str) -> Form:
    """Ask for a number in place of the traits of the initiative roll that a sheet lacks."""
    field = number_field(missing)
    return Form("What you add to initiative", JOIN_FORM.id(fight_id), (field,))


def declare_form(fight: Fight, fighters: Sequence[Fighter], view: Seen) -> Form:
    """Build the Declare form. It asks which fighter is meant, or is filled in for the only one."""
    if len(fighters) > 1:
        form = Form("Declare", DECLARE_FORM.id(fight.id), _declare_fields())
        return form.with_person_picker([fighter.who for fighter in fighters])
    fighter = fighters[0]
    fields = _declare_fields(
        words=fighter.declaration,
        actions=typed_actions(view, fighter),
        extra_actions=fighter.extra_actions,
    )
    form_id = DECLARE_FORM.id(fight.id, fighter.who.key)  # With no picker, the id says who it is.
    return Form("Declare", form_id, fields, for_character=fighter.who)


def _declare_fields(
    *, words: str = "", actions: str = "", extra_actions: int = 0
) -> tuple[Field, ...]:
    return (
        _optional_field("words", label="In words", placeholder="I run for the door", value=words),
        _optional_field(
            "actions",
            label="Several actions, each with its pool",
            placeholder="shoot dex+firearms, dodge 6",
            value=actions,
        ),
        _optional_field(
            "extra",
            label="Extra actions",
            placeholder="How many, by Celerity or Rage",
            value=extra_actions,
        ),
    )


def _optional_field(name: str, *, label: str, placeholder: str, value: str | int) -> Field:
    default = None
    if value:
        default = str(value)[:MAX_NOTE]  # A default may not be longer than its field.
    return Field(
        name, label, placeholder=placeholder, default=default, required=False, longest=MAX_NOTE
    )
