"""Lessons and bookmarks, and the one player that walks through either."""
