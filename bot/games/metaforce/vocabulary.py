"""List the names and headings on a Metaforce sheet. Each player names their own Metaphors."""

import re

from bot.table.games import Facts, Vocabulary, blank_sheet, name_list

METAPHOR_HEADINGS = name_list("Metaphors, Metaphor")
CONTINGENCY = re.compile(r"(?i)contingency ?\((?P<complication>.+)\)")


def _remarks(sheet: Facts) -> list[str]:
    if not any(map(CONTINGENCY.fullmatch, sheet.rated)):
        return []
    return ["A Contingency among the traits never fires: `/contingency set` gives it its Metaphor."]


VOCABULARY = Vocabulary(
    game="Metaforce",
    signs=["complication", "contingency"],
    blank=blank_sheet(("", ["Name", "HP", "Evasion"]), ("Metaphors", [])),
    groups={"Defense": name_list("Evasion")},
    lists=METAPHOR_HEADINGS,
    remarks=_remarks,
)
