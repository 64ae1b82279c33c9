"""Read boosts as they are typed: `dex +2, str +1`, or a form such as `Crinos`."""

from dataclasses import replace

from bot.features.boosts.trackers import MAX_BOOSTS, Boost
from bot.features.ratings.traits import Ratings, ratings_in, split_dice_and_note
from bot.features.tracks.trackers import track_set_of
from bot.table.character import MAX_RATING
from bot.table.games import by_trait_key, trait_key
from bot.table.refusal import Refusal
from bot.table.text import bold, quote, read_number
from bot.table.typed import read_amount, split_signed, suggest
from bot.table.values import Person
from bot.table.view import View

EXAMPLE = "Type them like `dex +2, str +1`, or a werewolf's form such as `Crinos`."
TOO_MANY = f"A character has at most {MAX_BOOSTS} boosts. `none` ends them all."


def known_forms(view: View) -> list[Boost]:
    """List the shapes that a character can take in any game, such as a werewolf's Crinos."""
    forms = []
    for game in view.games.vocabularies:
        for name, changes in game.forms.items():
            forms.append(Boost(form=name, changes=dict(changes)))
    return forms


def read_boosts(view: View, who: Person, typed: str) -> list[Boost]:
    """Read a list of changes to the character's traits, with at most one form among them."""
    ratings = ratings_in(view, who)
    text, _note = split_dice_and_note(typed)
    items = split_signed(text, known=ratings.traits)  # Such as ["dex +2", "str +1"].
    if not items:
        raise Refusal(f"Say what to boost. {EXAMPLE}")
    if len(items) > MAX_BOOSTS:
        raise Refusal(TOO_MANY)

    boosts = []
    for item in items:
        form = _form_named(view, item)
        if form:
            _require_affected_trait(who, ratings, form)
            boosts.append(form)
        else:
            boosts.append(_read_trait_change(view, who, ratings, item))

    forms = [boost for boost in boosts if boost.form]
    if len(forms) > 1:
        raise Refusal("A character takes one form at a time.")
    return boosts


def _form_named(view: View, typed: str) -> Boost | None:
    """Find a form by its name, which may be typed as `Crinos` or as `Crinos form`."""
    wanted = trait_key(typed).removesuffix("form")  # A key is lower case, and has no spaces.
    for boost in known_forms(view):
        if trait_key(boost.form) == wanted:
            return boost
    return None


def _require_affected_trait(who: Person, ratings: Ratings, form: Boost) -> None:
    """Refuse a form that changes only traits that the character lacks."""
    if not form.changes:  # Homid, a werewolf's human form, changes nothing and is always allowed.
        return
    own_traits = by_trait_key(ratings.traits)
    if not any(trait_key(trait) in own_traits for trait in form.changes):
        raise Refusal(
            f"{bold(form.form)} changes no trait that {who} has. `/character set` adds them."
        )


def _read_trait_change(view: View, who: Person, ratings: Ratings, typed: str) -> Boost:
    """Read one trait with a signed number, such as `dex +2` or `+2 dots of dex`."""
    amount = read_amount(typed, known=ratings.traits, unit="dot")
    if not amount.name or not amount.is_signed:
        form_names = [boost.form for boost in known_forms(view)]
        suggestion = suggest(typed, form_names)
        raise Refusal(f"I cannot tell by how much {quote(typed)} changes.{suggestion} {EXAMPLE}")

    # A boost may name a game's trait that the sheet leaves out, but not a macro (a saved roll).
    boostable = replace(ratings, zero_if_missing=_traits_zero_if_missing(view), macros={})
    advice_if_unknown = "A boost changes a trait."
    trait = boostable.find(amount.name, example=advice_if_unknown)
    is_track = track_set_of(view, who).track_named(trait) is not None
    is_also_a_rating = trait_key(trait) in view.games.rated_tracks  # as Willpower is
    if is_track and not is_also_a_rating:
        raise Refusal(f"{bold(trait)} is a track, which `/track` changes.")

    change = read_number(amount.number, "A boost", low=-MAX_RATING, high=MAX_RATING)
    if change == 0:
        raise Refusal(f"{quote(typed)} changes nothing. `none` ends all boosts.")
    return Boost(changes={trait: change})


def _traits_zero_if_missing(view: View) -> list[str]:
    """List, once each, the traits that any game counts as 0 when a sheet leaves them out."""
    traits: list[str] = []
    for game in view.games.vocabularies:
        traits.extend(game.zero_if_missing)
    return list(dict.fromkeys(traits))
