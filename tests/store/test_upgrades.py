"""The steps of `bot.upgrades`, on shapes that no released fixture has."""

import ast
import json

from hypothesis import given
from hypothesis import strategies as st

from bot.catalog import loader
from bot.store.rows import parse_tracker
from bot.store.schema import MIGRATIONS
from bot.table.state import Ledger
from bot.table.text import searchable
from bot.upgrades.columns import search_column
from bot.upgrades.format_5 import TableUpgrade, upgraded_ledger

VERA = {"key": "m1", "name": "Vera", "member": "1"}


def held(kind, number, **fields):
    return {"kind": kind, "id": f"{number:016x}", "revision": number, "holder": VERA, **fields}


def upgraded(*trackers):
    kinds = loader.load().kinds
    return [
        parse_tracker(json.dumps(each), kinds) for each in TableUpgrade(trackers).upgrade_trackers()
    ]


def test_a_migration_imports_nothing_that_may_change():
    imported = set()
    for file in MIGRATIONS.glob("versions/*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    ours = {name for name in imported if name.startswith(("bot", "rules"))}
    assert ours and all(name.startswith("bot.upgrades") for name in ours)


@given(st.text(st.characters() | st.sampled_from("<@1 *:>\\é“−٣\u200d\u3164\u2003")))
def test_an_upgraded_entry_is_found_as_a_new_one_is(text):
    """If the store's rule changes, the next migration must fill the column anew."""
    assert search_column([{"text": text}]) == searchable(text)


def test_pinned_boards_go_into_one_list():
    own = {"home": "1", "channel": "1", "message": "2"}
    of_scene = {"home": "1", "channel": "3", "message": "4", "scene": "3"}
    ledger = Ledger.model_validate(upgraded_ledger({"pin": own, "scene_pins": [of_scene]}, {}))
    assert (ledger.pin_of(None).message, ledger.pin_of(3).message) == (2, 4)


def test_a_full_set_of_tracks_has_room_for_stress_and_edge():
    names = ["Stress", "Other Stress", *(f"Pot {n}" for n in range(18))]
    full = held("tracks", 1, points=[{"name": name, "left": 1, "most": 2} for name in names])
    tracks, _ = upgraded(full, held("track", 2, stress=4, edge=1))
    assert len(tracks.tracks) == 22
    assert (
        tracks.track_named("Stress").points == 4
        and tracks.track_named("Other Stress 2").points == 1
    )


def test_a_rating_called_edge_makes_way_only_for_a_keeper():
    sheet = held("character", 1, name="Vera", traits={"Edge": 4}, specialties={"Edge": "Luck"})
    assert upgraded(sheet)[0].traits == {"Edge": 4}
    boosts = held("boosts", 3, boosts=[{"changes": {"Edge": 1}}])
    macros = held("macros", 4, rolls={"zap": "edge+2", "cut": "razor edge + stress"})
    keepers, boosts, macros, *_ = upgraded(sheet, boosts, macros, held("track", 2, edge=1))
    assert boosts.totals == {"Other Edge": 1}
    assert macros.rolls == {"zap": "Other edge+2", "cut": "razor edge + stress"}
    assert (keepers.traits, keepers.specialties) == ({"Other Edge": 4}, {"Other Edge": "Luck"})


def test_a_short_name_beside_its_whole_one_stays():
    sheet = held("character", 1, name="Vera", traits={"Str": 1, "Strength": 2, "Dex": 3})
    boosts = held("boosts", 2, boosts=[{"changes": {"Dex": 1}}])
    sheet, boosts = upgraded(sheet, boosts)
    assert sheet.traits == {"Str": 1, "Strength": 2, "Dexterity": 3}
    assert boosts.totals == {"Dexterity": 1}


def test_a_werewolf_with_generation_who_was_no_vampire():
    traits = {"Generation": 9, "Vampire": 0, "Gnosis": 2}
    rage = held("tracks", 2, points=[{"name": "Rage", "left": 1, "most": 3}])
    sheet, _ = upgraded(held("character", 1, name="Vera", traits=traits), rage)
    assert sheet.details == {"Creature": "werewolf"}


def test_an_entry_that_could_not_be_undone_still_cannot():
    """Its tracks were changed since by an entry that kept nothing to undo."""
    points = [{"name": "Blood", "left": 1, "most": 2}]
    step = TableUpgrade([held("tracks", 9, points=points), held("track", 3, stress=1)])
    before = held("tracks", 9, points=points) | {"revision": 2}
    stale = {"id": before["id"], "before": before, "left_at": 5, "member": "1"}
    renamed = held("tracks", 9, tracks=points) | {"revision": 2}
    expected = stale | {"before": renamed, "left_at": 0}
    assert step.upgrade_reversals([stale], is_undone=False) == [expected]


def blood(revision, left):
    points = [{"name": "Blood", "left": left, "most": 9}]
    return held("tracks", 9, points=points) | {"revision": revision}


def undoing(before, left_at):
    return {"id": blood(1, 1)["id"], "before": before, "left_at": left_at, "member": "1"}


def test_entries_are_undone_in_order_even_past_a_change_of_stress_that_cannot_be():
    """Entries 4 to 6 changed Blood. Entry 7 changed Stress, and Forget me took its reversals."""
    step = TableUpgrade([blood(6, left=1), held("track", 7, stress=1)])
    revision = step.upgrade_trackers()[0]["revision"]
    for old in (undoing(blood(5, left=2), 6), undoing(blood(4, left=3), 5), undoing(None, 4)):
        (new,) = step.upgrade_reversals([old], is_undone=False)
        assert new["before"]["revision"] < new["left_at"] == revision
        revision = new["before"]["revision"]


def test_stress_stays_in_one_tracker_when_her_first_track_is_undone():
    """Or a wrap-up would take it for new."""
    step = TableUpgrade([blood(6, left=1), held("track", 2, stress=2)])
    (new,) = step.upgrade_reversals([undoing(None, 6)], is_undone=False)
    assert new["id"] == new["before"]["id"] == blood(6, 1)["id"]
    assert [track["name"] for track in new["before"]["tracks"]] == ["Stress"]


def test_habits_keep_the_last_attack_and_lose_the_damage_of_each_pool():
    blow = {"pool": "dex+melee", "damage": "str+2", "kind": "lethal"}
    (habits,) = upgraded(held("habits", 1, blow=blow, damages={"0db10f2c": blow}))
    assert habits.typed_attack.model_dump(exclude_none=True) == blow


def test_the_wait_for_the_next_nudge_goes_on_under_its_new_name():
    timer = {"purpose": "rest", "tracker": "0" * 16, "due": 5000, "place": [1, 1]}
    ledger = Ledger.model_validate(upgraded_ledger({"timers": [timer]}, attendances={}))
    assert [(timer.purpose, timer.due) for timer in ledger.timers] == [("cooldown", 5000)]
