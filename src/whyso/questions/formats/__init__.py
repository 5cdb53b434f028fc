"""One reader for each format of quiz or claims file."""
