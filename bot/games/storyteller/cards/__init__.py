"""Storyteller's cards."""
