"""List the names and headings on Storyteller's sheets, across the classic games and editions."""

from bot.games.storyteller.creature import BLOOD, BLOOD_KEYS, soak_notes
from bot.games.storyteller.foundry import read_actor
from bot.table.games import SheetFacts, Vocabulary, blank_sheet, name_list, trait_key
from bot.table.text import join_words
from rules.storyteller import FORMS, MAX_RAGE

PHYSICAL = name_list("Strength, Dexterity, Stamina")
SOCIAL = name_list("Charisma, Manipulation, Appearance")
MENTAL = name_list("Perception, Intelligence, Wits")
ATTRIBUTES = (*PHYSICAL, *SOCIAL, *MENTAL)
TALENTS = name_list(
    """Acting, Alertness, Art, Athletics, Awareness, Brawl, Dodge, Empathy, Expression,
    Intimidation, Intuition, Kenning, Leadership, Persuasion, Primal-Urge, Streetwise, Subterfuge"""
)
SKILLS = name_list(
    """Animal Ken, Archery, Crafts, Demolitions, Drive, Etiquette, Firearms, Larceny, Martial Arts,
    Meditation, Melee, Performance, Repair, Research, Ride, Security, Stealth, Survival"""
)
KNOWLEDGES = name_list(
    """Academics, Bureaucracy, Computer, Computer Science, Cosmology, Enigmas, Esoterica, Finance,
    Gremayre, Investigation, Law, Linguistics, Medicine, Occult, Politics, Religion, Rituals,
    Science, Technology, Theology"""
)
VIRTUES = name_list(
    """Conscience, Conviction, Conscience/Conviction, Self-Control, Instinct, Self-Control/Instinct,
    Courage, Humanity, Humanity/Path, Path, Mercy, Vision, Zeal"""
)

NO_HEADING = ""
BLANK_SHEET = blank_sheet(
    (NO_HEADING, ["Name", "Creature", "Generation"]),
    ("Attributes", ATTRIBUTES),
    (
        "Talents",
        name_list(
            """Alertness, Athletics, Awareness, Brawl, Dodge, Empathy, Expression, Intimidation,
            Leadership, Primal-Urge, Streetwise, Subterfuge"""
        ),
    ),
    (
        "Skills",
        name_list(
            """Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance,
            Stealth, Survival"""
        ),
    ),
    (
        "Knowledges",
        name_list(
            """Academics, Computer, Enigmas, Finance, Investigation, Law, Medicine, Occult,
            Politics, Science, Technology"""
        ),
    ),
    ("Disciplines", name_list("Celerity, Fortitude, Potence")),
    ("Virtues", name_list("Conscience, Self-Control, Courage, Humanity")),
    ("Advantages", name_list("Willpower, Blood Pool, Rage, Gnosis, Arete, Quintessence")),
)

WOUND_WORDS = name_list(
    "Bruised, Hurt, Injured, Wounded, Mauled, Crippled, Incapacitated, Bashing, Lethal, Aggravated"
)
# Each Attribute also goes by its first three letters, as in `dex`.
ABBREVIATIONS = {name[:3].lower(): name for name in ATTRIBUTES} | {
    "wp": "Willpower",
    "bp": "Blood Pool",
    "gen": "Generation",
    "quint": "Quintessence",
    "selfctrl": "Self-Control",
    "manip": "Manipulation",
    "stam": "Stamina",
    "char": "Charisma",
    "perc": "Perception",
}
MIN_ATTRIBUTES_ON_WHOLE_SHEET = 3


def _gap_warnings(sheet: SheetFacts) -> list[str]:
    """Warn of traits that play needs and the sheet lacks, if it looks like a whole sheet.

    `sheet.rated` has the names that come with a number, and `sheet.details` those with a text.
    """
    absent = [name for name in ATTRIBUTES if trait_key(name) not in sheet.rated]
    rated_attribute_count = len(ATTRIBUTES) - len(absent)
    if rated_attribute_count < MIN_ATTRIBUTES_ON_WHOLE_SHEET:
        return []

    gaps = []
    if absent:
        pronoun = "it" if len(absent) == 1 else "them"
        gaps.append(f"No {join_words(absent, 'or')}, so a pool cannot use {pronoun}.")
    if "willpower" not in sheet.rated:
        gaps.append("No Willpower, so none is counted off. Add it like `Willpower 6`.")
    is_vampire = "generation" in sheet.rated or "clan" in sheet.details
    has_blood = any(key in sheet.rated for key in BLOOD_KEYS)
    if is_vampire and not has_blood:
        gaps.append("No Blood to pay from. Add it like `Blood 10/10`.")
    return gaps


def _advice_for_wound_line(label: str, text: str) -> str:
    """Return advice for a line such as `Health: Hurt`, which is then left unread.

    If the line were stored as text on the sheet, it would look as if the wound counted.
    """
    if trait_key(label) == "health" and text.title() in WOUND_WORDS:
        return "see /health damage"
    return ""


RATED_UP_TO_20 = name_list("Generation, Health Levels, Armor, Soak, Corpus")

VOCABULARY = Vocabulary(
    name="Storyteller",
    roller_name="wod",  # The game's plain roll, which a fight takes its initiative from.
    how_to_attack="To attack: `/attack`.",
    blank_sheet=BLANK_SHEET,
    highest_rating=10,
    higher_ratings=dict.fromkeys(RATED_UP_TO_20, 20),
    # A sheet may list Generation twice: as the 10th, and as the 3 Background dots that bought it.
    highest_figure_wins=["Generation"],
    # What stands under these headings is not read as the character's ratings.
    headings_not_current=name_list(
        "Freebies, Freebie Points, Bonus Points, Dice Pools, Common Dice Pools"
    ),
    gap_warnings=_gap_warnings,
    groups={
        "Physical": PHYSICAL,
        "Social": SOCIAL,
        "Mental": MENTAL,
        "Talents": TALENTS,
        "Skills": SKILLS,
        "Knowledges": KNOWLEDGES,
        "Disciplines": name_list(
            """Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude,
            Necromancy, Obfuscate, Obtenebration, Potence, Presence, Protean, Quietus, Serpentis,
            Thaumaturgy, Vicissitude"""
        ),
        "Spheres": name_list(
            "Correspondence, Entropy, Forces, Life, Matter, Mind, Prime, Spirit, Time"
        ),
        "Backgrounds": name_list(
            """Allies, Ancestors, Arcane, Avatar, Contacts, Domain, Dream, Fame, Fetish, Generation,
            Herd, Influence, Kinfolk, Library, Mentor, Node, Pure Breed, Resources, Retainers,
            Rites, Status, Totem"""
        ),
        "Virtues": VIRTUES,
        "Renown": name_list("Glory, Honor, Wisdom, Rank"),
        "Advantages": name_list("Willpower, Arete, Rage, Gnosis, Glamour, Banality, True Faith"),
        "Combat": name_list("Armor, Soak"),
    },
    ungrouped=name_list("Health Levels, Torment, Faith"),  # Known traits that are in no group.
    # Every sheet is expected to rate these.
    core_traits=(*ATTRIBUTES, "Generation", "Humanity", "Willpower"),
    zero_if_missing=(*TALENTS, *SKILLS, *KNOWLEDGES, "Armor"),
    abbreviations=ABBREVIATIONS,
    # A track is points that are spent. A filling track starts empty. A rated track has dots too.
    tracks=(*BLOOD, *name_list("Quintessence, Paradox, Pathos, Essence, Nightmare")),
    synonyms=[BLOOD],  # All the names in BLOOD mean the same track.
    filling_tracks=("Paradox",),
    usual_maxima={"Paradox": 20, "Quintessence": 20},
    rated_tracks=name_list("Willpower, Rage, Gnosis, Glamour, Banality, Angst, Corpus"),
    ceilings={"Rage": MAX_RAGE},  # Its points may go past its rating, up to this.
    forms=FORMS,  # A werewolf's forms, and how each changes the traits.
    raised_with=dict.fromkeys(PHYSICAL, "Blood"),  # What pays for boosting them.
    # A sheet may have these headings besides the names of the groups.
    headings=name_list(
        """Physical Attributes, Social Attributes, Mental Attributes,
        Secondary Abilities, Arts, Realms, Paths, Health Levels, Arcanoi, Numina, Lores, Edges,
        Practices"""
    ),
    # What is listed under these headings needs no rating.
    lists=name_list(
        """Merits, Flaws, Merits & Flaws, Merits and Flaws, Merits/Flaws, Gifts, Rites, Rituals,
        Rotes"""
    ),
    details=name_list(
        """Creature, Clan, Bloodline, Sect, Haven, Nature, Demeanor, Demeanour, Embrace,
        Embraced, Weakness, Derangement, Derangements, Breed, Auspice, Tribe, Pack, Tradition,
        Essence, Cabal, Paradigm, Court, Kith, Seeming, House"""
    ),
    stories=["Sire"],  # Details that may run over several lines.
    # These are printed on blank sheets, and are not ratings.
    boilerplate=(*WOUND_WORDS, *name_list("Per Turn, Blood Per Turn, Points Per Turn")),
    why_no_detail=_advice_for_wound_line,
    sheet_notes=soak_notes,  # These are shown on the sheet's card.
    read_export=read_actor,  # This reads a character exported from Foundry VTT.
)
