"""The loop that every method and task shares."""
