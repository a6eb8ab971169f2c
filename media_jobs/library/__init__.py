"""Shows a media list as works. All of it is derived from the files, and can be made again."""
