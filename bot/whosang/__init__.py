"""WhoSang: a Discord bot for people who love song lyrics."""
