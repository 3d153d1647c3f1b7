"""The practice table, grading, drills and the coach, with no Qt."""
