"""Recurring jobs whose runs are database rows. The queue only nudges a worker to look."""
