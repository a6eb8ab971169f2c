"""Shows an EPUB a chapter at a time, and a CBZ a page at a time."""
