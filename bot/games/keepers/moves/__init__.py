"""Moves of Keepers in the Dark."""
