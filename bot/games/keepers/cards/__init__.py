"""The cards and forms of a heist."""
