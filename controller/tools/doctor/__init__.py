"""Examines a real table, and gives the fix for whatever is wrong with it."""
