"""Moves of classic Storyteller."""
