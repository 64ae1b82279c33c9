"""Metaforce's commands."""
