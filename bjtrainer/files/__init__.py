"""Folders, text as people save it, and atomic saves."""
