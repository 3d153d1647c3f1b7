"""Reproducible simulation of a game, and its statistics."""
