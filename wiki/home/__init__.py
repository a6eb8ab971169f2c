"""What spans subjects: the home pages, a group's trash and a member's own data."""
