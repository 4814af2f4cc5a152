"""The pages of `chart`, `decade`, `song` and `artist`. Each is a plain function, run off the event loop."""
