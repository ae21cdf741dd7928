"""Networks that the user edits, and the experiments done on them. No Qt."""
