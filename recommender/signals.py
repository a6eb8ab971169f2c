"""Sent when history is deleted, for whatever else a project keeps about what its members view."""

from django.dispatch import Signal

# user, kind, item_id: they removed one item from their history
item_forgotten = Signal()

# user: they cleared their whole history
history_cleared = Signal()

# before: history from before this time has been deleted
history_expired = Signal()
