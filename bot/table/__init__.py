"""The kernel: a table, what it keeps, and who plays at it. No Discord and no SQL.

A move is a plain function of a `Table`. It changes trackers and says what happened, or raises a
`Refusal`, in which case the table that it was given is thrown away.
"""
