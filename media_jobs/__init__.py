"""Background work on the wiki's files."""
