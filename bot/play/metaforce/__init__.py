"""Moves of Metaforce."""
