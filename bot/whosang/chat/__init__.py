"""Everything that imports discord: the client, its cogs and views, and the demo."""
