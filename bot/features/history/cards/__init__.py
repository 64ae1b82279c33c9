"""The cards of the history, the recap and the dice statistics."""
