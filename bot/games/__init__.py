"""One package for each game, with a `MANIFEST`. Nothing outside it imports it or its rules."""
