"""A bare discord.py bot that answers "pong": the floor under any bot on the same harness."""

import os

import discord
from discord.ext import commands

bot = commands.AutoShardedBot("!", intents=discord.Intents(guilds=True, guild_messages=True, message_content=True))


@bot.hybrid_command()
async def ping(ctx: commands.Context[commands.AutoShardedBot]) -> None:
    """Answer with a button."""
    view = discord.ui.View().add_item(discord.ui.Button(label="ping", custom_id="pick:0:0:0"))
    view.stop()  # discord.py stores no stopped view; on_interaction hears the button
    await ctx.send("pong", view=view)


@bot.event
async def on_interaction(interaction: discord.Interaction) -> None:
    """Answer a click privately, as WhoSang does."""
    if interaction.type is discord.InteractionType.component:
        await interaction.response.send_message("pong", ephemeral=True)


if __name__ == "__main__":
    bot.run(os.environ["DISCORD_TOKEN"])
