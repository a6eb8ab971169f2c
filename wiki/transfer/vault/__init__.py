"""Reads folders of Markdown, as Obsidian and GitHub wikis save them."""
