"""Helpers that every subject shares. Nothing here has a model."""
