"""Plays stories: scenes at the table, in plain text, through the real core on a fake clock."""
