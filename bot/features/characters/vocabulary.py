"""List the words that the sheets of any game have."""

from bot.features.tracks.trackers import HIT_POINTS
from bot.table.character import Character
from bot.table.games import Vocabulary, name_list

NAME_LABELS = "Name", "Character Name"
"""The labels of the line that names the character, as in `Name: Vera`."""

VAGUE_HEADINGS = name_list(
    """Character, Character Sheet, Sheet, Data, System, Basics, Info, Details, Bio, Profile, Misc,
    Combat"""
)
"""Headings under which a name with a number need not be a rating."""

RATING_HEADINGS = name_list(
    """Stats, Statistics, Traits, Trait, Other, Others, Other Traits, Other Stats, Attributes,
    Attribute, Abilities, Ability, Skills, Skill, Actions, Action, Action Ratings, Ratings,
    Tracks, Pools, Primary, Secondary, Tertiary"""
)
"""Headings under which a name with a number is a rating."""

ANY_GAME = Vocabulary(
    # Names of pools of points.
    tracks=(*HIT_POINTS, "Mana", "Ammo"),
    headings=VAGUE_HEADINGS + RATING_HEADINGS,
    # Headings over entries that need no rating.
    lists=name_list("Powers, Special Abilities, Languages"),
    # Headings over ratings that the character may not have yet.
    headings_not_current=name_list(
        """Goals, Plans, Wishlist, XP, Experience, Experience Points, XP Log, XP Spent,
        Experience Log, Experience Spent, Advancement, Next, Planned, Future, Purchases, Upgrades"""
    ),
    # Labels of short texts, as in `Age: 34`.
    details=name_list(
        """Name, Character Name, Full Name, Alias, Player, Player Name, Age, Apparent Age, Born,
        Date of Birth, Birth Date, DOB, Sex, Gender, Pronouns, Height, Weight, Hair, Eyes,
        Nationality, Race, Occupation, Address, Concept, Chronicle, Campaign"""
    ),
    # Labels of free text, which may run over several lines.
    stories=name_list(
        """Notes, Note, History, Background, Backstory, Biography, Description, Personality, Look,
        Quote, Goals, Equipment, Gear, Items, Inventory, Possessions, Weapons, Weapon"""
    ),
)


def repeats_sheet_name(sheet: Character, label: str, text: str) -> bool:
    """Whether a line such as `Name: Vera` only repeats the name that the sheet has already."""
    return label in NAME_LABELS and text == sheet.name
