"""Editing the workbench's network in each of its views."""
