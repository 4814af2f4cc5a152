"""Clicks that come faster than they can be answered."""

from whosang.chat import client
from whosang.chat.buttons import button, view, whisper


async def test_past_the_limit_a_click_is_dropped_without_acting(scene, monkeypatch):
    acted = []

    async def act(interaction):
        acted.append(interaction.user.id)
        await whisper(interaction, "Done")

    scene.bot.actions["act"] = act

    @scene.bot.command()
    async def offer(ctx):
        await ctx.send("Press", view=view([button("Go", "act")]))

    offered = await scene.say("!offer")
    monkeypatch.setattr(client, "CLICK_LIMIT", 0)
    assert not (await scene.ana.click(offered, label="Go")).acknowledged
    monkeypatch.setattr(client, "CLICK_LIMIT", 1)
    for player in scene.ben, scene.cho:
        assert (await player.click(offered, label="Go")).acknowledged
    assert acted == [scene.ben.id, scene.cho.id]
