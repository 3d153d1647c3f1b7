"""Reading and writing games, charts and BJTables files."""
