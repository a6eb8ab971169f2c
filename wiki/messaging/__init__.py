"""Direct messages and emoji (Patel 2022, section III.A). Nothing here is indexed, logged as a view or recommended."""
