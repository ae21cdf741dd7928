"""Exports: what can be asked for, the pages that it makes, and the files that they go into."""
