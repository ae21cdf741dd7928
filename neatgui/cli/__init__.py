"""The commands. Each imports only what it needs, so that all start quickly."""
