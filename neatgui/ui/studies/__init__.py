"""The workbench's experiments: their state and their controls."""
