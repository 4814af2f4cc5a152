"""From source files to library.sqlite."""
