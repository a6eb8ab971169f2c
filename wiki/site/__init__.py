"""The standalone project. It names the optional apps only as strings."""
