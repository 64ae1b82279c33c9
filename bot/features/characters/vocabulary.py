"""List the words that the sheets of any game have."""

from bot.features.tracks.trackers import HIT_POINTS
from bot.table.character import Character
from bot.table.games import Vocabulary, name_list

NAME_LABELS = "Name", "Character Name"
"""The details that name the character."""

PLAIN = Vocabulary(
    tracks=(*HIT_POINTS, "Mana", "Ammo"),
    headings=name_list(
        """Character, Character Sheet, Sheet, Stats, Statistics, Traits, Trait, Other, Others,
        Other Traits, Other Stats, Misc, Basics, Info, Details, Bio, Attributes, Attribute,
        Abilities, Ability, Skills, Skill, Actions, Action, Action Ratings, Rating, Ratings, Dots,
        Value, Score, Level, Tracks, Pools, Primary, Secondary, Tertiary"""
    ),
    lists=name_list("Powers, Special Abilities, Languages"),
    plans=name_list(
        """Goals, Plans, Wishlist, XP, Experience, Experience Points, XP Log, XP Spent,
        Experience Log, Experience Spent, Advancement"""
    ),
    details=name_list(
        """Name, Character Name, Full Name, Alias, Player, Player Name, Age, Apparent Age, Born,
        Date of Birth, DOB, Sex, Gender, Pronouns, Height, Weight, Hair, Eyes, Nationality, Race,
        Occupation, Address, Concept, Chronicle, Campaign, Notes, Note, History, Background,
        Backstory, Biography, Description, Personality, Look, Quote, Goals, Equipment, Gear,
        Items, Inventory, Possessions, Weapons"""
    ),
)


def only_names(sheet: Character, label: str, text: str) -> bool:
    """Tell whether a detail only repeats the character's name, and so need not be said."""
    return label in NAME_LABELS and text == sheet.name
