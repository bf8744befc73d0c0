"""Playing a table and showing it: what the player has seen so far, and how it moves on."""
