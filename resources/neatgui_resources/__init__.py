"""Presets, examples, icons and fonts."""
