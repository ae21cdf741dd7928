"""Pictures of the workbench's experiments."""
