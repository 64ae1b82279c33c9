"""Discord: interactions in, messages out, in time. Knows no feature and no game."""
