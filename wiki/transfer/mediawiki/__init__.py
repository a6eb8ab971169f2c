"""Reads MediaWiki's XML dumps: `dump` spools one, `templates` expands wikitext, and `rendering` makes HTML of it."""
