"""Gather the Complications that hinder a check: stored ones, typed ones, and the range.

A Complication's stages are its severity, and at 0 stages it hinders nothing. Active Defense is the
Complication that an opponent puts on any check against them.
"""

from typing import NamedTuple

from bot.features.tracks.trackers import track_set_of
from bot.games.metaforce.moves.check_options import CheckOptions, split_items
from bot.games.metaforce.moves.complication_text import read_name_and_number, usual_stages
from bot.games.metaforce.trackers import Complication
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import bold, escape, join_words, quote
from bot.table.values import Person
from rules import metaforce
from rules.metaforce import ACTIVE_DEFENSE

SMALLEST_INCREMENT = 0.001  # Any less counts as 0, since the distance is divided by it.


class Cause(NamedTuple):
    """One Complication that applies to a check."""

    name: str
    """Empty if only a number of stages was typed."""
    stages: int
    source: str = ""
    """Where it comes from, such as `on the scene`."""

    def __str__(self) -> str:
        name = escape(self.name) or "Complication"
        if self.source:
            return f"{name} {self.stages} ({self.source})"
        return f"{name} {self.stages}"


class Hindrance(NamedTuple):
    """All that hinders a check, with what the table is told about it."""

    causes: list[Cause]
    warnings: list[str]
    """A sentence on each thing that would usually count, and this time does not."""
    melee_or_ranged: str
    """Whether the check is melee or ranged, in words. Empty unless a cause depends on that."""


def find_hindrance(
    table: Table, who: Person, opponent: Person | None, options: CheckOptions
) -> Hindrance:
    """Work out what hinders a check, and refuse one against Total Cover.

    A typed Complication, or the range, replaces a stored one of the same name.
    """
    warnings = []
    if opponent and _is_known_to_be_down(table, opponent):
        warnings.append(f"{opponent} is down, and has no Active Defense.")

    typed_causes = _read_typed_causes(table, options.complications)
    range_causes = _causes_from_range(options)
    candidates = stored_causes(table, who, opponent)
    for new_cause in range_causes + typed_causes:
        warnings += _replacement_warnings(candidates, new_cause)
        candidates = [cause for cause in candidates if cause.name != new_cause.name]
        candidates.append(new_cause)

    ignored_names = _read_ignored_names(table, options.ignore, candidates)
    if ignored_names:
        warnings.append(f"Left out this once: {join_words(map(escape, ignored_names))}.")
    in_force = [
        cause for cause in candidates if cause.stages > 0 and cause.name not in ignored_names
    ]

    is_ranged = _is_ranged(options, typed_causes)
    melee_or_ranged = _describe_melee_or_ranged(in_force, is_ranged=is_ranged)
    # Some Complications hinder only melee, and some only shots.
    causes = [cause for cause in in_force if metaforce.hinders(cause.name, ranged=is_ranged)]

    if not all(metaforce.allows_attack(cause.name) for cause in causes):
        raise Refusal("Total Cover allows no attack. If there is a way round, `ignore` it.")
    return Hindrance(causes, warnings, melee_or_ranged)


def _replacement_warnings(causes: list[Cause], new_cause: Cause) -> list[str]:
    """Warn of each cause that the new one replaces, unless it had 0 stages."""
    replaced = [cause for cause in causes if cause.name == new_cause.name and cause.stages > 0]
    return [f"This once, {new_cause.stages} replaces {cause}." for cause in replaced]


def stored_causes(table: Table, who: Person, opponent: Person | None) -> list[Cause]:
    """List the stored Complications that hinder this check, and any opponent's Active Defense."""
    on_scene = table.held_by(Complication, holder=None)
    on_roller = table.held_by(Complication, who)
    causes = []
    # A Complication hinders either its holder, or else whoever attacks its holder.
    for complication in on_scene + on_roller:
        if not complication.hinders_attackers:
            causes.append(_as_cause(complication))
    if opponent is None:
        return causes

    on_opponent = table.held_by(Complication, opponent)
    for complication in _hindering_attackers(on_opponent + on_scene):
        causes.append(_as_cause(complication))

    # An opponent has the game's default Active Defense, unless another is stored for them.
    # An opponent who is down has 0 stages of it, whatever is stored.
    is_down = _is_known_to_be_down(table, opponent)
    if is_down:
        causes = [cause for cause in causes if cause.name != ACTIVE_DEFENSE]
    if not any(cause.name == ACTIVE_DEFENSE for cause in causes):
        stages = metaforce.active_defense(is_down=is_down)
        causes.insert(0, Cause(ACTIVE_DEFENSE, stages))
    return causes


def _as_cause(complication: Complication) -> Cause:
    return Cause(complication.name, complication.stages, source=complication.where)


def _hindering_attackers(complications: list[Complication]) -> list[Complication]:
    """List those that hinder attackers. Of several with one name, keep the most severe."""
    highest_by_name: dict[str, Complication] = {}
    for complication in complications:
        if not complication.hinders_attackers:
            continue
        highest = highest_by_name.get(complication.name)
        if highest is None or complication.stages > highest.stages:
            highest_by_name[complication.name] = complication
    return list(highest_by_name.values())


def _is_known_to_be_down(table: Table, who: Person) -> bool:
    """Whether this character is at 0 HP, and a check may say so because the players know it."""
    return track_set_of(table, who).is_openly_down and table.has_appeared(who)


def _read_typed_causes(table: Table, option: str | None) -> list[Cause]:
    """Read the option `complications`, such as `cover 2, moving`."""
    causes: list[Cause] = []
    for item in split_items(table, option):
        name, stages = read_name_and_number(table, item, number_is="Stages")
        if any(cause.name == name for cause in causes):
            raise Refusal(f"{quote(item)} repeats a Complication. Give each once, with its stages.")
        if stages is None:
            stages = usual_stages(typed=item)  # `exhausted` is 2, though its name is Fatigue.
        causes.append(Cause(name, stages))
    return causes


def _causes_from_range(options: CheckOptions) -> list[Cause]:
    """Return Distant Target for the `distance` and `increment`, or nothing if neither is given."""
    distance = options.distance
    increment = options.increment
    if distance is None and increment is None:
        return []
    if distance is None or increment is None:
        raise Refusal("Range needs both `distance` and `increment`, such as 45 and 20.")
    if increment < SMALLEST_INCREMENT:
        raise Refusal("A range `increment` is more than 0.")
    stages = metaforce.range_stages(distance, increment)
    source = f"distance {distance:g}, increment {increment:g}"
    return [Cause("Distant Target", stages, source)]


def _read_ignored_names(table: Table, option: str | None, causes: list[Cause]) -> list[str]:
    """Read the option `ignore`, and refuse a name that is not among the check's causes."""
    ignored_names = []
    for item in split_items(table, option):
        name, _ = read_name_and_number(table, item, number_is="Stages")
        ignored_names.append(name)

    cause_names = dict.fromkeys(cause.name for cause in causes)  # Each once, in order.
    for name in ignored_names:
        if name not in cause_names:
            message = f"{quote(name)} does not affect this check, so it cannot be ignored."
            if cause_names:
                message += f" You can ignore {join_words(map(bold, cause_names))}."
            raise Refusal(message)
    return ignored_names


def _is_ranged(options: CheckOptions, typed_causes: list[Cause]) -> bool:
    """Whether the check is a shot.

    Go by `ranged`, or else by a distance, or by a typed Complication that only a shot has.
    """
    if options.ranged is not None:
        return options.ranged
    if options.distance is not None:
        return True
    return any(_hinders_only_shots(cause) for cause in typed_causes)


def _hinders_only_shots(cause: Cause) -> bool:
    return not metaforce.hinders(cause.name, ranged=False)


def _describe_melee_or_ranged(causes: list[Cause], *, is_ranged: bool) -> str:
    """Write `melee` or `ranged`, or nothing if that matters to none of the causes.

    A cause that is ruled out is named too, as in "ranged, so no Melee versus Giants".
    """
    if not any(_differs_in_melee_and_ranged(cause) for cause in causes):
        return ""
    melee_or_ranged = "ranged" if is_ranged else "melee"
    for cause in causes:
        if not metaforce.hinders(cause.name, ranged=is_ranged):
            return f"{melee_or_ranged}, so no {cause.name}"
    return melee_or_ranged


def _differs_in_melee_and_ranged(cause: Cause) -> bool:
    hinders_shots = metaforce.hinders(cause.name, ranged=True)
    hinders_melee = metaforce.hinders(cause.name, ranged=False)
    return hinders_shots != hinders_melee
