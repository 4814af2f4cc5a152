"""The real bot in a simulated server, played in a terminal or a browser with no token and no network."""
