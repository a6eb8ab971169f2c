"""Photos and videos are sent without the place where they were taken. The file on disk is left as it is."""
