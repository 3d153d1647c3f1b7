"""Everything that uses Qt, with a folder for each page."""
