"""SQL, with no permissions or prose: load a table, run a move, save what it changed."""
