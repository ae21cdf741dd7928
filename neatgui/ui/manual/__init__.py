"""The manual, read offline."""
