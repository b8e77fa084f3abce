"""The frame around every activity: its layout, menus and speech."""
