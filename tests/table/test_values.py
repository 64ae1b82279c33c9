import json

import pytest

from bot.features.clocks.trackers import Clock
from bot.features.tracks.trackers import Track


def test_a_field_is_read_and_written_under_its_stored_key():
    track = Track.model_validate_json('{"name": "Blood", "left": 3, "most": 10}')
    assert track == Track(name="Blood", points=3, maximum=10)
    written = json.loads(track.but(points=2).model_dump_json(exclude_defaults=True))
    assert written == {"name": "Blood", "left": 2, "most": 10}


def test_a_change_to_a_field_that_does_not_exist_is_not_lost_in_silence():
    with pytest.raises(AssertionError, match="filed"):
        Clock(name="Alarm").but(filed=1)


def test_nor_is_a_misspelt_field_hidden_in_silence():
    with pytest.raises(AssertionError, match="filed"):
        Clock(name="Alarm").with_only("filed")
