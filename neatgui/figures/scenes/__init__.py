"""The selected genome at its task."""
