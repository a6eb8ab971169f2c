"""The HTTP API and Atom feeds. Each subject's `api.py` uses the same access rules and actions as its views."""
