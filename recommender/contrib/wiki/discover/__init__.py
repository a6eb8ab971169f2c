"""Leads members beyond their own groups (Samet 2009): similar groups, and popular and rising threads."""
