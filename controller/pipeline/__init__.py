"""Joins the bridges to the table and the table to the lights. Pure: bytes and the time go in."""
