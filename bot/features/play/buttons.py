"""Open the panel of `/play`, and handle its buttons and its forms.

A shortcut is a button that asks for a command's options in a form, and then runs the command. Its
`place` is "panel" (on the panel itself), "start" (behind Start) or "roll" (one game's Roll). A
`BoundShortcut` is a shortcut together with its command.
"""

from dataclasses import replace

from bot.cards.buttons import ButtonRow
from bot.cards.more_button import wrap_into_rows
from bot.cards.parts import Card, Form
from bot.cards.play_button import PLAY
from bot.cards.words import join_lines
from bot.features.board.pending import pending_for_reader
from bot.features.characters.buttons import GAME_OF_THE_TABLE, reply_with_form
from bot.features.characters.moves import lifecycle
from bot.features.play import cards, forms
from bot.features.play.forms import Answers
from bot.interactions.answers import reply_of_command
from bot.interactions.bot import Bot, Interaction
from bot.interactions.delivery import Reply
from bot.interactions.presses import CARD_IS_OUT_OF_DATE, Handler, Press, shows_picked_card
from bot.interactions.shortcuts import BoundShortcut
from bot.interactions.slash import reply_to_read_only_move
from bot.store.request import Request
from bot.table.character import Character, character_in_play
from bot.table.refusal import BecomeGm, Refusal
from bot.table.rights import ANYONE
from bot.table.table import Table
from bot.table.waits import overdue_tracker_ids
from rules import RuleError

# The panel


async def reply_with_panel(interaction: Interaction, request: Request) -> Reply:
    bot = interaction.client
    table = await bot.store.read_table(request)
    # `lay_out` calls `_panel` in a thread, since that goes through all the table's trackers.
    card = await bot.slow_jobs.lay_out(interaction.user.id, _panel, bot, table)
    return Reply([card])


def _panel(bot: Bot, table: Table) -> Card:
    view = table.seen
    pending = pending_for_reader(view, table.state.id, overdue_tracker_ids(table))
    roll_button = cards.ROLL()
    if pending.here:  # Something waits for the actor, so Roll is grey to let that stand out.
        roll_button = cards.ROLL(style="secondary")
    first_row: ButtonRow = (roll_button, cards.START(), cards.SHEET())
    if _roll_shortcut(bot, table):  # If no game has been played here, Roll itself asks which.
        first_row += (cards.OTHER_GAME(),)
    rows = [first_row, *_shortcut_rows(bot, table, place="panel")]
    if table.never_had_gm:
        # Use the same button that a refusal offers at a table with no GM.
        build_become_gm_row = bot.replies.offers[BecomeGm]
        rows.append(build_become_gm_row(BecomeGm()))
    return cards.panel(view, pending, character_in_play(table, table.me), rows)


def _shortcut_rows(bot: Bot, table: Table, place: str) -> tuple[ButtonRow, ...]:
    """Lay out the buttons of one place's shortcuts.

    Those for GMs come last, in alphabetical order, and are hidden from players.
    """
    for_all = []
    for_gms = []
    for bound in bot.shortcuts.values():
        shortcut = bound.shortcut
        if shortcut.place != place:
            continue
        button = cards.SHORTCUT(shortcut.command, label=shortcut.label)
        if not shortcut.is_for_gms:
            for_all.append(button)
        elif table.is_gm or table.never_had_gm:  # Using one can make the actor the first GM.
            for_gms.append(button)
    for_gms.sort(key=lambda button: button.label)
    return wrap_into_rows(for_all + for_gms)


def _roll_shortcut(bot: Bot, table: Table) -> BoundShortcut | None:
    """Return the Roll shortcut of the game last played here, if there is one."""
    for bound in bot.shortcuts.values():
        if bound.shortcut.place == "roll" and bound.shortcut.game == table.last_game_played:
            return bound
    return None


async def _open_panel(request: Request, press: Press) -> Reply:
    return await reply_with_panel(press.interaction, request)


async def _go_back(request: Request, press: Press) -> Reply:
    reply = await reply_with_panel(press.interaction, request)
    return replace(reply, in_place=True)


async def _ask_what_to_start(request: Request, press: Press) -> Reply:
    table = await press.bot.store.read_table(request)
    rows = _shortcut_rows(press.bot, table, place="start")
    return Reply([cards.choice_card("start what?", rows)], in_place=True)


async def _ask_which_game(request: Request, press: Press) -> Reply:
    table = await press.bot.store.read_table(request)
    rows = _shortcut_rows(press.bot, table, place="roll")
    return Reply([cards.choice_card("roll for which game?", rows)], in_place=True)


async def _roll(request: Request, press: Press) -> Reply:
    table = await press.bot.store.read_table(request)
    bound = _roll_shortcut(press.bot, table)
    if bound is None:
        return await _ask_which_game(request, press)
    return await _open_form_or_run(request, press, bound, table)


async def _open_sheet(request: Request, press: Press) -> Reply:
    """Show the actor's sheet or, if they have none, open the form with a blank one."""
    bot = press.bot
    table = await bot.store.read_table(request)
    if table.held_by(Character, character_in_play(table, table.me)):
        return reply_to_read_only_move(bot, table, _show_own_sheet)
    last_game_roll = _roll_shortcut(bot, table)
    # The blank sheet is that of the game last played here. With none, `reply_with_form` picks.
    game = last_game_roll.blank_sheet_game if last_game_roll else GAME_OF_THE_TABLE
    return await reply_with_form(bot, request, character=None, game=game)


def _show_own_sheet(table: Table) -> None:
    lifecycle.show(table, name=None)


# Shortcuts and their forms


def _shortcut_of(press: Press) -> BoundShortcut:
    command_name = press.args[0]
    bound = press.bot.shortcuts.get(command_name)
    if bound is None:
        raise Refusal(CARD_IS_OUT_OF_DATE)
    return bound


async def _use_shortcut(request: Request, press: Press) -> Reply:
    table = await press.bot.store.read_table(request)
    return await _open_form_or_run(request, press, _shortcut_of(press), table)


async def _open_form_or_run(
    request: Request, press: Press, bound: BoundShortcut, table: Table
) -> Reply:
    # A form that asks for a game, as Call does, starts on the one that was last played here.
    form = _form(press.bot, bound, table, answers={forms.GAME_OPTION: table.last_game_played})
    if form.fields:
        return Reply([], form=form)
    return await _run_command(request, press, bound, answers={})


def _form(bot: Bot, bound: BoundShortcut, table: Table, answers: Answers) -> Form:
    """Build a shortcut's form, with `answers` filled in already."""
    form = forms.form_of(bound, table.seen, answers)
    labels_by_game = {each.shortcut.game: each.shortcut.label for each in bot.shortcuts.values()}
    return forms.with_games_named(form, labels_by_game)


async def _run_command(
    request: Request, press: Press, bound: BoundShortcut, answers: Answers
) -> Reply:
    options = forms.options_from(bound, answers, request.actor)
    # These two fields tie a move to the pressed card. Clear them, so that the card does not count
    # as out of date and lose its buttons.
    request = replace(request, closed_ids_to_load=(), from_private_card=False)
    return await reply_of_command(press.interaction, request, bound.command, options)


async def _submit(request: Request, press: Press) -> Reply:
    """Run a form's command. A refusal lists the answers, and has a button to reopen the form."""
    bound = _shortcut_of(press)
    answers = forms.answers_in(bound, press.values)
    # A typed command can make the actor a table's first GM, which a stray press must not. A
    # submitted form is just as deliberate, so it counts as typed.
    as_if_typed = replace(request, actor=replace(request.actor, is_typed_command=True))
    reopen = cards.Reopen(bound.shortcut.command)
    try:
        reply = await _run_command(as_if_typed, press, bound, answers)
        if reply.form:  # Discord does not let a form answer a form.
            raise forms.refusal_in_place_of(reply.form, bound)
        return reply
    except Refusal as refusal:
        refusal.message = forms.with_answers_listed(refusal.message, answers)
        refusal.offers += (reopen,)
        raise
    except RuleError as error:
        error_card = press.bot.replies.to_refusal(error)
        reason = error_card.headline  # The error's text, shortened and escaped.
        raise Refusal(forms.with_answers_listed(reason, answers), reopen) from error


async def _reopen(request: Request, press: Press) -> Reply:
    """Open a refused form again, with the answers that the pressed refusal lists."""
    refusal = press.interaction.message
    assert refusal, "a button is on a message"
    # Text that is too long for a message's content is in its embeds.
    overflow = [embed.description or "" for embed in refusal.embeds]
    answers = forms.answers_echoed_in(join_lines(refusal.content, *overflow))
    table = await press.bot.store.read_table(request)
    return Reply([], form=_form(press.bot, _shortcut_of(press), table, answers))


# Anyone may press these. Each acts for whoever presses, and the command itself checks their rights.
HANDLERS = [
    Handler(PLAY, ANYONE, _open_panel),
    Handler(cards.BACK, ANYONE, _go_back),
    shows_picked_card(cards.WAITING, ANYONE),
    Handler(cards.ROLL, ANYONE, _roll),
    Handler(cards.START, ANYONE, _ask_what_to_start),
    Handler(cards.OTHER_GAME, ANYONE, _ask_which_game),
    Handler(cards.SHEET, ANYONE, _open_sheet),
    Handler(cards.SHORTCUT, ANYONE, _use_shortcut),
    # A refusal usually quotes the form's answers. `_submit` lists them itself.
    Handler(cards.SUBMIT, ANYONE, _submit, quotes_refused_form=False),
    Handler(cards.REOPEN, ANYONE, _reopen),
]
