"""The window of the duplicate bridge scorer."""
