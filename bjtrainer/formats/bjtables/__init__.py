"""The files of BJTables 1.5, a DOS trainer by Anthony J. Mannucci."""
