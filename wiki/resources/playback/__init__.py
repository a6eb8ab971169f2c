"""Plays video and sound, converting a few seconds at a time whatever the browser cannot play itself."""
