"""The Compare layout."""
