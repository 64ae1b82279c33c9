"""Handle the buttons and forms of sheets.

Reading a long sheet is slow, and so is writing one for its form. Both are done in a thread before
the move, so that they hold up nobody else.

A form's id carries a *fingerprint*, a hash of the sheet as it was when the form opened. When the
form is submitted, the fingerprint is used to look up the text that the form showed. Only the
differences between that text and the submitted one are applied to the sheet.
"""

from functools import partial

from cachetools import TTLCache

from bot.cards.limits import clip, utf16_length
from bot.cards.parts import Form
from bot.features.characters import cards
from bot.features.characters.form_text import sheet_lines
from bot.features.characters.moves import sheet_edits
from bot.features.characters.moves.blanks import blank_lines
from bot.features.characters.moves.changes import stored_contents
from bot.features.characters.moves.handover import hand_to_member, require_npcs
from bot.features.characters.moves.lifecycle import fingerprint_of, show_in_private
from bot.features.characters.reader.sheets import read_sheet
from bot.interactions.bot import Bot
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press, makes_move, opens_form, reads_table
from bot.interactions.slash import reply_to_read_only_move
from bot.interactions.work import run_move
from bot.store.request import Request
from bot.table.character import Character, character_in_play
from bot.table.games import Games, trait_key
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE, HOLDER, GmOnly, acting_as
from bot.table.table import Id, Table
from bot.table.text import MAX_FORM_TEXT
from bot.table.values import Audience, Person, fingerprint

MAY_HAND_OVER = GmOnly("say that an NPC is a member")
GAME_OF_THE_TABLE = ""
"""As a `game`, it asks for the blank sheet of whichever game the table plays."""
ROOM_TO_TYPE = 500  # characters left free in a form that cannot hold the whole sheet
FORM_LIFETIME = 3600  # seconds
open_form_texts: TTLCache[str, str] = TTLCache(maxsize=500, ttl=FORM_LIFETIME)
"""The text that each open form showed, by its fingerprint. Discord sends back only the new text."""


# Opening a sheet's form


async def reply_with_form(
    bot: Bot, request: Request, *, character: str | None, game: str | None
) -> Reply:
    """Open the form for the sheet of `character`, or for the actor's own.

    Unless `game` is None, the form also has the lines of that game's blank sheet to fill in.
    """
    async with bot.slow_jobs.long_job(request):
        table = await bot.store.read_table(request)
        form = await bot.slow_jobs.compute(_build_form, table, character, game)
    return Reply([], form=form)


async def _open_blank_form(request: Request, press: Press) -> Reply:
    return await reply_with_form(press.bot, request, character=None, game=GAME_OF_THE_TABLE)


async def _open_edit_form(request: Request, press: Press) -> Reply:
    bot = press.bot
    async with bot.slow_jobs.long_job(request):
        table = await bot.store.read_table(request)
        sheet = table.find(Character, press.id)
        character = Id(sheet.holder.key)  # An `Id` is looked up as a key, and not as a name.
        form = await bot.slow_jobs.compute(_build_form, table, character)
    return Reply([], form=form)


def _build_form(table: Table, character: str | None, game: str | None = None) -> Form:
    """Build the form that edits a sheet, and remember the text that it shows."""
    who = acting_as(table, character)
    # A member's first character has the member's own key. It needs no sheet yet: saving makes one.
    is_first_character_of_actor = who.key == table.me.key
    if not is_first_character_of_actor and not table.held_by(Character, who):
        command = "`/character new`" if who.member else "`/npc add`"
        raise Refusal(f"{who} has no sheet to edit. {command} makes one.")
    sheet_text, is_whole = _form_text(table, who)
    form_fingerprint = _form_fingerprint(table, who)
    open_form_texts[form_fingerprint] = sheet_text  # Lines to fill in hold nothing to compare.

    text = _with_blank_lines(table, who, sheet_text, game) if is_whole else sheet_text
    return cards.sheet_form(who, text, form_fingerprint, is_whole=is_whole)


def _with_blank_lines(table: Table, who: Person, sheet_text: str, game: str | None) -> str:
    """Add lines to fill in, such as `Brawl:`, if the sheet is empty or a `game` is given.

    None are added unless all of them fit in the form.
    """
    contents = stored_contents(table.seen, who)
    if game is None and not contents.is_empty:
        return sheet_text
    filled_keys = {trait_key(name) for name in [*contents.rated_names, *contents.details]}
    blanks = blank_lines(table, game, filled_keys)
    with_blanks = "\n".join([sheet_text, *blanks]).strip("\n")
    if utf16_length(with_blanks) > MAX_FORM_TEXT:
        return sheet_text
    return with_blanks


def _form_fingerprint(table: Table, who: Person) -> str:
    """Hash the character's sheet and tracks, as far as the actor may see them."""
    sheet = stored_contents(table.seen, who)
    return fingerprint(sheet.traits, sheet.specialties, sheet.headings, sheet.tracks, sheet.details)


def _form_text(table: Table, who: Person) -> tuple[str, bool]:
    """Return as much of a sheet as its form can show, and whether that is all of it."""
    contents = stored_contents(table.seen, who)
    text = "\n".join(sheet_lines(contents, table.games))
    if utf16_length(text) <= MAX_FORM_TEXT:
        return text, True
    clipped = clip(text, MAX_FORM_TEXT - ROOM_TO_TYPE)
    whole_lines, _, _cut_line = clipped.rpartition("\n")
    return whole_lines, False


# Saving a sheet's form


async def _submit(request: Request, press: Press) -> Reply:
    """Read a submitted form, both as it opened and as it came back, and save the differences."""
    bot = press.bot
    holder_key = press.id
    async with bot.slow_jobs.long_job(request):
        table = await bot.store.read_table(request)
        shown_text = open_form_texts.get(press.fingerprint)
        if shown_text is None:
            shown_text = await _rebuild_shown_text(table, press)
        typed_text = press.values.get("sheet", "")
        # If the shown text is still unknown, the form counts as having opened empty.
        form = await bot.slow_jobs.compute(_read_form, shown_text or "", typed_text, table.games)

    def move(table: Table) -> None:
        sheet_edits.submit_form(table, holder_key, form)
        if shown_text is None:
            table.to_actor.words("The sheet changed while the form was open, so I removed nothing.")

    return await run_move(bot, request, move)


async def _rebuild_shown_text(table: Table, press: Press) -> str | None:
    """Write a form's first text again, when it has expired or was lost in a restart.

    Return None if the sheet has changed since the form opened.
    """
    holder_key = press.id
    # The actor's own character is passed in, since the table may not have stored it yet.
    own_character = character_in_play(table, table.me)
    who = acting_as(table, holder_key, among=[own_character])
    if press.fingerprint != _form_fingerprint(table, who):
        return None
    shown_text, _is_whole = await press.bot.slow_jobs.compute(_form_text, table, who)
    return shown_text


def _read_form(shown_text: str, typed_text: str, games: Games) -> sheet_edits.SubmittedForm:
    return sheet_edits.SubmittedForm(
        shown_text=shown_text,
        typed_text=typed_text,
        shown=read_sheet(shown_text, games),
        typed=read_sheet(typed_text, games),
    )


async def _answer_about_name(request: Request, press: Press, *, is_new: bool) -> Reply:
    """Save a form that came back with another Name, as a new character or as a renamed one."""
    bot = press.bot
    async with bot.slow_jobs.long_job(request):
        table = await bot.store.read_table(request)
        question = sheet_edits.find_name_question(table, press.id)
        form = await bot.slow_jobs.compute(_read_form, question.shown, question.typed, table.games)

    def move(table: Table) -> None:
        sheet_edits.answer_about_name(table, press.id, form, is_new=is_new)

    return await run_move(bot, request, move)


# Ratings that the sheet's reader was unsure of, which the member may choose to keep


def _ask_what_to_keep(table: Table, press: Press) -> Form:
    return cards.keep_form(sheet_edits.find_offered_ratings(table, press.id))


def _keep(table: Table, press: Press) -> None:
    """Keep the ticked ratings. Each field comes back as the indexes of its ticks, such as `0,3`."""
    ticked = set()
    for field_value in press.values.values():
        ticked |= {int(index) for index in field_value.split(",") if index}
    sheet_edits.keep_ratings(table, press.id, ticked)


# The two answers to `Strength +2`: a new rating for good, or a boost for a while.
# The arguments of each button are the sheet's id, the trait's id and a number.


def _change_rating(table: Table, press: Press) -> None:
    trait_id = press.args[1]
    new_rating = int(press.args[2])
    sheet_edits.change_rating(table, press.id, trait_id, rating=new_rating)


def _boost_rating(table: Table, press: Press) -> None:
    trait_id = press.args[1]
    change = int(press.args[2])
    sheet_edits.boost_rating(table, press.id, trait_id, by=change)


# Showing a sheet


def _show(table: Table, press: Press) -> None:
    show_in_private(table, press.id)


async def _post(request: Request, press: Press) -> Reply:
    """Post a sheet in the channel, unless it has changed since the actor previewed it."""
    table = await press.bot.store.read_table(request)
    sheet = table.find(Character, press.id)
    if fingerprint_of(table, sheet) != press.fingerprint:
        return reply_to_read_only_move(press.bot, table, partial(_show_changed, sheet=sheet))
    # The card has what the sheet's own player sees, and so no GM's secrets, whoever posts it.
    owners_view = table.seen_by(Audience(member=sheet.holder.member))
    card = cards.sheet_card(sheet, owners_view)
    card = card.but(headline=f"{table.me} posts the sheet of {sheet}.")
    return Reply([card], supersedes=True)  # The preview loses its Post button.


def _show_changed(table: Table, sheet: Character) -> None:
    table.to_actor.verdict(f"The sheet of {sheet} has changed since, so I have not posted it.")
    show_in_private(table, sheet.id)


# Handing what an NPC holds to a member, when a GM says that the NPC is really that member


def _ask_which_member(table: Table, press: Press) -> Form:
    npc_key = press.args[0]
    return cards.hand_over_form(require_npcs(table), npc_key, table.members)


def _hand_over(table: Table, press: Press) -> None:
    hand_to_member(table, npc_key=press.values["npc"], member=int(press.values["member"]))


# Each has a button, who may press it, and its handler. `HOLDER` is the sheet's player, or a GM.
HANDLERS = [
    Handler(cards.SHEET_FORM, ANYONE, _submit),  # Saving checks that the actor may edit the sheet.
    Handler(cards.EDIT_SHEET, HOLDER, _open_edit_form),
    makes_move(cards.CHANGE_RATING, HOLDER, _change_rating),
    makes_move(cards.BOOST, HOLDER, _boost_rating),
    reads_table(cards.SHOW_SHEET, ANYONE, _show),
    Handler(cards.POST_SHEET, HOLDER, _post),
    Handler(cards.BLANK_SHEET, ANYONE, _open_blank_form),
    opens_form(cards.KEEP, HOLDER, _ask_what_to_keep),
    makes_move(cards.KEEP_FORM, HOLDER, _keep),
    Handler(cards.RENAME, HOLDER, partial(_answer_about_name, is_new=False)),
    Handler(cards.NEW_CHARACTER, HOLDER, partial(_answer_about_name, is_new=True)),
    opens_form(cards.IS_A_MEMBER, MAY_HAND_OVER, _ask_which_member),
    makes_move(cards.HAND_OVER_FORM, MAY_HAND_OVER, _hand_over),
]
