"""The simulator's views of the mock machine: a window, a terminal and a GIF."""
