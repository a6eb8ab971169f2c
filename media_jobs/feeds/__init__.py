"""RSS and Atom feeds, whose entries become a group's threads."""
