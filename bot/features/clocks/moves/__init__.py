"""Moves on clocks."""
