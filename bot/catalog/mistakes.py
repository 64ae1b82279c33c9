"""Check each package's manifest (its list of all that it adds to the bot) when the bot starts.

These mistakes would otherwise raise no error, and only leave something not working. An `Offer` is
a move's request for buttons on its reply. `kind_of` gives the name that a tracker is stored as.
"""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Command, Group
from discord.ext import commands

from bot.cards.buttons import Button
from bot.cards.parts import MAX_FIELDS
from bot.interactions.manifest import Manifest, commands_of
from bot.interactions.shortcuts import Shortcut
from bot.table.house import House, HouseRules
from bot.table.refusal import Offer
from bot.table.rights import Right
from bot.table.tracker import Tracker, kind_of

UNDESCRIBED = "…"  # what discord.py sends for a description that was left out
# The types of option that a shortcut's form can ask for.
TYPES_IN_FORMS = (OptionType.string, OptionType.integer, OptionType.boolean, OptionType.user)


class BadManifest(Exception):
    """One line that says which package to mend, and how."""


def check_manifests(by_package: Mapping[str, Manifest]) -> None:
    """Raise `BadManifest` at the first thing that is listed twice, incomplete or not listed."""
    package_by_name: dict[str, str] = {}
    listed = []
    for package, manifest in by_package.items():
        for name in _unique_names(manifest):
            if name in package_by_name:
                other_package = package_by_name[name]
                raise BadManifest(f"{package} declares the {name}, which {other_package} has too.")
            package_by_name[name] = package
        gaps = _gaps(manifest)
        if gaps:
            raise BadManifest(f"In {package}, {gaps[0]}.")
        listed += _listed(manifest)

    for package, manifest in by_package.items():
        unlisted = _first_unlisted(package, manifest, listed)
        if unlisted:
            raise BadManifest(f"The MANIFEST of {package} leaves out {unlisted}.")


def _unique_names(manifest: Manifest) -> Iterator[str]:
    """Yield a description of each thing that only one package may have."""
    for tracker in manifest.trackers:
        yield f"tracker kind {kind_of(tracker)!r}"
    for tracker in manifest.cards:
        yield f"card of {tracker.__module__}.{tracker.__name__}"
    for offer in manifest.offers:
        yield f"offer for {offer.__module__}.{offer.__name__}"
    for handler in manifest.buttons:
        yield f"button {handler.button.action!r}"
    for name, _ in commands_of(manifest):
        yield f"command /{name}"
    for shortcut in manifest.shortcuts:
        yield f"shortcut to /{shortcut.command}"
    for roller in manifest.rollers:
        yield f"roller {roller.name!r}"
    if manifest.help:
        yield f"help topic {manifest.help.topic!r}"
    if manifest.house_rules:
        for key, _ in manifest.house_rules.stored_fields():
            yield f"house rules' key {key!r}"
        for rule in manifest.house_rules.options:
            yield f"house rule {rule.name!r}"


def _gaps(manifest: Manifest) -> list[str]:
    """Describe whatever the manifest lists that is incomplete."""
    gaps = []
    for tracker in manifest.trackers:
        has_own_noun = tracker.noun != Tracker.noun
        if not kind_of(tracker) or not has_own_noun:
            gaps.append(f"the tracker {tracker.__name__} needs a `kind` and a `noun`")
    for handler in manifest.buttons:
        if not isinstance(handler.who, Right):
            gaps.append(f"the handler of {handler.button.action!r} does not say who may press it")
    for name, command in commands_of(manifest):
        if command.description == UNDESCRIBED:
            gaps.append(f"/{name} has no description")
        if isinstance(command, Group):
            continue
        for option in command.parameters:
            if option.description == UNDESCRIBED:
                gaps.append(f"the option `{option.name}` of /{name} has no description")
    if manifest.house_rules:
        # Each house rule is a field of the rules' dataclass, and an option of `/table rules`.
        fields = set(vars(manifest.house_rules.default))
        options = {rule.name for rule in manifest.house_rules.options}
        for rule in sorted(fields.symmetric_difference(options)):
            gaps.append(f"the house rule `{rule}` needs both a field and an option")
    for shortcut in manifest.shortcuts:
        gaps += _gaps_in_shortcut(shortcut, manifest)
    return gaps


def _gaps_in_shortcut(shortcut: Shortcut, manifest: Manifest) -> list[str]:
    """Check a shortcut: a button of `/play` that runs a command, with a form for its options."""
    subject = f"the shortcut to /{shortcut.command}"
    command = dict(commands_of(manifest)).get(shortcut.command)
    if not isinstance(command, Command):
        return [f"{subject} names no command of the package"]

    gaps = []
    if len(shortcut.fields) > MAX_FIELDS:
        gaps.append(f"{subject} asks for more than {MAX_FIELDS} fields")
    is_behind_roll_button = shortcut.place == "roll"
    if is_behind_roll_button and not shortcut.game:
        gaps.append(f"{subject} is a Roll, and needs a `game`")
    asked = shortcut.asked_options
    for name in asked:
        option = command.get_parameter(name)
        if option is None or option.type not in TYPES_IN_FORMS:
            gaps.append(f"{subject} cannot ask for `{name}`")
    for option in command.parameters:
        if option.required and option.name not in asked:
            gaps.append(f"{subject} must ask for `{option.name}`")
    return gaps


def _listed(manifest: Manifest) -> list[object]:
    """Return the manifest's classes, buttons, commands and house rules, for `_first_unlisted`."""
    return [
        *manifest.trackers,
        *manifest.offers,
        *(handler.button for handler in manifest.buttons),
        *manifest.cogs,
        *manifest.odds,  # subcommands of `/odds`
        *manifest.table_commands,  # subcommands of `/table`
        manifest.house_rules,
    ]


def _first_unlisted(package: str, manifest: Manifest, listed: Sequence[object]) -> str | None:
    """Describe the first thing in the package that belongs in a manifest, and is in none."""
    folder = Path(import_module(package).__path__[0])
    if (folder / "help.md").exists() and not manifest.help:
        return "its help.md"
    for file in sorted(folder.rglob("*.py")):
        path_in_package = file.relative_to(folder).with_suffix("")
        module_name = ".".join([package, *path_in_package.parts])
        module = import_module(module_name.removesuffix(".__init__"))
        for name, part in vars(module).items():
            description = _description_if_listable(part, module)
            if description is None:
                continue
            is_listed = any(part is listed_part for listed_part in listed)
            if not is_listed:
                return f"{description} {module.__name__}.{name}"
    return None


def _description_if_listable(part: object, module: ModuleType) -> str | None:
    """Describe `part` for the error message, or return None if no manifest need list it."""
    match part:
        case Button():
            return "a handler for the button"
        case Command():
            return "the command"
        case HouseRules():
            return "the house rules"
        case type() if part.__module__ == module.__name__:  # a class that is defined here
            if issubclass(part, commands.Cog):
                return "the cog"
            if issubclass(part, Offer) and part is not Offer:
                return "the buttons of the offer"
            # Base classes are not listed. They have no `kind`, except for the base class `House`.
            if issubclass(part, Tracker) and kind_of(part) and part is not House:
                return "the tracker"
    return None
