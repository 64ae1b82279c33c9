"""The core of the bot: a table, what it keeps and who plays at it. It uses no Discord or SQL.

A *table* is all that is kept for one channel. Each thing in it, such as a clock or a character
sheet, is a *tracker*. A *move* is a plain function of a `Table`. It changes trackers and says what
happened, or it raises a `Refusal` and its changes are thrown away.

Start reading at `tracker.py`, `table.py` and `move.py`.
"""
