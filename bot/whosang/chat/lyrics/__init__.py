"""Pasted lyrics in chat: how they arrive, and what the bot says of them."""
