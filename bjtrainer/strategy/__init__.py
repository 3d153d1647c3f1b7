"""What a player decides: counting, playing and betting, bundled as a game."""
