"""Rename stored kinds and fields. This step of the upgrade is last, so others see the old names."""

from bot.upgrades import Json

NEW_KINDS = {"habits": "last-used"}
NEW_FIELDS = {"gms": {"seats": "appointed"}, "tracks": {"points": "tracks"}}
"""By the tracker's old kind: each renamed field's old name, with its new one."""


def with_new_names(tracker: Json) -> Json:
    """Return the tracker with its kind and its fields renamed."""
    kind = tracker["kind"]
    new_fields = NEW_FIELDS.get(kind, {})
    renamed = {}
    for field, value in tracker.items():
        new_field = new_fields.get(field, field)
        renamed[new_field] = value
    renamed["kind"] = NEW_KINDS.get(kind, kind)
    return renamed


def reversal_with_new_names(reversal: Json) -> Json:
    """Rename within an undo record, whose `before` is the tracker that it restores, if any."""
    if not reversal["before"]:
        return reversal
    return reversal | {"before": with_new_names(reversal["before"])}


def timer_with_new_purpose(timer: Json) -> Json:
    if timer["purpose"] == "rest":  # The wait between two presses of the Nudge button.
        return timer | {"purpose": "cooldown"}
    return timer
