"""The rules of the games. They take a clock and a random generator as arguments, and never import discord."""
