"""`tallykeeper demo`: the real bot and a real database, on a simulated Discord in the browser."""
