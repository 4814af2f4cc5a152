"""`whisper` sends plain text by a shortcut through discord.py's internals."""

from whosang.chat.buttons import button, view, whisper


async def test_a_whisper_is_private_pings_nobody_and_can_be_followed_by_another(scene):
    async def twice(interaction):
        await whisper(interaction, f"@everyone {scene.ben.mention}")
        await whisper(interaction, "again")

    scene.bot.actions["twice"] = twice

    @scene.bot.command()
    async def offer(ctx):
        await ctx.send("Press", view=view([button("Go", "twice")]))

    result = await scene.ana.click(await scene.say("!offer"), label="Go")
    assert result.response.ephemeral and result.response.content.startswith("@everyone")
    stored = scene.env.backend.get_message(scene.channel.id, result.response.id)
    assert not (stored.ping_user_ids or stored.allowed_mentions.everyone)
    assert [(followup.content, followup.ephemeral) for followup in result.followups] == [("again", True)]
