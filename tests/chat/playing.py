"""Playing the games through the simulated server."""

from tests.chat.scene import text_of
from whosang.games.match import PAUSE


def running(scene, channel=None):
    """The match in a channel, whose answer a test may peek at."""
    return scene.bot.referee.seats.get((channel or scene.channel).id)


def round_message(scene, channel=None):
    channel = channel or scene.channel
    return next(message for message in channel.history() if message.id == running(scene, channel).round.message)


async def pick(scene, player, right=True, channel=None):
    """Press a right or a wrong choice, and return the private reply."""
    match = running(scene, channel)
    choice = (match.round.question.answer + (not right)) % len(match.round.question.choices)
    pressed = await player.click(
        round_message(scene, channel), custom_id=f"pick:{match.id}:{match.round.number}:{choice}"
    )
    assert pressed.ephemeral
    return text_of(pressed.response)


async def type_in_form(scene, player, text):
    form = await player.click(round_message(scene), label="Guess")
    sent = await player.submit_modal(form, {"text": text})
    assert sent.ephemeral
    return text_of(sent.response)


async def run_out(scene, channel=None):
    """Let the open round run to its end."""
    await scene.env.advance_time(max(0, running(scene, channel).round.closes_at - scene.env.now().timestamp()) + 0.01)


async def next_round(scene, channel=None):
    await run_out(scene, channel)
    await scene.env.advance_time(PAUSE)


async def play_daily(scene, player, right=(True,) * 5):
    """Play an attempt to its end, and return each private screen."""
    shown = (await player.slash(scene.channel, "daily")).response
    screens = [text_of(shown)]
    for is_right in right:
        match = scene.bot.referee.seats[player.id]
        choice = (match.round.question.answer + (not is_right)) % 4
        shown = (await player.click(shown, custom_id=f"daily-pick:{match.id}:{match.round.number}:{choice}")).response
        assert shown.ephemeral
        screens.append(text_of(shown))
    return shown, screens
