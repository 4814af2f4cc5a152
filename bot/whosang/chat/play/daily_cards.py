"""How the daily puzzle looks."""

from datetime import UTC, datetime, timedelta

import discord
from discord import ButtonStyle

from whosang.chat.buttons import button, view
from whosang.chat.play.round_cards import Card, choice_buttons, clue_text, listen_url
from whosang.chat.render import GOLD, PURPLE, safe
from whosang.games.daily import puzzle_number
from whosang.games.match import Match
from whosang.games.question import Question
from whosang.store.dailies import Attempt
from whosang.text.counts import counted


def invitation(day: str) -> Card:
    """The public card whose button opens each player's private attempt."""
    text = "Five songs, the same for everyone, one attempt each. Only you see your answers."
    embed = discord.Embed(title=f"WhoSang Daily #{puzzle_number(day)}", description=text, colour=PURPLE)
    return {"embed": embed, "view": view([_play_button()])}


def question_card(match: Match) -> Card:
    """The open question, under the answer to the one before."""
    current = match.round
    embed = discord.Embed(
        title=current.question.prompt, description=clue_text(current.question, explicit=False), colour=PURPLE
    )
    embed.set_author(
        name=f"Daily #{puzzle_number(match.options.day)} · song {current.number} of {match.options.rounds}"
    )
    content = None
    if current.number > 1:
        before = match.rounds[-2]
        content = (
            f"{'✅ Yes!' if before.is_right(match.starter) else '❌ No.'} That was {safe(before.question.song, 300)}."
        )
    return {"content": content, "embed": embed, "view": view(choice_buttons("daily-pick", match, explicit=False))}


def result_card(day: str, attempt: Attempt, streak: int, questions: list[Question]) -> Card:
    """A finished attempt with its answers, for its player alone."""
    songs = [
        f"{square} [{safe(question.song, 200)}]({listen_url(question)})"
        for square, question in zip(attempt.grid, questions, strict=False)
    ]
    tomorrow = datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(1)
    text = "\n".join(
        [share_text(day, attempt, streak), "", *songs, "", f"Next puzzle <t:{int(tomorrow.timestamp())}:R>."]
    )
    embed = discord.Embed(title="That's today's daily", description=text, colour=GOLD)
    share = button("Share", "daily-share", day, style=ButtonStyle.primary)
    return {"content": None, "embed": embed, "view": view([share])}


def shared_card(name: str, day: str, attempt: Attempt, streak: int) -> Card:
    """A result for the channel, with no spoiler in it."""
    return {"content": f"**{safe(name, 70)}** · {share_text(day, attempt, streak)}", "view": view([_play_button()])}


def share_text(day: str, attempt: Attempt, streak: int) -> str:
    """The grid, as one would paste it anywhere."""
    score = f"{attempt.grid.count('🟩')}/{len(attempt.grid)} · {counted(attempt.points, 'point')}"
    return f"WhoSang Daily #{puzzle_number(day)}\n{attempt.grid} {score}" + f" · 🔥 {streak} days" * (streak > 1)


def _play_button() -> discord.ui.Button[discord.ui.View]:
    return button("Play today's daily", "daily", style=ButtonStyle.primary)
