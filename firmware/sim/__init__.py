"""The firmware on the mock machine: scripted on a virtual clock, or live."""
