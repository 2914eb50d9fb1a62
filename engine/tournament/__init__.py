"""Blind levels, places and prizes. Nothing here knows of a table, so tables could share them."""
