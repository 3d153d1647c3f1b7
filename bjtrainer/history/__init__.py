"""The SQLite store of every decision."""
