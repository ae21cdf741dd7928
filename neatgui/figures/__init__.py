"""Pictures of records, painted the same way in a pane and on an exported page."""
