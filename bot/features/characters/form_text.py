"""Write a stored sheet as text, for the form in which it is edited.

Parsing each line must give back what it was written from. So the plain spelling, such as `Brawl 2`,
is parsed as a test, and quotes are added only if it is misread. For example, a trait named `dex`
needs quotes, or it would be read as Dexterity.
"""

from bot.features.characters.reader.lexicon import PART_BY_WORD
from bot.features.characters.reader.sheets import read_sheet
from bot.features.characters.reader.values import Reading
from bot.features.tracks.trackers import MAX_POINTS, figures_with_maximum, is_experience_track
from bot.table.character import MAX_RATING
from bot.table.games import Games


def sheet_lines(sheet: Reading, games: Games) -> list[str]:
    """Write the sheet's traits, its tracks (pools of points) and its details, one to a line."""
    lines = []
    # `sheet.headings` maps a trait's name to its heading, for only those traits that need one.
    for name in sheet.traits:
        if name not in sheet.headings:
            lines.append(_trait_line(sheet, name, games))
    for name, (points, maximum) in sheet.tracks.items():
        lines.append(_track_line(name, points, maximum, games))
    for label, text in sheet.details.items():
        lines.append(_detail_line(label, text, games))
    # Headings come last, since a detail such as `Age: 4` would be a trait under one.
    distinct_headings = dict.fromkeys(sheet.headings.values())
    for heading in distinct_headings:
        lines.append(f"{heading}:")
        for name in sheet.traits:
            if sheet.headings.get(name) == heading:
                lines.append(_trait_line(sheet, name, games))
    return lines


def _trait_line(sheet: Reading, name: str, games: Games) -> str:
    rating = sheet.traits[name]
    expected = Reading(traits={name: rating})
    plain = f"{name} {rating}"
    in_quotes = f"{_quoted(name)} {rating}"
    specialty = sheet.specialties.get(name)
    if specialty:
        expected.specialties[name] = specialty
        plain += f" ({specialty})"
        in_quotes += f" ({_quoted(specialty)})"
    # `PART_BY_WORD` has words such as Max and Current. Unquoted, a trait of such a name would be
    # read as the maximum or the points of the trait on the line above. `_plainest` would miss that,
    # since it tests one line alone.
    if name.lower() in PART_BY_WORD:
        return in_quotes
    return _plainest([plain, in_quotes], expected, games)


def _track_line(name: str, points: int, maximum: int, games: Games) -> str:
    """Write a track, such as `Blood 9/10`."""
    has_no_maximum = maximum == MAX_POINTS
    if has_no_maximum and is_experience_track(name):  # `XP 12` reads back as 12 points.
        return f"{name} {points}"
    # `Coin 3` reads back as a trait, but saving it sets the points of the track of that name.
    # Points too many for a rating are written in full, with `MAX_POINTS` as the maximum.
    if has_no_maximum and points <= MAX_RATING:
        return _trait_line(Reading(traits={name: points}), name, games)
    figures = figures_with_maximum(points, maximum)
    spellings = [f"{name} {figures}", f"{_quoted(name)} {figures}"]
    return _plainest(spellings, Reading(tracks={name: (points, maximum)}), games)


def _detail_line(label: str, text: str, games: Games) -> str:
    spellings = [
        f"{label}: {text}",
        f"{label}: {_quoted(text)}",
        f"{_quoted(label)}: {_quoted(text)}",
    ]
    return _plainest(spellings, Reading(details={label: text}), games)


def _plainest(spellings: list[str], expected: Reading, games: Games) -> str:
    """Return the first spelling that reads back as expected, or else the last."""
    *plainer_spellings, safest_spelling = spellings
    for spelling in plainer_spellings:
        if read_sheet(spelling, games) == expected:
            return spelling
    return safest_spelling


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
