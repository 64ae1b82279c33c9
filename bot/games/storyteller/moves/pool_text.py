"""Read a pool as it is typed, in this bot's way or another's."""

import re
from dataclasses import dataclass, field

from bot.features.ratings.traits import MAX_POOL, Ratings, Sum, add_up, split_sum
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.games.storyteller.vocabulary import VIRTUES
from bot.table.games import matching, trait_key
from bot.table.refusal import Refusal
from bot.table.text import MAX_NAME, quote, shorten, split_list
from rules.storyteller import Pool

EXAMPLE = "Type a pool such as `7`, `3+4-1`, `7@5` or `dex+brawl`."
FLAG = re.compile(
    r"(?<![^ ])(?:(?P<spec>spec|specialty)|(?P<wp>wp|willpower)|(?P<combat>combat)"
    r"|(?P<no_botch>no[ _-]?botch)|(?P<auto>auto ?\d+))$|(?<=\d) ?f1$",
    re.IGNORECASE,
)
DIFFICULTY = (
    r"(?: ?(?:@|>=?) ?| (?:diff|difficulty|vs) ?|(?<=\d)wod|(?<=[\d ])t"
    r"|(?<![+\- ])(?<!auto)(?P<bare>,? |,))(?P<number>\d+)"
)
LAST_DIFFICULTY = re.compile(rf"{DIFFICULTY}$", re.IGNORECASE)
ANY_DIFFICULTY = re.compile(rf"{DIFFICULTY}(?: |$)", re.IGNORECASE)
AUTO = re.compile(r" \+(?P<number>\d+)$")
WORDS = re.compile(r"(?<=\d) (?P<name>[^\W\d][^\d+@]*)$")
SPENDS = re.compile(r" ?\+ ?wp(?![^ +@>-])|^wp ?\+ ?", re.IGNORECASE)
BEYOND_WOUNDS = {trait_key(name) for name in (*VIRTUES, "Willpower", "Arete", "Rage", "Gnosis")}
DOTTED = re.compile(r"(?P<trait>[^\W\d][^+.]*)\.(?P<name>[^\W\d][^+-]*)")


@dataclass
class Extras:
    """Extras are all that a pool's text says beside its sum. What is typed wins over a macro."""

    difficulty: int | None = None
    is_macros_difficulty: bool = False
    flags: set[str | None] = field(default_factory=set)
    specialty: str = ""
    auto: int = 0
    _texts: int = 0

    def peel(self, text: str, ratings: Ratings) -> str:
        self._texts += 1
        if all(trait_key(name) != "wp" for name in ratings.traits) and SPENDS.search(text):
            text = SPENDS.sub("", text)
            self.flags.add("wp")
        has_difficulty = False
        while True:
            if (rest := self._without_extra(text, ratings)) is not None:
                text = rest
            elif not has_difficulty and (found := LAST_DIFFICULTY.search(text)):
                text, has_difficulty = self._without_difficulty(found, ratings), True
            else:
                break
        if "@" in text:
            raise Refusal(
                f"I cannot read {quote(text)}. Put the difficulty after all the dice, as in "
                "`7+2@6`, and automatic successes after a space, as in `7@6 +2`."
            )
        text = DOTTED.sub(lambda found: self._without_specialty(found, ratings), text)
        return re.sub(r"(?<=\d) ?(?:d10|dice|d)\b", "", text, flags=re.IGNORECASE)

    def _without_extra(self, text: str, ratings: Ratings) -> str | None:
        flag = FLAG.search(text)
        before = text[: flag.start()].rstrip() if flag else ""
        # Willpower is also a trait: `willpower` and `wits + willpower` roll it.
        if flag and before and before[-1] not in "+-" and not ratings.knows(_last_term(text)):
            self.flags.add(flag.lastgroup)
            self.auto += int(flag["auto"][4:]) if flag["auto"] else 0
            return before
        for pattern in (AUTO, WORDS):
            if (found := pattern.search(text)) and ANY_DIFFICULTY.search(text[: found.start()]):
                if pattern is AUTO:
                    self.auto += int(found["number"])
                else:
                    self._name_specialty(found["name"])
                return text[: found.start()]
        return None

    def _without_difficulty(self, found: re.Match[str], ratings: Ratings) -> str:
        difficulty, text = int(found["number"]), found.string[: found.start()]
        last = _last_term(text)
        if found["bare"] and [ratings.traits[x] for x in ratings.matching(last)] == [difficulty]:
            raise Refusal(
                f"Is {difficulty} the rating of {quote(last)}, or the difficulty? "
                f"Leave a rating out, and write a difficulty as `@{difficulty}`."
            )
        if self.difficulty is None:
            self.difficulty, self.is_macros_difficulty = difficulty, self._texts > 1
        return text

    def _without_specialty(self, found: re.Match[str], ratings: Ratings) -> str:
        if ratings.knows(_last_term(found[0])):  # The dot is part of a trait's name.
            return found[0]
        traits, typed = ratings.matching(_last_term(found["trait"])), found["name"].strip()
        on_sheet = [x for trait in traits for x in split_list(ratings.specialties.get(trait, ""))]
        self._name_specialty(next(iter(matching(typed, on_sheet)), typed))
        return found["trait"]

    def _name_specialty(self, name: str) -> None:
        self.flags.add("spec")
        self.specialty = self.specialty or shorten(name, MAX_NAME)


def _last_term(text: str) -> str:
    return re.split("[+-]", text)[-1].strip()


def read_sum(text: str, ratings: Ratings) -> tuple[Sum, Extras]:
    """Add up a pool's text, and return the sum and its extras. Refuse a pool that is too large."""
    extras = Extras()
    total = add_up(split_sum(text)[0], ratings, EXAMPLE, extras.peel)
    if total.total > MAX_POOL:
        raise Refusal(f"A pool holds at most {MAX_POOL} dice, and that one comes to {total.total}.")
    return total, extras


def read_pool(typed: Typed, ratings: Ratings, usual: int) -> Declared:
    """Read a typed pool, before wounds. `usual` is the difficulty if the roller gives none."""
    total, extras = read_sum(typed.text, ratings)
    difficulty = extras.difficulty
    if difficulty is None or (typed.difficulty and extras.is_macros_difficulty):
        difficulty = typed.difficulty or usual
    if typed.difficulty not in (None, difficulty):
        raise Refusal(f"The pool says difficulty {difficulty}, the option {typed.difficulty}.")
    pool = Pool(
        total.total,
        difficulty,
        specialty=typed.specialty or "spec" in extras.flags,
        willpower=typed.willpower or "wp" in extras.flags,
        no_botch=typed.no_botch or "no_botch" in extras.flags,
        auto=typed.auto + extras.auto,
    )
    traits = {trait_key(name) for name in total.named if name not in ratings.macros}
    is_soak = "soak" in map(trait_key, total.named)
    return Declared(
        pool=pool,
        working=total.working,
        specialty=extras.specialty,
        combat="combat" in extras.flags,
        is_beyond_wounds=is_soak or bool(traits & BEYOND_WOUNDS),
        ignores_wounds=typed.ignores_wounds,
    )
