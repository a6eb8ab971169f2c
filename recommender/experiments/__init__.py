"""Compares methods on the running site (Samet 2009, 4.6)."""
