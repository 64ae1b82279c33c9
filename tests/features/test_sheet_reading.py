"""The reader of sheets, apart from any table."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.catalog import loader
from bot.features.characters.form_text import sheet_lines
from bot.features.characters.reader.lexicon import Lexicon
from bot.features.characters.reader.sheets import read_sheet, text_of
from bot.table.refusal import Refusal
from tests.support.sheets import VAMPIRE

GAMES = loader.load().games


def read(text):
    return read_sheet(text, GAMES)


def figures(reading):
    rated = [
        f"{name} {rating}"
        + (f" ({reading.specialties[name]})" if name in reading.specialties else "")
        for name, rating in reading.traits.items()
    ]
    return ", ".join([*rated, *(f"{name} {a}/{b}" for name, (a, b) in reading.tracks.items())])


@pytest.fixture(params=["\n", "\r\n", " "], ids=["lines", "windows", "flattened"])
def pasted(request):
    return lambda text: read(text.replace("\n", request.param))


@pytest.mark.parametrize(
    "typed",
    [
        "Dexterity 3, Animal Ken 2",
        "Dexterity: 3\nAnimal Ken = 2\n",
        "dexterity3;animal ken2",
        "Dexterity ●●●○○ Animal Ken ●●○○○",
        "Dexterity ••• | Animal Ken ••",
        "Dexterity ***\nAnimal Ken **",
        "Dexterity ...\nAnimal Ken ..",
        "Dexterity ooo\nAnimal Ken oo",
        "Dexterity.......3\nAnimal Ken ..... 2",
        "Physical:\n- Dexterity 3/5\n- Animal Ken (2)",
        "Physical: Dexterity 3\nSkills: Animal Ken 2.",
        "**Dexterity**: 3, **Animal Ken:** 2",
        "__Dexterity__ `3`\n> *Animal Ken* 2",
        "Dexterity - 3, Animal Ken – 2",
        "Dexterity\t３，Animal\u00a0Ken\t+2",
        "Dexterity 3 dots, Animal Ken 2 dots",
        "3 Dexterity, 2 Animal Ken",
        "dex 3\nanimal_ken 2",
        "Dexterity,3\nAnimal Ken,2",
        "Dexterity ●●● (3)    Animal  Ken ●●○○○ 2",
        "Dexterity [x][x][x][ ][ ]\nAnimal Ken [x][x][ ][ ][ ]",
        "Dexterity\n●●●○○\nAnimal Ken\n●●○○○",
        "| Dexterity | Animal Ken |\n|---|---|\n| 3 | 2 |",
        "<tr><td>Dexterity</td><td>3</td></tr>\n<tr><td>Animal Ken</td><td>2</td></tr>",
        "Physical (7)\nDexterity 3\nSkills (9)\nAnimal Ken 2\nHurt (-1)",
        "Physical\n• Dexterity •••\n• Animal Ken ••",
        "🗡️ Dexterity: ⚫⚫⚫⚪⚪\n🐕 Animal Ken: ⚫⚫⚪⚪⚪",
        "```\nDexterity:\n  value: 3\n  max: 5\nAnimal Ken:\n  value: 2\n  max: 5\n```",
        '[{"name": "Dexterity", "dots": "3"},\n{"name": "Animal Ken", "rating": 2.0}]',
    ],
)
def test_two_ratings_however_they_are_laid_out(pasted, typed):
    assert figures(pasted(typed)) == "Dexterity 3, Animal Ken 2"


def test_empty_quotes_do_not_swallow_the_ratings_after_them():
    assert figures(read('Clan: "", Brawl: 2, Sire: "Bob"')) == "Brawl 2"


def test_two_spaced_dots_before_a_comma_are_one_rating():
    assert figures(read("Brawl ● ●, Wits ● ● ●")) == "Brawl 2, Wits 3"


def test_an_ornament_after_a_name_does_not_part_it_from_the_rating_below():
    assert figures(read("Wits  ~\n3\nStrength 2")) == "Wits 3, Strength 2"


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("Name: Vera\nClan: Brujah\nGeneration: 9th\nStrength 3", "Generation 9, Strength 3"),
        ("ATTRIBUTES\nPhysical\nStrength ●●○○○\nTalents\nBrawl ●●○○○", "Strength 2, Brawl 2"),
        (
            "Wits: 3 Abilities: Talents: Alertness: 2 Brawl: 3 Notes:",
            "Wits 3, Alertness 2, Brawl 3",
        ),
        (
            "Strength 3\nAthletics\nBrawl 2\nMerits: Iron Will (3pt), Eat Food",
            "Strength 3, Brawl 2",
        ),
        ("• Stamina •••\n• Wits ••", "Stamina 3, Wits 2"),
        ("• Stamina •\n• Wits ••\n• Athletics", "Stamina 1, Wits 2"),
        ("Strength: XXOOO\nBrawl: OOOOO", "Strength 2, Brawl 0"),
        ("Strength OOOoo\nBrawl ooooo\nWits OOOOO", "Strength 3, Brawl 0, Wits 5"),
        ("Strength 1\nBrawl: OOOOO", "Strength 1"),
        ("◉ ◉ ◎ ◎ Prowl\n◉ ◎ ◎ ◎ Sway", "Prowl 2, Sway 1"),
        ("Prowess\n●●○○ Prowl\nResolve\n●○○○ Sway", "Prowl 2, Sway 1"),
        ("## Physical\n| Trait | Rating |\n|---|---|\n| Forces | ●●●○○ |", "Forces 3"),
        ("[b]Dexterity:[/b] 3", "Dexterity 3"),
        (
            "│ Hunt ●○○○ │ Study ●●○○ │\n----- Skills -----\nBrawl......2",
            "Hunt 1, Study 2, Brawl 2",
        ),
        (
            "Stealth 5 (+1 in shadow), Insight (2/6 XP) 4, Bad Sight (-2), Brawl 4 (Throws)",
            "Stealth 5 (+1 in shadow), Insight 4 (2/6 XP), Bad Sight -2, Brawl 4 (Throws)",
        ),
        ("Crafts (Wood) 2, Crafts (Metal) 3", "Crafts (Wood) 2, Crafts (Metal) 3"),
        ("Willpower 4/6, Blood 12/15", "Willpower 4/6, Blood 12/15"),
        ("Willpower 6/4\nStrength 2/5\nHP 15/12", "Strength 2, Willpower 4/6"),
        ("Banality: Permanent 5, Temporary 1", "Banality 1/5"),
        ("Rage: Permanent 2\nTemporary 6", "Rage 6/2"),
        ("Willpower: 6 (current 4)\nMax Blood 10\nCurrent Blood 8", "Willpower 4/6, Blood 8/10"),
        ("abilities:\n  talents:\n    brawl: 2", "Brawl 2"),
        ('{"strength": {"value": 3, "max": 5}}', "Strength 3"),
        ("Grasp 2\nAptitudes: physical locks, drones", "Grasp 2"),
        ("Age: 25\nBorn: 1920\nHeight: 5'9\"\nHaven: 12 Elm Street\nWits 2", "Wits 2"),
        ("Wits 2\nShe has 3 brothers, and lived there for 20 years.", "Wits 2"),
        ("Brawl: two\nWits: 3", "Brawl 2, Wits 3"),
        ("| Background | Rating | Notes |\n| Genius | ●●○○○ | |", "Genius 2"),
        ("Strength 3\nWits 2\nStrength 7", "Wits 2"),
        ("Disciplines: Celerity 2/5\nFlight 1/5", "Celerity 2, Flight 1"),
    ],
)
def test_a_layout(pasted, typed, right):
    assert figures(pasted(typed)) == right


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("Willpower: ••••• •••", "Willpower 8"),
        ("Blood Pool: ■■■■■ ■■■■■ ■■□□□", "Blood Pool 12/15"),
        ("Willpower ●●●●● ●○○○○ □□□□□ □□□□□", "Willpower 6"),
        ("willpower: 6\nwillpower_current: 2", "Willpower 2/6"),
        ("Blood 13(9)", "Blood 9/13"),
        ("10th Generation Brujah", "Generation 10"),
        ("Generation ●●●\nGeneration: 10th", "Generation 10"),
        ("Goals\nBuy Brawl 4, Celerity 2\nAbilities\nBrawl 2\nCelerity 1", "Celerity 1, Brawl 2"),
        ('| Stealth | 2 | *"Never be seen."* |', "Stealth 2"),
        ("__**Attributes**__\nWits 2", "Wits 2"),
        ("Haven: ________\nStr. 3  Dex. 2  Sta. 4", "Strength 3, Dexterity 2, Stamina 4"),
        (
            '{"talents": "Alertness 2, Brawl 3", "disciplines": ["Auspex 2"]}',
            "Alertness 2, Brawl 3, Auspex 2",
        ),
        ("● | ● ○ ○ Study\n○ | ○ ○ ○ Hunt", "Study 2, Hunt 0"),
        ("Wits (3), Resolve (2)", "Wits 3, Resolve 2"),
        ("| Hunt | [○○○○] |\n| Study | [●●○○] |", "Hunt 0, Study 2"),
        ("Wits 2\nTrauma: ☐ Cold ☐ Haunted", "Wits 2"),
        ("Wits ***\nWillpower: ***** *\nQuintessence: 3", "Wits 3, Willpower 6, Quintessence 3"),
        ("Bad Sight\t-2", "Bad Sight -2"),
        ("Self-Ctrl 4", "Self-Control 4"),
        ("Expression 4 - Persuasive", "Expression 4 (Persuasive)"),
        ("Academics 3 (19th Century Literature)", "Academics 3 (19th Century Literature)"),
        ("BLOOD POOL\nMax: 12\nPer Turn: 1", "Blood Pool 12"),
        (
            '{"morality_name": "Humanity", "morality_value": 7, '
            '"health": {"lethal": 2, "total": 7}}',
            "Humanity 7",
        ),
        (
            '{"stress": {"value": [3], "max": 9}, "trauma": {"value": [0], "max": 4}}',
            "Stress 3/9, Trauma 0/4",
        ),
        ("Dominate 3\nXP\nDominate 2 → 3\nDexterity + Brawl: 6", "Dominate 3"),
        ("Wits 3\nShe hopes that Wits 4 is enough for the Gate 7 job.", "Wits 3"),
        ('{"wits": 2, "disciplines": [{"name": "Auspex", "level": 2}]}', "Wits 2, Auspex 2"),
        (
            '{"rank": 2, "gifts": [{"name": "Calm", "rank": 1}, {"name": "Leap", "rank": 3}]}',
            "Rank 2, Calm 1, Leap 3",
        ),
        ('{"merits": [{"name": "Iron Will", "cost": 3}]}', "Iron Will 3"),
        ("Wits 2\nMerits: Iron Will, 3 pt. Merit; Lame, 2 point Flaw", "Wits 2"),
        ("Knowledges:\nLaw: 1\nHistory: 3\nOccult: 2", "Law 1, History 3, Occult 2"),
        ("wits: 2\nnotes: 'Brawl 2 would help'", "Wits 2"),
        ("Wits2Brawl3Animal Ken1", "Wits 2, Brawl 3, Animal Ken 1"),
        ("Wits 2\nGlory 0/7\nHonor 1/3", "Wits 2"),
        ("Char 3, Perc 2", "Charisma 3, Perception 2"),
        ("Wits ◼︎◼︎◻︎◻︎◻︎", "Wits 2"),
    ],
)
def test_what_real_sheets_had(pasted, typed, right):
    assert figures(pasted(typed)) == right


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Name: Max Clan: Brujah", "Max"),
        ("name: Odile\npowers:\n  - name: Fly\n    score: 2", "Odile"),
        ("name: 'Odile d'Arc',\nwits: 2", "Odile d'Arc"),
    ],
)
def test_the_name_is_the_characters_own(pasted, typed, name):
    assert pasted(typed).details["Name"] == name


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("Strength 4\nCrinos: Strength 8, Stamina 6\nStamina 3", "Strength 4, Stamina 3"),
        ("Forces 2\nRotes\nHack - Forces 3, Prime 2", "Forces 2"),
        ('{"arts": [{"label": "Chronos", "score": 1}], "notes": "none"}', "Chronos 1"),
        ("disciplines:\n  Auspex:\n    level: 2", "Auspex 2"),
        ("gifts:\n  - name: Leap\n    rank: 1\nrank: 2", "Leap 1, Rank 2"),
        ("Wits 2\nOdile\n■\n■\n■", "Wits 2"),
        ("Athletics\nRank 2", "Rank 2"),
        ("Bio\nAge: 4\nWits 2", "Wits 2"),
        ("# Agent 47\nWits 2\n## Chapter 2\n### Brawl 3", "Wits 2, Brawl 3"),
        ("Odile • Gangrel • Sabbat\nWits ••", "Wits 2"),
        ("1. Dexterity 3\n2. Animal Ken 2", "Dexterity 3, Animal Ken 2"),
        ("Banality: Permanent 2\nTemporary 6", "Banality 2"),
        ("Street Law 2\nMind Blast 3\nAK47 1", "Street Law 2, Mind Blast 3, AK47 1"),
        ("name: Odile\npowers:\n  - name: Nightsight\n    score: 2", "Nightsight 2"),
        ("Dominate 3\nDominate 1 - Quick Order\nDominate 2 - Mesmerize", "Dominate 3"),
        ("talents: \"Brawl 2, Dodge 1\"\nskills: 'Drive 3'", "Brawl 2, Dodge 1, Drive 3"),
        ("blood: 8\nmaxBlood: 12", "Blood 8/12"),
        ("Wits 2\nmay burn 2 blood each round now 3", "Wits 2"),
        ("Wits 2\nMerits   Humanity\nEidetic Memory (2pt)   ●●●●●●●○○○", "Wits 2, Humanity 7"),
        ("Wits 2\nFlaws\nLame (-1 point): O Corvo", "Wits 2, Lame -1"),
        ("Wits 2\n| Dominate | 2 | **Command** (1): one word |", "Wits 2, Dominate 2"),
        ("| Wits     | ●●●○○    |\n| Brawl    | ●○○○○    |", "Wits 3, Brawl 1"),
        ("║ Wits  │ ♣♣·∙∙ ║ Brawl │ ♣···∙ ║\n║ Drive │ ∙∙∙∙∙ ║", "Wits 2, Brawl 1, Drive 0"),
        ("Dodge 1Dancing 2\nBrawl 3Game Playing 1", "Dodge 1, Dancing 2, Brawl 3, Game Playing 1"),
        ("Wits 2\nLeadership: 2, Streetwise: X, Drive: 1", "Wits 2, Leadership 2, Drive 1"),
        ("Insight\n☐ ☐ ☐ ☐ ☐ ☐\n◉ | ◎ ◎ ◎ Study", "Study 1"),
        ("# Odile\n```stats\nwits: 2\npath1_name: Lure\npath1_value: 3\n```", "Wits 2, Lure 3"),
        ("Disciplines\nFlight • Burrowing ••", "Flight 1, Burrowing 2"),
    ],
)
def test_what_only_line_breaks_can_tell(typed, right):
    assert figures(read(typed)) == right


def test_what_foundry_keeps_in_odd_places():
    system = {
        "clan": "custom",
        "custom": {"clan": "Salubri"},
        "generation": 12,
        "generationmod": 1,
        "attributes": {"strength": {"value": 2}},
        "abilities": {"talent": {"brawl": {"value": 3}}},
        "renown": {"honor": {"permanent": 2, "temporary": 0}, "rank": 1},
        "health": {"damage": {"bashing": 0, "lethal": 2}},
    }
    gun = {"attack": {"attribute": "dexterity", "ability": "firearms"}, "difficulty": 6}
    items = [
        {"name": "Craft", "type": "Ability", "system": {"value": 2}},
        {"name": "Renown - Glory", "type": "Advantage", "system": {"permanent": 3}},
        {"name": "Nightmare", "type": "Advantage", "system": {"temporary": 2, "max": 10}},
        {"name": "Vest", "type": "Armor", "system": {"isequipped": True, "soak": {"lethal": 2}}},
        {
            "name": "Gun",
            "type": "Ranged Weapon",
            "system": gun | {"damage": {"bonus": 4, "type": "lethal"}},
        },
    ]
    sheet = read(json.dumps({"type": "Vampire", "system": system, "items": items}))
    assert sheet.details["Clan"] == "Salubri" and figures(sheet) == (
        "Generation 11, Strength 2, Brawl 3, Honor 2, Rank 1, Crafts 2, Glory 3, Armor 2, "
        "Nightmare 2/10"
    )
    assert sheet.wounds == {"lethal": 2}
    assert sheet.skipped == ["Gun: see /macro set, with dexterity+firearms @6 damage 4 lethal"]
    mage = {"attributes": system["attributes"], "settings": {"hasquintessence": False}}
    mage |= {"quintessence": {"temporary": 3, "max": 20}}
    assert "Quintessence 3/20" in figures(read(json.dumps({"type": "Mage", "system": mage})))


def test_a_foundry_weapon_with_no_difficulty_gets_a_macro_with_none():
    gun = {"attack": {"attribute": "dexterity"}, "damage": {"bonus": 4, "type": "lethal"}}
    items = [{"name": "Gun", "type": "Ranged Weapon", "system": gun}]
    system = {"attributes": {"strength": {"value": 2}}}
    sheet = read(json.dumps({"type": "Vampire", "system": system, "items": items}))
    assert sheet.skipped == ["Gun: see /macro set, with dexterity damage 4 lethal"]


def test_what_is_no_rating_is_kept_or_listed(pasted):
    sheet = pasted(
        "Name: Vera Lopez\nClan: Brujah\nStrength 3\nAthletics\nBrawl 2 (+1 drunk)\n"
        "Merits: Iron Will (3pt), Eat Food\nAptitudes: physical locks, drones"
    )
    assert sheet.details == {
        "Name": "Vera Lopez",
        "Clan": "Brujah",
        "Merits": "Iron Will (3pt), Eat Food",
        "Aptitudes": "physical locks, drones",
    }
    assert sheet.specialties == {"Brawl": "+1 drunk"}
    assert read("Strength 3, Athletics").skipped == ["Athletics"]


@pytest.mark.parametrize(
    ("label", "text"), [("Notes", "gets +1d to hide, -1d to run"), ("Altura", "magra, 75 kg")]
)
def test_a_detail_keeps_its_signs_and_its_order(label, text):
    assert read(f"Wits 2\n{label}: {text}").details == {label: text}


def test_a_whole_sheet(pasted):
    sheet = pasted(VAMPIRE)
    assert len(sheet.traits) == 29 and sheet.traits["Humanity"] == 6
    assert sheet.tracks == {"Willpower": (6, 6), "Blood Pool": (11, 14)}
    assert sheet.headings == {"Flight": "Disciplines"}
    assert sheet.details["Concept"] == "Dock steward" and sheet.details["Flaws"] == "Nightmares"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(encoding):
    assert read(text_of(VAMPIRE.encode(encoding))) == read(VAMPIRE)


def test_a_file_from_old_windows():
    assert figures(read(text_of("Stamina •••\nDéguisement 2".encode("cp1252")))) == (
        "Stamina 3, Déguisement 2"
    )


def test_a_foundry_actor_of_the_older_kind():
    def rated(value, **more):
        return {"value": value, "max": 5, "speciality": "", "isvisible": True} | more

    def both(permanent, temporary, label=""):
        return {"permanent": permanent, "temporary": temporary, "max": 10, "label": label}

    system = {
        "clan": "wod.bio.vampire.brujah",
        "generation": 9,
        "soak": {"bashing": 3},
        "attributes": {"strength": rated(3), "resolve": rated(1, isvisible=False)},
        "abilities": {"animalken": rated(4, speciality="Dogs"), "art": rated(0)},
        "settings": {"hasrage": False},
        "advantages": {
            "rage": both(1, 0),
            "willpower": both(6, 4),
            "bloodpool": {"temporary": 12, "max": 14, "perturn": 2},
            "path": both(7, 0, "wod.advantages.path.humanity"),
            "virtues": {"conscience": both(3, 0, "wod.advantages.virtue.conviction")},
        },
    }
    items = [
        {
            "name": "Potence",
            "type": "Power",
            "system": {"type": "wod.types.discipline", "value": 2},
        },
        {
            "name": "Herd",
            "type": "Feature",
            "system": {"type": "wod.types.background", "level": "1"},
        },
        {
            "name": "Iron Will",
            "type": "Feature",
            "system": {"type": "wod.types.merit", "level": "3"},
        },
        {"name": "Knife", "type": "Melee Weapon", "system": {"difficulty": 4}},
    ]
    sheet = read(json.dumps({"name": "Vera", "type": "Vampire", "system": system, "items": items}))
    assert figures(sheet) == (
        "Generation 9, Strength 3, Animal Ken 4 (Dogs), Humanity 7, Conviction 3, Potence 2, "
        "Herd 1, Willpower 4/6, Blood Pool 12/14"
    )
    assert sheet.details == {"Name": "Vera", "Clan": "Brujah", "Merits": "Iron Will"}
    assert sheet.skipped == ["Knife: see /macro set"]


def test_a_foundry_actor_that_keeps_its_abilities_as_items():
    system = {
        "attributes": {"strength": {"value": 2}},
        "bio": {"splatfields": {"generation": {"value": "12", "mod": 0}}},
    }
    items = [
        {"name": "Brawl", "type": "Ability", "system": {"value": 3}},
        {"name": "Willpower", "type": "Advantage", "system": {"permanent": 5, "temporary": 0}},
        {
            "name": "Courage",
            "type": "Advantage",
            "system": {"permanent": 4, "temporary": 0, "settings": {"usetemporary": False}},
        },
    ]
    assert figures(read(json.dumps({"type": "PC", "system": system, "items": items}))) == (
        "Generation 12, Strength 2, Brawl 3, Courage 4, Willpower 0/5"
    )


PIECES = """Strength Brawl Animal Ken Mind Physical Merits Name Notes Willpower Blood
Permanent Current max Foo of she Disciplines Metaphors str é 火 3 12 -1 4/6 9th
●● ○ • * ** X OOOOO ... : : , | ( ) (2) (Throws) [b] " " \\ { } - / # + ."""
TEXTS = st.lists(st.sampled_from([*PIECES.split(), "\n", "\n", "\t"]), max_size=25)
SHEETS = TEXTS.map(" ".join) | TEXTS.map("".join) | st.text(max_size=40)
KEYS = "system attributes strength value max name items type spec wp"
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["3", "x", "4/6", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=12,
)


@settings(max_examples=600)
@given(SHEETS | JSON.map(json.dumps))
def test_any_text_gives_a_sheet_that_reads_back_as_itself(text):
    try:
        sheet = read(text)
    except Refusal as refusal:
        assert "JSON" in str(refusal) or "stored nothing" in str(refusal)
        return
    sheet.skipped = []
    sheet.doubtful = []
    assert read("\n".join(sheet_lines(sheet, GAMES))) == sheet


@pytest.mark.parametrize(
    "piece", ["a ", "a:", "1 ", "● ", "(", '"a ', "*a", "a3", "Brawl ", "|", "<a "]
)
def test_work_grows_no_faster_than_the_text(piece, monkeypatch):
    lookups = []
    monkeypatch.setattr(
        Lexicon, "role_of", lambda *given, real=Lexicon.role_of: lookups.append(1) or real(*given)
    )
    read(piece * 1000)
    assert len(lookups) < 300 * 1000


@pytest.mark.parametrize(
    "saved",
    [
        '// Exported on 26 June 2021\n{"strength": 3, "blood": {"current": 9, "max": 10}}',
        '{"strength": 3.0, "blood": {"current": 9.0, "max": 10.0}}',
        '"Trait","Rating"\r\n"Strength","3"\r\n"Blood","9/10"\r\n',
        "Strength;3.0\nBlood;9/10",
        "Rating,Trait\n3,Strength\n9/10,Blood",
        "| Dots | Trait |\n|---|---|\n| 3 | Strength |\n| 9/10 | Blood |",
    ],
)
def test_files_as_programs_save_them(saved):
    assert figures(read(saved)) == "Strength 3, Blood 9/10"


@pytest.mark.parametrize("saved", ['{"strength": NaN}', '{"strength": "n/a"}', "Strength: 2.5"])
def test_an_attribute_with_no_rating_is_skipped(saved):
    assert read(saved).is_empty and read(saved).skipped


@pytest.mark.parametrize(
    ("typed", "name", "right"),
    [
        ("Name: Kestrel, Agility 3, HP 12/12", "Kestrel", "Agility 3, HP 12/12"),
        ("Name: Rook, Might 2, Agility 3\nEvasion 9", "Rook", "Might 2, Agility 3, Evasion 9"),
        ("Name: Rook, the Bold, Might 2", "Rook, the Bold", "Might 2"),
    ],
)
def test_a_name_ends_where_a_rating_follows_its_comma(pasted, typed, name, right):
    assert pasted(typed).details["Name"] == name and figures(pasted(typed)) == right


@pytest.mark.parametrize(
    "gear", ["9mm pistol, .45 Colt, $1,500 cash", ".38 revolver, $200", "rope, 3 stakes, £2.50"]
)
def test_the_text_of_a_detail_stays_as_it_was_typed(pasted, gear):
    read = pasted(f"Strength 2\nEquipment: {gear}")
    assert read.details == {"Equipment": gear} and figures(read) == "Strength 2"


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("Willpower 4/6, Current Willpower 4", "Willpower 4/6"),
        ("Current Willpower 4/6, Willpower 4", "Willpower 4/6"),
        ("Willpower 6/10, Current Willpower 6", "Willpower 6/6"),
    ],
)
def test_points_that_are_given_twice_keep_their_maximum(typed, right):
    assert figures(read(typed)) == right


def test_a_second_foundry_background_of_one_name_is_listed_as_not_read():
    items = []
    for level in (4, 1):
        background = {"type": "wod.types.background", "level": level}
        items.append({"name": "Allies", "type": "Feature", "system": background})
    system = {"attributes": {"strength": {"value": 2}}}
    sheet = read(json.dumps({"type": "Vampire", "system": system, "items": items}))
    assert figures(sheet) == "Strength 2, Allies 4"
    assert sheet.skipped == ["Allies 1"]


def test_a_footnotes_star_does_not_turn_empty_dots_full():
    typed = "Athletics OOOOO*, Strength XXOOO, Dexterity XXXOO"
    assert figures(read(typed)) == "Athletics 0, Strength 2, Dexterity 3"


def test_tables_side_by_side_keep_their_own_ratings():
    typed = "Talent | Dots | Skill | Level\nBrawl | 4 | Drive | 1"
    assert figures(read(typed)) == "Brawl 4, Drive 1"


def test_equals_signs_after_a_name_are_read_like_colons():
    assert figures(read("Name: Vera, Strength=2, Dexterity=3")) == "Strength 2, Dexterity 3"
