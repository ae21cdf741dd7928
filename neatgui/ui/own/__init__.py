"""Choosing a problem of the user's own."""
