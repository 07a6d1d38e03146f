"""The notebook for the boxed game, which is played on cardboard. It needs no lobby or game."""
