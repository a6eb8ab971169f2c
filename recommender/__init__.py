"""Recommends any registered model, from its text and from who viewed what."""
