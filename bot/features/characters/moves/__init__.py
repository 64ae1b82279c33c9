"""Moves on characters and their sheets."""
