"""Between Discord and the rest: interactions in, messages out, in time."""
