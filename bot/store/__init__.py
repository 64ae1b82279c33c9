"""SQLAlchemy: load a table, run a move, save its changes and its journal entry."""
