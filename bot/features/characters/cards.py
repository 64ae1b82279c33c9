"""Build the cards and forms of sheets, and the list of who is at the table."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import MAX_CHECKBOXES, Card, Checkbox, Field, Form
from bot.cards.words import join_lines
from bot.features.characters.moves.changes import RaiseOrBoost
from bot.features.characters.moves.lifecycle import PostSheet, ShowSheet
from bot.features.characters.moves.report import EditSheet, KeepRatings, facts_of, label_of
from bot.features.characters.moves.sheet_edits import RenameOrNew, trait_id_of
from bot.features.characters.reader.sheets import BlankSheet
from bot.features.characters.reader.values import Doubtful
from bot.features.characters.trackers import OfferedRatings
from bot.features.characters.vocabulary import ANY_GAME, repeats_sheet_name
from bot.features.tracks.trackers import TrackSet, track_set_of
from bot.table.character import MAX_RATING, Character, MaybeMember, npcs_in
from bot.table.games import Games, Vocabulary, trait_key
from bot.table.seen import Seen
from bot.table.text import MAX_FORM_TEXT, bold, escape, fold, join_words, shorten, signed
from bot.table.tracker import Tracker
from bot.table.values import Person

# Calling a `Button` draws it, and its handler gets the arguments back. One whose id ends in `.form`
# is never drawn: it names the submission of a form.
IS_A_MEMBER = Button("npc.member", "It's a member")
HAND_OVER_FORM = Button("npc.member.form")
SHOW_SHEET = Button("sheet.show", "Show sheet")
POST_SHEET = Button("sheet.post", "Post")
EDIT_SHEET = Button("sheet.edit", "Edit")
BLANK_SHEET = Button("sheet.blank", "Blank sheet")
SHEET_FORM = Button("sheet.form")
CHANGE_RATING = Button("sheet.rate")
BOOST = Button("sheet.boost")
KEEP = Button("sheet.keep", "Keep…")
KEEP_FORM = Button("sheet.keep.form")
RENAME = Button("sheet.rename")
NEW_CHARACTER = Button("sheet.another", "New character")

OTHER_HEADING = "Other"
LONGEST_NAME_ON_BUTTON = 20


def sheet_card(sheet: Character, view: Seen) -> Card:
    """Show a sheet in three paragraphs: details, traits, and all else that the character holds."""
    if not view.shows_sheet_of(sheet.holder):  # As in the public reply to `/character new`.
        return Card(plain_text="Fill in the sheet with `/character set`.")
    tracks = track_set_of(view, sheet.holder)
    traits = _traits_paragraph(sheet, view.games)
    if not traits and not tracks.tracks:
        traits = "No traits yet. Add some with `/character set`."
    paragraphs = [_details_paragraph(sheet), traits, _trackers_paragraph(sheet, tracks, view)]
    body = "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
    return Card(body=body, plain_text=_notes_from_games(sheet, view))


def _details_paragraph(sheet: Character) -> str:
    rows = []
    for label, text in sheet.details.items():
        is_redundant = repeats_sheet_name(sheet, label, text)  # Such as `Name: Vera`.
        if not is_redundant:
            rows.append(f"{bold(label)}: {escape(text)}")
    return join_lines(*rows)


def _traits_paragraph(sheet: Character, games: Games) -> str:
    """Write a row of traits for each heading. If Other is the only heading, leave that word out."""
    names_by_heading = _traits_by_heading(sheet, games)
    needs_headings = list(names_by_heading) != [OTHER_HEADING]
    rows = []
    for heading, names in names_by_heading.items():
        row = " · ".join(_trait_text(sheet, name) for name in names)
        if needs_headings:
            row = f"__{escape(heading)}__ {row}"
        rows.append(row)
    return join_lines(*rows)


def _trait_text(sheet: Character, name: str) -> str:
    text = f"{escape(name)} {sheet.traits[name]}"
    if name in sheet.specialties:
        text += f" ({escape(sheet.specialties[name])})"
    return text


def _traits_by_heading(sheet: Character, games: Games) -> dict[str, list[str]]:
    """Group the sheet's traits under the headings of the game that knows most of them.

    Any other trait goes under the heading that it was pasted with, or else under Other.
    """
    unplaced = {trait_key(name): name for name in sheet.traits}
    game = _game_that_knows_most(games, trait_keys=unplaced.keys())
    groups: dict[str, list[str]] = {}
    for heading, usual_names in game.groups.items():
        groups[heading] = []
        for key in map(trait_key, usual_names):
            if key in unplaced:
                groups[heading].append(unplaced.pop(key))

    with_heading = [name for name in unplaced.values() if name in sheet.headings]
    without_heading = [name for name in unplaced.values() if name not in sheet.headings]
    for name in with_heading + without_heading:  # In this order, so that Other comes last.
        heading = sheet.headings.get(name, OTHER_HEADING)
        groups.setdefault(heading, []).append(name)
    return {heading: names for heading, names in groups.items() if names}


def _game_that_knows_most(games: Games, trait_keys: Collection[str]) -> Vocabulary:
    def count_known_traits(game: Vocabulary) -> int:
        number = 0
        for names in game.groups.values():
            number += sum(1 for name in names if trait_key(name) in trait_keys)
        return number

    return max(games.vocabularies, key=count_known_traits, default=ANY_GAME)


def _trackers_paragraph(sheet: Character, tracks: TrackSet, view: Seen) -> str:
    """Write the character's tracks, and then a row for each other tracker that they hold."""
    rows = [tracks.figures]  # The points of all the tracks, such as `Blood 9/10`.
    for tracker in view.held_by(Tracker, sheet.holder):
        if tracker.id in (sheet.id, tracks.id):
            continue
        summary = tracker.summary(view)
        if summary:
            rows.append(f"- {summary}")
    return join_lines(*rows)


def _notes_from_games(sheet: Character, view: Seen) -> str:
    """Write each game's notes on how its rules will treat the character, as for a vampire."""
    facts = facts_of(view, sheet)
    notes = []
    for game in view.games.vocabularies:
        if game.sheet_notes:
            notes += game.sheet_notes(facts)
    return join_lines(*notes)


def sheet_form(who: Person, text: str, fingerprint: str, *, is_whole: bool) -> Form:
    """Make the form that edits a sheet.

    `fingerprint` is a hash of the sheet as it stands, and `is_whole` says whether all of the sheet
    fits in `text`.
    """
    description = ""
    if not is_whole:
        description = "This is its first part; the rest stays as it is"
    field = Field(
        "sheet",
        "Paste or edit the sheet",
        description=description,
        placeholder="Strength 3, Brawl 2 (Throws), Willpower 6/6",
        default=text or None,
        longest=MAX_FORM_TEXT,
        is_multiline=True,
    )
    name = who.name or "a player"
    return Form(f"Sheet of {name}", SHEET_FORM.id(who.key, fingerprint), (field,))


# A move adds an *offer* to its reply to ask for buttons. Each `offer_` function draws one kind.


def offer_sheet(offer: ShowSheet) -> ButtonRow:
    return (SHOW_SHEET(offer.sheet_id),)


def offer_post(offer: PostSheet) -> ButtonRow:
    return (POST_SHEET(offer.sheet_id, offer.fingerprint),)


def offer_edit(offer: EditSheet) -> ButtonRow:
    return (EDIT_SHEET(offer.sheet_id),)


def offer_raise_or_boost(offer: RaiseOrBoost) -> ButtonRow:
    """Offer the two meanings of `Strength +2`: a new rating for good, or a boost for a while."""
    trait_id = trait_id_of(offer.name)  # A hash, as a button's id has no room for the name.
    name = shorten(offer.name, LONGEST_NAME_ON_BUTTON)
    new_rating = max(-MAX_RATING, min(MAX_RATING, offer.rating + offer.by))
    verb = "Raise" if offer.by > 0 else "Lower"
    return (
        CHANGE_RATING(offer.sheet_id, trait_id, new_rating, label=f"{verb} {name} to {new_rating}"),
        BOOST(offer.sheet_id, trait_id, offer.by, label=f"Boost {name} {signed(offer.by)}"),
    )


def offer_blank(offer: BlankSheet) -> ButtonRow:
    return (BLANK_SHEET(),)


def offer_keep(offer: KeepRatings) -> ButtonRow:
    return (KEEP(offer.question_id),)


def keep_form(question: OfferedRatings) -> Form:
    """Make a form with a checkbox for each rating that the sheet reader was unsure of."""
    boxes = [_checkbox(index, rating) for index, rating in enumerate(question.ratings)]
    fields: list[Field] = []
    for start in range(0, len(boxes), MAX_CHECKBOXES):  # A field holds at most `MAX_CHECKBOXES`.
        label = "Tick those that the character has" if start == 0 else "And these"
        checkboxes = tuple(boxes[start : start + MAX_CHECKBOXES])
        field_id = f"keep{len(fields)}"  # keep0, keep1 and so on
        fields.append(Field(field_id, label, required=False, checkboxes=checkboxes))
    return Form("Ratings to keep", KEEP_FORM.id(question.id), tuple(fields))


def _checkbox(index: int, rating: Doubtful) -> Checkbox:
    label = label_of(rating)
    description = ""
    if rating.typed != label:
        description = f"From: {rating.typed}"
    return Checkbox(value=str(index), label=label, description=description)


def offer_rename_or_new(offer: RenameOrNew) -> ButtonRow:
    old_name = shorten(offer.old_name, LONGEST_NAME_ON_BUTTON)
    return (
        RENAME(offer.question_id, label=f"Rename {old_name}"),
        NEW_CHARACTER(offer.question_id),
    )


def character_list(view: Seen, members: Sequence[Person]) -> Card:
    """List each character with their player, and then the NPCs."""
    # A name is used where it is known, since Discord may show a mention as a bare id.
    player_names = {person.member: str(person) for person in members}
    rows = []
    for sheet in view.all(Character):
        member = sheet.holder.member
        if member:  # An NPC has none.
            player = player_names.get(member, f"<@{member}>")
            rows.append(f"- {sheet.summary(view)} · {player}")
    if not rows:
        rows.append(f"Everyone plays as themselves. {Character.how_to_start}")

    buttons: tuple[ButtonRow, ...] = ()
    npcs = list(npcs_in(view).values())
    if npcs:
        rows.append(f"\nNPCs: {join_words(npcs)}")
        preselected_npc = npcs[0]  # The button's form lists them all.
        hand_over_row = (IS_A_MEMBER(preselected_npc.key),)
        buttons = (hand_over_row,)
    return Card(title="Characters", body=join_lines(*rows), rows=buttons, private=True)


def offer_hand_over(offer: MaybeMember) -> ButtonRow:
    """Offer to give all that an NPC holds to a member, whose name was mistaken for an NPC's."""
    return (IS_A_MEMBER(offer.npc.key),)


def hand_over_form(npcs: Mapping[str, Person], likely_key: str, members: Iterable[Person]) -> Form:
    """Ask which NPC is really a member, as when a player's name was taken for an NPC's.

    The NPC with `likely_key` is preselected, and so is any member of the same name.
    """
    suggested_npc = npcs.get(likely_key)
    if suggested_npc is None:
        suggested_npc = next(iter(npcs.values()))
    other_npcs = [npc for npc in npcs.values() if npc != suggested_npc]

    namesake_id = None
    for person in members:
        if fold(person.name) == fold(suggested_npc.name):
            namesake_id = str(person.member)
            break

    fields = (
        Field.of_people("npc", "All that this NPC holds", [suggested_npc, *other_npcs]),
        Field("member", "Goes to", default=namesake_id, picks_member=True),
    )
    return Form("Hand an NPC over to a member", HAND_OVER_FORM.id(), fields)
