"""The main window: its rail, menus and notices."""
