"""Markdown as the visual editor holds it: a ProseMirror document, and beside it the lines that each block came from.

The editor's `writer.js` turns a document back into Markdown, and gives every block that is unchanged its own lines.
"""

from wiki.markup.editing.blocks import Reading, read

__all__ = ["Reading", "read"]
