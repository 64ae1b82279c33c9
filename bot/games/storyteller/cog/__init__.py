"""Storyteller's commands."""
