"""Exact values: dealer outcomes, moves, charts, house edges and indices."""
