"""Teaches the table which antenna lies under each place, and which tag is on each piece."""
