"""Fonts and sprites, drawn for this project and kept as text that anyone can edit."""
