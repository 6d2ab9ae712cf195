"""Joins the readers to the table, and the table to the outputs."""
