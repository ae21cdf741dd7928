"""Compiled building blocks that methods and tasks share."""
