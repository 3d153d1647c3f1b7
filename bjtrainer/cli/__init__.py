"""Thin commands. Each imports its layers when it runs, so that starting stays quick."""
