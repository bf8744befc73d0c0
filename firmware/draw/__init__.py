"""Turns views into frames. Nothing here changes the game."""
