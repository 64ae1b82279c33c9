"""Build the cards for one clock, for many, and for the drafts of a list and of a faction turn.

A veiled clock reaches a player's card masked, that is, without its figures (such as 3/8). A clock's
sealed text is for the GMs alone until the clock fills, or until a GM then presses Post.

Two *rival* clocks race: the first to fill wins, and both stop. A faction turn ticks many clocks at
once, and has a `TiedRace` if both rivals would fill. A draft's *fingerprint* is a hash of what
Publish would do. The button carries it, so that a press on an outdated card is noticed.
"""

from dataclasses import replace
from itertools import groupby

from bot.cards.buttons import Button, ButtonRow, page_buttons
from bot.cards.limits import clip, utf16_length
from bot.cards.parts import Card, Field, Form, Picture
from bot.cards.words import join_lines
from bot.features.clocks import dials
from bot.features.clocks.moves.clock_ticks import after_tick
from bot.features.clocks.moves.faction_turn import TiedRace, tied_races
from bot.features.clocks.moves.list_text import write_clocks
from bot.features.clocks.moves.lookup import clocks_by_typed_name, clocks_in_group
from bot.features.clocks.trackers import (
    FULL_LABEL,
    MAX_SEALED,
    SEALED_LABEL,
    Clock,
    ListDraft,
    Step,
    TurnDraft,
)
from bot.table.faces import d6_pool_tag
from bot.table.seen import Seen
from bot.table.text import (
    MAX_FORM_TEXT,
    bar,
    bold,
    escape,
    fold,
    join_with_dots,
    quote,
    shorten,
    signed,
)
from bot.table.values import short_hash

CLOCKS_PER_PAGE = 9
TICK_AMOUNTS = (-1, 1, 2)
GROUP_ID_LENGTH = 8
MAX_ALT_TEXT = 1000
MAX_NAME_ON_BUTTON = 16

# The id of a faction turn's Change form says whether the form listed every clock of the draft.
ALL_CLOCKS = "all"
SOME_CLOCKS = "some"

TICK = Button("clock.tick")
PAGE = Button("clock.list")
POST = Button("clock.post", "Post", "primary")
PUBLISH_TURN = Button("clock.turn.publish", "Publish", "primary")
CHANGE_TURN = Button("clock.turn.change", "Change")
CHANGE_TURN_FORM = Button("clock.turn.change.form")
WINS_TIE = Button("clock.turn.wins", style="primary")
CANCEL_TURN = Button("clock.turn.cancel", "Cancel")
PUBLISH_LIST = Button("clock.add.publish", "Publish", "primary")
CHANGE_LIST = Button("clock.add.change", "Change")
CHANGE_LIST_FORM = Button("clock.add.change.form")


# One clock


def clock_card(clock: Clock, view: Seen) -> Card:
    if clock.is_masked:
        headline = f"{clock} is veiled"
        progress = "Only GMs see how it stands."
    else:
        headline = f"{clock} **{clock.figures}**"
        progress = bar(clock.filled, clock.segments)

    post_reminder = ""
    post_row: ButtonRow = ()
    if clock.awaits_post:
        post_reminder = "Players have not been told what follows. **Post** tells them."
        post_row = (POST(clock.id),)

    tick_row: ButtonRow = ()
    if not clock.has_race_ended:
        tick_row = tuple(TICK(clock.id, amount, label=signed(amount)) for amount in TICK_AMOUNTS)

    # The card shows the sealed text and the figures themselves, so it needs no labels for them.
    needless_labels = (SEALED_LABEL, FULL_LABEL)
    labels = [label for label in clock.status_labels(view) if label not in needless_labels]
    picture = Picture(
        draw=dials.dial,
        args=(clock.segments, clock.filled, clock.colour),
        alt=_alt_text(clock),
        small=True,
    )
    return Card(
        headline=headline,
        plain_text=post_reminder,
        body=join_lines(join_with_dots(progress, *labels), _sealed_line(clock)),
        body_names_first_wait=True,  # No "Waiting for a GM" is added: the reminder says that.
        rows=(post_row, tick_row),
        colour=clock.colour,
        picture=picture,
    )


def _alt_text(clock: Clock) -> str:
    if clock.is_masked:
        return f"{clock.name}: a veiled clock"
    return f"{clock.name}: {clock.filled} of {clock.segments} segments filled"


def _sealed_line(clock: Clock) -> str:
    if not clock.sealed_text:
        return ""
    text = quote(clock.sealed_text, MAX_SEALED)
    if clock.awaits_post:
        return f"To post: {text}"
    return f"When it fills: {text}"


# The list of clocks


def id_of_group(group: str) -> str:
    """Return a short id for a group, since the page buttons have no room for its name."""
    return short_hash(fold(group), GROUP_ID_LENGTH)


def clock_list(view: Seen, page: int, group_id: str | None = None) -> Card:
    """Build one page, counted from 0, of the list of all clocks or of one group's."""
    clocks = clocks_in_group(view, group=None)  # All of them, by group, the ungrouped first.
    if group_id is not None:
        clocks = [clock for clock in clocks if id_of_group(clock.group) == group_id]
    if not clocks:
        return Card(headline=f"No clocks are running. {Clock.how_to_start}")

    last_page = (len(clocks) - 1) // CLOCKS_PER_PAGE
    page = min(page, last_page)
    start = page * CLOCKS_PER_PAGE
    on_page = clocks[start : start + CLOCKS_PER_PAGE]

    has_next_page = page < last_page
    if group_id is None:
        buttons = page_buttons(PAGE, page, has_next_page)
    else:
        buttons = page_buttons(PAGE, page, has_next_page, group_id)  # The buttons carry the id.

    footer = ""
    if last_page > 0:
        footer = f"Page {page + 1} of {last_page + 1}"

    return Card(
        headline=f"**Clocks**: {len(clocks)}",
        body=_numbered_summaries(on_page, view, first_number=start + 1),
        rows=(buttons,),
        footer=footer,
        picture=_grid_picture(on_page, first_number=start + 1),
    )


def _numbered_summaries(clocks: list[Clock], view: Seen, *, first_number: int) -> str:
    lines = []
    current_group = ""
    for number, clock in enumerate(clocks, first_number):
        if clock.group and clock.group != current_group:
            lines.append(_group_heading(clock.group))
        current_group = clock.group
        # The backslash keeps Discord from making this a Markdown list.
        lines.append(f"{number}\\. {clock.summary(view)}")
    return join_lines(*lines)


def _group_heading(group: str) -> str:
    return f"__{escape(group or 'In no group')}__"


def _grid_picture(clocks: list[Clock], *, first_number: int) -> Picture:
    """Describe one picture that has a numbered dial for each clock."""
    numbered_dials = []
    for number, clock in enumerate(clocks, first_number):
        dial = dials.Dial(
            number=number,
            name=clock.name,
            figures=clock.figures,
            segments=clock.segments,
            filled=clock.filled,
            colour=clock.colour,
            group=clock.group,
        )
        numbered_dials.append(dial)
    alt_text = "; ".join(_alt_text(clock) for clock in clocks)
    alt_text = clip(alt_text, MAX_ALT_TEXT)
    return Picture(draw=dials.dial_grid, args=tuple(numbered_dials), alt=alt_text)


# The draft of `/clock add`


def list_draft_card(draft: ListDraft, view: Seen) -> Card:
    lines: list[str] = []
    for group, clocks in groupby(draft.clocks, key=lambda clock: clock.group):
        if group or lines:  # With no heading, these would seem to belong to the group above.
            lines.append(_group_heading(group))
        for clock in clocks:
            lines.append(f"{bold(clock.name)} {clock.filled}/{clock.segments} · {clock.visibility}")
    footer = ""
    if draft.everywhere:
        footer = "In every scene"
    buttons = (PUBLISH_LIST(draft.id, draft.fingerprint), CHANGE_LIST(draft.id))
    return Card(
        headline=draft.headline,
        body=join_lines(*lines),
        footer=footer,
        rows=(buttons,),
        colour="grey",
    )


def list_form(draft: ListDraft) -> Form:
    """Build the Change form. A list too long for one field goes on in the next."""
    list_lines = write_clocks(draft.clocks, default_visibility=draft.usual_visibility)
    first_text, *later_texts = _split_into_fields(list_lines)
    first_field = Field(
        name="clocks",
        label="Clocks, one to a line",
        description="Put hidden or veiled after the figures",
        placeholder="Mole 1/6 hidden",
        default=first_text,
        longest=MAX_FORM_TEXT,
        is_multiline=True,
    )
    fields = [first_field]
    for number, text in enumerate(later_texts, start=2):
        field = replace(
            first_field, name=f"clocks{number}", label="Continued", default=text, required=False
        )
        fields.append(field)
    return Form("Change the clocks", CHANGE_LIST_FORM.id(draft.id), tuple(fields))


def _split_into_fields(list_lines: list[str]) -> list[str]:
    """Join whole lines into texts that each fit one field of a form."""
    texts = [""]
    for line in list_lines:
        extended = join_lines(texts[-1], line)
        if utf16_length(extended) <= MAX_FORM_TEXT:
            texts[-1] = extended
        else:
            texts.append(line)
    return texts


# The draft of a faction turn


def turn_draft_card(draft: TurnDraft, view: Seen) -> Card:
    ties = tied_races(view, draft)
    lines = []
    current_group = ""
    for clock, step in draft.clocks_and_steps(view):
        if clock.group != current_group:
            lines.append(_group_heading(clock.group))
        current_group = clock.group
        lines.append(_step_line(clock, step, view, ties))

    winner_row: ButtonRow = ()
    if ties:
        winner_row = _winner_buttons(draft, ties[0])  # A GM settles one tie at a time.
    draft_row = (
        PUBLISH_TURN(draft.id, draft.fingerprint(view)),
        CHANGE_TURN(draft.id),
        CANCEL_TURN(draft.id),
    )
    return Card(
        body=join_lines(*lines),
        rows=(winner_row, draft_row),
        colour="grey",
        body_names_first_wait=True,  # No "Waiting for a GM" is added.
    )


def _winner_buttons(draft: TurnDraft, tie: TiedRace) -> ButtonRow:
    buttons = []
    for clock in tie:
        name = shorten(clock.name, MAX_NAME_ON_BUTTON)
        buttons.append(WINS_TIE(draft.id, clock.id, label=f"{name} wins"))
    return tuple(buttons)


def _step_line(clock: Clock, step: Step, view: Seen, ties: list[TiedRace]) -> str:
    """Say what Publish would do to one clock, as in "Alarm 3/4 → 4/4 · +1 · fills"."""
    after = after_tick(clock, step.by)
    amount = signed(step.by)
    if step.faces:
        # A fortune roll of no dice is two dice, of which the lower counts.
        dice = d6_pool_tag(step.faces, lower=clock.dice == 0)
        amount += f" {dice}"
    pieces = [f"{clock} {clock.figures} → {after.figures}", amount]

    becomes_full = after.is_full and not clock.is_full
    completes_lap = after.laps > clock.laps  # A clock that repeats starts again when it fills.
    if becomes_full or completes_lap:
        pieces.append("fills")
        pieces += _effects_of_filling(clock, view, ties)
    if clock.is_secret:
        pieces.append(clock.visibility)
    return join_with_dots(*pieces)


def _effects_of_filling(clock: Clock, view: Seen, ties: list[TiedRace]) -> list[str]:
    """List a phrase for each thing that would happen if the clock filled."""
    effects = []
    rival = view.get(Clock, clock.rival_id)
    if any(clock in tie for tie in ties):
        effects.append(f"ties with {rival}")
    elif rival:
        effects.append(f"beats {rival}")
    next_clock = clock.next_to_open(view)
    if next_clock:
        effects.append(f"opens {next_clock}")
    if clock.sealed_text and not clock.is_secret:  # A secret clock's text waits for Post.
        effects.append("posts its sealed text")
    return effects


def turn_form(draft: TurnDraft, view: Seen) -> Form:
    """Build the Change form. It starts empty if the draft is too long for its field."""
    names_by_id = {clock.id: name for name, clock in clocks_by_typed_name(view).items()}
    lines = []
    for clock, step in draft.clocks_and_steps(view):
        lines.append(f"{names_by_id[clock.id]} {step.by:+}")
    text = join_lines(*lines)

    if utf16_length(text) <= MAX_FORM_TEXT:
        label = "How far each clock moves"
        default = text
        form_id = CHANGE_TURN_FORM.id(draft.id, ALL_CLOCKS)
    else:
        label = "The clocks to change, one to a line"
        default = None
        form_id = CHANGE_TURN_FORM.id(draft.id, SOME_CLOCKS)
    field = Field(
        name="moves",
        label=label,
        placeholder="Porters strike +2",
        default=default,
        longest=MAX_FORM_TEXT,
        is_multiline=True,
    )
    return Form("Change the faction turn", form_id, (field,))
