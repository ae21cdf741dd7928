"""Panes: each adds interaction to a figure."""
