"""Gather every package's manifest, which lists all that the package adds to the bot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from discord.app_commands import Command, Group
from discord.ext import commands

from bot import features, games
from bot.cards.reply import CardOf, OfferButtons, Replies
from bot.catalog.mistakes import BadManifest, check_manifests
from bot.interactions.manifest import Manifest, commands_of
from bot.interactions.more_button import EXPAND
from bot.interactions.presses import Handler
from bot.interactions.shortcuts import BoundShortcut
from bot.table.character import Character, Npc
from bot.table.games import Games
from bot.table.members import Away, GmRequest, Gms
from bot.table.refusal import Offer
from bot.table.scenes import Scene
from bot.table.table import Reaction, SkipAbsent
from bot.table.timers import Pace
from bot.table.tracker import Kinds, Tracker, kind_of

KERNEL = Manifest(trackers=[Gms, GmRequest, Character, Npc, Scene, Pace, Away], buttons=[EXPAND])
"""The manifest of `bot.table` itself. `EXPAND` is the handler of the button More."""


@dataclass(frozen=True)
class Catalog:
    """All that the manifests list, gathered by what it is for."""

    manifests: Sequence[Manifest]
    kinds: Kinds
    """Each tracker class, by the name that it is stored under."""
    replies: Replies
    handlers: Mapping[str, Handler]
    """Each button's handler, by the button's `action`."""
    games: Games
    shortcuts: Mapping[str, BoundShortcut]
    """Each button of the panel of `/play`, by the full name of its command."""

    def cogs(self) -> list[commands.Cog]:
        cogs = []
        for manifest in self.manifests:
            cogs += [cog_class() for cog_class in manifest.cogs]
        return cogs

    def shared_groups(self) -> list[Group]:
        """Make the commands whose subcommands come from several packages."""
        odds = Group(name="odds", description="Exact odds, under this table's rules")
        table = Group(name="table", description="This table's rules, links and data")
        for manifest in self.manifests:
            for command in manifest.odds:
                odds.add_command(command)
            for command in manifest.table_commands:
                table.add_command(command)
        return [odds, table]


@cache
def load(*more: str) -> Catalog:
    """Load every package in `bot.games` and `bot.features`, and any `more` that are named."""
    packages = [*_packages_in(games), *_packages_in(features), *more]
    by_package = {"bot.table": KERNEL} | _import_manifests(packages)
    check_manifests(by_package)
    manifests = _in_order(by_package.values())

    kinds = {}
    handlers = {}
    for manifest in manifests:
        for tracker_class in manifest.trackers:
            kinds[kind_of(tracker_class)] = tracker_class
        for handler in manifest.buttons:
            handlers[handler.button.action] = handler
    return Catalog(
        manifests=manifests,
        kinds=kinds,
        replies=_replies(manifests),
        handlers=handlers,
        games=_games(manifests),
        shortcuts=_shortcuts(manifests),
    )


def _shortcuts(manifests: Sequence[Manifest]) -> dict[str, BoundShortcut]:
    """Pair each button of `/play` with its command, and with its package's game, if any.

    `/play` offers the blank character sheet of the game whose roll button it shows.
    """
    shortcuts = {}
    for manifest in manifests:
        game = manifest.vocabulary.name if manifest.vocabulary else ""
        for shortcut in manifest.shortcuts:
            commands_by_name = dict(commands_of(manifest))
            command = commands_by_name[shortcut.command]
            assert isinstance(command, Command), "the manifests have been checked"
            shortcuts[shortcut.command] = BoundShortcut(shortcut, command, blank_sheet_game=game)
    return shortcuts


def _replies(manifests: Sequence[Manifest]) -> Replies:
    """Gather the functions that make cards and their buttons."""
    cards: dict[type[Tracker], CardOf] = {}
    offers: dict[type[Offer], OfferButtons] = {}
    on_any_card = []  # Each of these adds buttons to the cards of other packages.
    for manifest in manifests:
        cards.update(manifest.cards)
        offers.update(manifest.offers)
        if manifest.on_any_card:
            on_any_card.append(manifest.on_any_card)
    return Replies(cards, offers, on_any_card)


def _games(manifests: Sequence[Manifest]) -> Games:
    """Gather the vocabularies and hooks by which packages work together without imports."""
    vocabularies = []
    rollers = {}
    # By kind of tracker, the function that skips a player who is away or late.
    skip_absent: dict[type[Tracker], SkipAbsent] = {}
    # By class of event, the functions to call when a move fires such an event.
    reactions: dict[type, list[Reaction]] = {}
    for manifest in manifests:
        if manifest.vocabulary:
            vocabularies.append(manifest.vocabulary)
        for roller in manifest.rollers:
            rollers[roller.name] = roller
        skip_absent.update(manifest.skip_absent)
        for event, reaction in manifest.reactions.items():
            reactions.setdefault(event, []).append(reaction)
    return Games(
        vocabularies=tuple(vocabularies),
        rollers=rollers,
        skip_absent=skip_absent,
        reactions=reactions,
    )


def _packages_in(parent: ModuleType) -> list[str]:
    """List the module name of every folder in `parent` that has Python in it.

    A folder with no `__init__.py` is listed too, so that it causes an error and is not ignored.
    """
    packages = []
    for folder in sorted(Path(parent.__path__[0]).iterdir()):
        has_source = any(folder.rglob("*.py"))
        if has_source:
            packages.append(f"{parent.__name__}.{folder.name}")
    return packages


def _import_manifests(packages: Iterable[str]) -> dict[str, Manifest]:
    """Return each package's manifest.

    A package that draws on the others, as help does, has as its `MANIFEST` a function that builds
    one. That function is given the list of the manifests that are not built by functions.
    """
    declared = {package: getattr(import_module(package), "MANIFEST", None) for package in packages}
    ready = _in_order(value for value in declared.values() if isinstance(value, Manifest))
    manifests = {}
    for package, declaration in declared.items():
        manifest = declaration(ready) if callable(declaration) else declaration
        if not isinstance(manifest, Manifest):
            raise BadManifest(f"{package} has no MANIFEST in its __init__.py.")
        manifests[package] = manifest
    return manifests


def _in_order(manifests: Iterable[Manifest]) -> list[Manifest]:
    """Sort them as they appear in `/help`, `/odds` and `/table`."""
    return sorted(manifests, key=lambda manifest: manifest.order)
