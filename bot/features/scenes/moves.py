"""Start, list and end scenes.

A *scene* is a thread or linked channel with trackers of its own, such as clocks and fights. It is
identified by its channel's id, which `scene.scene` and `table.scene` hold. None stands for the
table outside all scenes. A scene's `cast` says which character each member plays there.

A table's id (`table.state.id`) is that of its own channel. `table.say` writes the public reply, and
`table.to_actor` a private one.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bot.table.people import member_by_id
from bot.table.refusal import Offer, Refusal
from bot.table.scenes import MAX_SCENES, Scene, scene_of
from bot.table.table import Table
from bot.table.text import MAX_NAME, clean, fold, shorten
from bot.table.timers import Place
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS, fingerprint

MAX_SCENE_NAME_IN_SUFFIX = 20

NameKey: TypeAlias = tuple[str, ...]
"""A tracker's `clash_key`. Two trackers with the same one would clash if they shared a scene."""


@dataclass(frozen=True)
class EndScene(Offer):
    """An offer of the buttons that end a scene, under the list of what is open in it."""

    scene_id: str
    fingerprint: str
    """A hash of that list. If it differs when a button is pressed, the GM gets a new list."""
    has_open_trackers: bool
    can_pass: bool
    """Whether the table can take over all that is open in the scene."""


class Transfer(NamedTuple):
    """A scene's tracker, and what it becomes when it passes to the table."""

    in_scene: Tracker
    at_table: Tracker


def start(table: Table, name: str) -> None:
    """Make this thread or linked channel a scene, for `/scene start` and `/table link`."""
    table.require_or_become_gm("start a scene")
    channel = table.state.place.channel
    if channel == table.state.id:
        raise Refusal(
            "This channel is the table itself. Start a scene in one of its threads, or in another "
            "channel with `/table link` and `scene`."
        )
    if table.scene == channel:
        raise Refusal("This channel is a scene already. `/scene end` ends it.")
    if len(table.in_any_scene(Scene)) >= MAX_SCENES:
        raise Refusal(f"A table holds at most {MAX_SCENES} scenes. End one first.")

    scene_name = clean(name)[:MAX_NAME] or "A scene"
    scene = Scene(name=scene_name, scene=channel)
    enclosing_scene = scene_of(table)
    if enclosing_scene:  # Whoever has been playing in this thread goes on as the same character.
        scene = scene.but(cast=enclosing_scene.cast)
    table.put_in(channel, scene)
    table.say.verdict(f"{table.me} started a scene in <#{channel}>.")
    table.say.words(
        "It has its own actions, fight, clocks and history. It shares the table's GMs, house "
        "rules, sheets and tracks, and the clocks that are `everywhere`."
    )


def show_all(table: Table) -> None:
    """List the table's scenes for a GM, for `/scene list`."""
    table.require_gm("list the scenes")
    scenes = table.in_any_scene(Scene)
    if not scenes:
        table.to_actor.verdict(f"No scene. {Scene.how_to_start}")
        return
    table.to_actor.verdict(f"Scenes: {len(scenes)}")
    for scene in scenes:
        open_count = len(_own_trackers(table, scene))
        table.to_actor.change(f"- {scene.summary(table)}: {open_count} open")


def ask_to_end(table: Table, name: str | None) -> None:
    """List what is open in a scene, and offer to pass that on or to close it, for `/scene end`."""
    table.require_gm("end a scene")
    scene = _find_scene(table, name)
    transfers, obstacle = _transfers_to_list(table, scene)
    rows = _describe_open_trackers(table, scene, transfers)

    table.to_actor.verdict(f"End the scene in <#{scene.scene}>?")
    for row in rows:
        table.to_actor.change(row)
    if obstacle:
        table.to_actor.words(f"These cannot pass to the table. {obstacle} Or **Close them**.")
    elif rows:
        table.to_actor.words(
            "**Confirm** shows these to the whole table, where they go on; what is hidden stays "
            "hidden. **Close them** ends the scene and shows nothing."
        )
    else:
        table.to_actor.words("Nothing is open in it.")

    offer = EndScene(
        scene_id=scene.id,
        fingerprint=_fingerprint_of_list(table, scene),
        has_open_trackers=bool(rows),
        can_pass=obstacle is None,
    )
    table.offer(offer, private=True)


def end_and_pass_on(table: Table, scene_id: str, pressed_fingerprint: str) -> None:
    """End a scene and pass its trackers to the table, for the GM-only **Confirm** button."""
    scene = _find_scene(table, scene_id)
    if pressed_fingerprint != _fingerprint_of_list(table, scene):
        _list_again(table, scene)
        return

    transfers = _plan_transfers(table, scene)
    for tracker in _character_trackers_changed_in(table, scene):
        table.put_in(scene=None, tracker=tracker.but(changed_in=None))
    _remove_scene(table, scene, outcome="What was open there has passed to the table.")
    for transfer in transfers:
        table.put_in(scene=None, tracker=transfer.at_table)

    _move_timers_to_table(table, transfers)


def _move_timers_to_table(table: Table, transfers: Sequence[Transfer]) -> None:
    """Have the transferred trackers' reminders and ticks posted in the table's own channel."""
    transferred_ids = {transfer.in_scene.id for transfer in transfers}
    tables_own_place = Place(channel=table.state.id, home=table.state.id)
    for timer in table.timers:
        if timer.tracker_id in transferred_ids:
            table.timers.put(timer.but(place=tables_own_place))


def end_and_close(table: Table, scene_id: str, pressed_fingerprint: str) -> None:
    """End a scene along with all that is open in it, for the GM-only **Close them** button.

    The characters' trackers keep their `changed_in`, so nothing of the scene shows elsewhere.
    """
    scene = _find_scene(table, scene_id)
    if pressed_fingerprint != _fingerprint_of_list(table, scene):
        _list_again(table, scene)
        return
    _remove_scene(table, scene, outcome="What was open there is closed.")


def _find_scene(table: Table, name: str | None) -> Scene:
    """Find the scene of that name, id or channel mention, or with None this channel's.

    A name lets a GM end a scene from another channel, as they must if its own was deleted.
    """
    for scene in table.in_any_scene(Scene):
        if name is None:
            if scene.scene == table.scene:
                return scene
        elif _is_called(scene, name):
            return scene
    raise Refusal("That is no scene. Use this in its channel, or see `/scene list`.")


def _is_called(scene: Scene, name: str) -> bool:
    channel_mention = f"<#{scene.scene}>"
    return name in (scene.id, channel_mention) or fold(scene.name) == fold(name)


def _own_trackers(table: Table, scene: Scene) -> list[Tracker]:
    """List the open trackers that only this scene has, apart from the `Scene` itself."""
    trackers = []
    for tracker in table.in_scene(scene.scene).all(Tracker):
        if not tracker.is_in_every_scene and tracker.id != scene.id:
            trackers.append(tracker)
    return trackers


def _character_trackers_changed_in(table: Table, scene: Scene) -> list[Tracker]:
    """List the characters' trackers, such as wounds, that were last changed in this scene.

    They follow the character everywhere, but only this scene's board lists them until their
    `changed_in` is cleared.
    """
    players_view = table.seen_by(PLAYERS).in_scene(scene.scene)
    trackers = []
    for seen_tracker in players_view.listed(Tracker):
        has_heading_on_board = bool(seen_tracker.board_section)
        if has_heading_on_board and seen_tracker.changed_in == scene.scene:
            tracker_with_secrets = table.trackers[seen_tracker.id]
            trackers.append(tracker_with_secrets)
    return trackers


def _plan_transfers(table: Table, scene: Scene) -> list[Transfer]:
    """Work out what each of the scene's trackers becomes at the table. Refuse if one cannot go."""
    table_trackers = table.in_scene(scene=None).unordered(Tracker)
    trackers_by_name = {tracker.clash_key: tracker for tracker in table_trackers}
    transfers = []
    for tracker in _own_trackers(table, scene):
        at_table = _resolve_name_clash(tracker, scene, trackers_by_name)
        trackers_by_name[at_table.clash_key] = at_table
        transfers.append(Transfer(in_scene=tracker, at_table=at_table))
    if transfers:  # A scene that adds nothing can end even if the table is over a limit.
        _check_quotas(trackers_by_name.values())
    return transfers


def _resolve_name_clash(
    tracker: Tracker, scene: Scene, trackers_by_name: Mapping[NameKey, Tracker]
) -> Tracker:
    """Return what a scene's tracker becomes at the table, where its name may be taken.

    If it is taken, the two trackers are merged. If they cannot be, the scene's is renamed.
    """
    namesake = trackers_by_name.get(tracker.clash_key)
    if namesake is None:
        return tracker
    merged = namesake.merged(tracker)
    if merged:
        return merged
    if not tracker.name:  # A tracker with no name, such as a fight, cannot be renamed.
        raise Refusal(
            f"The scene and the table each have a {tracker.noun}. Finish or end one first."
        )
    return _with_scene_in_name(tracker, scene, taken=trackers_by_name.keys())


def _with_scene_in_name(tracker: Tracker, scene: Scene, taken: Collection[NameKey]) -> Tracker:
    """Rename "Alarm" to "Alarm (Vault)", or if that is taken to "Alarm (Vault 2)", and so on."""
    scene_name = shorten(scene.name, MAX_SCENE_NAME_IN_SUFFIX)
    suffix = f" ({scene_name})"
    number = 1
    while True:
        room_for_name = MAX_NAME - len(suffix)
        renamed = tracker.but(name=tracker.name[:room_for_name] + suffix)
        if renamed.clash_key not in taken:
            return renamed
        number += 1
        suffix = f" ({scene_name} {number})"


def _check_quotas(trackers: Iterable[Tracker]) -> None:
    """Refuse if the table would hold more trackers of some kind than its limit."""
    counts_by_quota = Counter(tracker.quota for tracker in trackers)
    for quota, count in counts_by_quota.items():
        if quota and count > quota.limit:
            raise Refusal(
                f"The table would hold {count} {quota.plural_noun}, "
                f"and the limit is {quota.limit}. End or delete some first."
            )


def _transfers_to_list(table: Table, scene: Scene) -> tuple[list[Transfer], Refusal | None]:
    """Return the planned transfers, and None.

    If the trackers cannot pass to the table, return each of them unchanged, and the reason.
    """
    try:
        return _plan_transfers(table, scene), None
    except Refusal as obstacle:
        trackers = _own_trackers(table, scene)
        unchanged = [Transfer(in_scene=tracker, at_table=tracker) for tracker in trackers]
        return unchanged, obstacle


def _describe_open_trackers(table: Table, scene: Scene, transfers: Sequence[Transfer]) -> list[str]:
    """Write a row for each thing that is open in the scene, with what would become of it."""
    view = table.in_scene(scene.scene)
    rows = []
    for in_scene, at_table in transfers:
        summary = in_scene.summary(view)
        if not summary:  # It is a record that no list shows.
            continue
        is_merged = at_table.id != in_scene.id
        if is_merged:
            rows.append(f"- {summary} → joins the table's own")
        elif at_table.name != in_scene.name:
            rows.append(f"- {summary} → renamed {at_table}")
        else:
            rows.append(f"- {summary}")
    for tracker in _character_trackers_changed_in(table, scene):
        rows.append(f"- {tracker.summary(view)} (stays on the character)")
    return rows


def _fingerprint_of_list(table: Table, scene: Scene) -> str:
    """Hash the facts behind the list of `/scene end`, so that a press can tell if they changed."""
    transfers, _obstacle = _transfers_to_list(table, scene)
    return fingerprint(transfers, _character_trackers_changed_in(table, scene))


def _list_again(table: Table, scene: Scene) -> None:
    table.to_actor.verdict("That list is out of date.")
    ask_to_end(table, scene.id)


def _remove_scene(table: Table, scene: Scene, *, outcome: str) -> None:
    """Remove the scene and its own trackers, and announce that.

    The scene is named only in its own channel, since players elsewhere may not know of it.
    """
    table.entry.leave_undo_to_gms()
    table.reply.skip_turn_pings()  # Whoever was awaited in the scene is not pinged a second time.
    tracker_ids = [tracker.id for tracker in _own_trackers(table, scene)]
    ids_to_remove = [scene.id, *tracker_ids]
    table.overwrite(gone=ids_to_remove)

    channel_and_its_parent = (table.state.place.channel, table.state.place.home)
    is_in_this_channel = scene.scene in channel_and_its_parent
    if not is_in_this_channel:
        table.say.verdict(f"{table.me} ended a scene. {outcome}")
        return
    table.say.verdict(f"{table.me} ended the scene in <#{scene.scene}>. {outcome}")
    table.say.words("From now on this channel shares the table's actions and clocks.")
    _announce_changes_of_character(table, scene)


def _announce_changes_of_character(table: Table, scene: Scene) -> None:
    """Say whom each member plays from now on, if they played someone else in the scene."""
    for scene_character in scene.cast:
        if scene_character.member is None:  # An NPC
            continue
        table_character = member_by_id(table, scene_character.member)
        if table_character.key != scene_character.key:
            table.say.words(
                f"The player of {scene_character} plays {table_character} here from now on."
            )
