"""Carry what the games lend to the features' moves, which may not import them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bot.table.vocabulary import Vocabulary, keyed, trait_key


@dataclass(frozen=True, eq=False)
class Games:
    """What every manifest lends to moves."""

    vocabularies: tuple[Vocabulary, ...] = ()
    rollers: Mapping[str, Any] = field(default_factory=dict)
    """Read these through `rollers.rollers_of`, which knows their type."""
    reactions: Mapping[type, Sequence[Callable[[Any, Any], None]]] = field(default_factory=dict)
    """`Table.announce` calls those that are listed under the type of its event."""
    going_on: Mapping[type, Callable[[Any, Any, bool], bool]] = field(default_factory=dict)
    """`Table.go_on_without` calls the one that is listed under the type of its tracker."""

    @cached_property
    def short_names(self) -> dict[str, str]:
        """Map each abbreviation, such as `dex`, to its trait."""
        return {short: name for each in self.vocabularies for short, name in each.short.items()}

    @cached_property
    def rated_tracks(self) -> set[str]:
        """Return the keys of the tracks that are ratings too, such as Willpower."""
        return {trait_key(name) for each in self.vocabularies for name in each.rated_tracks}

    @cached_property
    def spent(self) -> set[str]:
        """Return the keys of the tracks that start full, where a bare figure is the maximum."""
        others = {trait_key(name) for each in self.vocabularies for name in each.tracks}
        return self.rated_tracks | (others - self.filling_tracks)

    @cached_property
    def filling_tracks(self) -> set[str]:
        """Return the keys of the tracks that start empty, such as Stress."""
        return {trait_key(name) for each in self.vocabularies for name in each.filling_tracks}

    @cached_property
    def usual_maxima(self) -> dict[str, int]:
        """Map a track's key to the maximum that it gets if the sheet gives none."""
        return {trait_key(x): n for each in self.vocabularies for x, n in each.usual_maxima.items()}

    @cached_property
    def ceilings(self) -> dict[str, int]:
        """Map a track's key to the points that it may hold whatever its rating."""
        return {
            trait_key(name): n for each in self.vocabularies for name, n in each.ceilings.items()
        }

    def own_tracks(self, traits: Collection[str]) -> dict[str, int | None]:
        """Return by key the `own_tracks` of each game that knows one of these traits."""
        tracks: dict[str, int | None] = {}
        for game in self.vocabularies:
            if game.own_tracks and game.knows_any(traits):
                tracks |= keyed(game.own_tracks)
        return tracks

    def why_no_detail(self, label: str, text: str) -> str:
        """Return a game's advice if this must not be kept as a detail, or else nothing."""
        for game in self.vocabularies:
            advice = game.why_no_detail(label, text) if game.why_no_detail else ""
            if advice:
                return advice
        return ""


NO_GAMES = Games()
