"""How a round, its reveal and a podium look."""

from typing import Any
from urllib.parse import quote_plus

import discord
from discord import ButtonStyle, ui

from whosang.chat.buttons import button, view
from whosang.chat.render import GOLD, GREEN, PURPLE, label, safe
from whosang.games.match import Match, Round
from whosang.games.question import Question
from whosang.games.scoring import HINT_COST, SOLO_CAP
from whosang.text.counts import counted

Card = dict[str, Any]  # keyword arguments of `send` and `edit`
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NAMED = 8


def clue_text(question: Question, *, explicit: bool) -> str:
    """The clue as a quotation."""
    lines = [f"> {safe(line, 400, explicit=explicit)}" for line in question.clue.splitlines()]
    return "\n".join(["Words from the song:"] * question.is_words + lines)


def choice_buttons(action: str, match: Match, *, explicit: bool, revealed: bool = False) -> list[ui.Button[ui.View]]:
    """The latest round's choices, in as few rows as keep them readable on a phone."""
    question = match.round.question
    longest = max(map(len, question.choices))
    per_row = 4 if longest <= 10 else 2 if longest <= 24 else 1
    shown = ButtonStyle.secondary if revealed else ButtonStyle.primary
    return [
        button(
            label(choice, explicit=explicit),
            action,
            *(match.id, match.round.number, index),
            style=ButtonStyle.success if revealed and index == question.answer else shown,
            row=index // per_row,
            disabled=revealed,
        )
        for index, choice in enumerate(question.choices)
    ]


def round_card(match: Match, *, explicit: bool, reads_chat: bool) -> Card:
    """An open round."""
    current, options = match.round, match.options
    embed = _frame(match, PURPLE, explicit=explicit)
    how = ("Type your answer or press **Guess**. " if reads_chat else "Press **Guess** to answer. ") * options.typed
    how += "🤖 I'm playing this one too. " * (current.question.bot_pick is not None)
    embed.description = f"{embed.description}\n\n{how}Ends <t:{round(current.deadline)}:R>.".strip()
    ids = (match.id, current.number)
    if options.typed:
        items = [button("Guess", "guess", *ids, style=ButtonStyle.primary, row=4)]
    else:
        items = choice_buttons("pick", match, explicit=explicit)
    if current.question.hints:
        items.append(button(f"Hint (−{HINT_COST:.0%})", "hint", *ids, row=4))
    return {"embed": embed, "view": view([*items, button("Skip", "skip", *ids, row=4)])}


def reveal_card(match: Match, versus: tuple[int, int] | None, *, explicit: bool) -> Card:
    """A settled round: the answer, who had it, and how the bot did."""
    current = match.round
    question = current.question
    embed = _frame(match, GREEN, explicit=explicit)
    about = [question.song if question.clue else "", question.fact]
    story = "\n".join(safe(line, 400, explicit=explicit) for line in about if line)
    embed.add_field(name=f"✅ {safe(question.solution, explicit=explicit)}", value=story or "\u200b", inline=False)
    embed.add_field(name="Who got it", value=_winners(match), inline=False)
    if question.bot_pick is not None:
        embed.add_field(name="🤖 My pick", value=_bot_line(current, versus, explicit=explicit), inline=False)
    if not match.is_over:
        leaders = " · ".join(f"{label(match.names[player], 32)} {points}" for player, points in match.scores()[:3])
        embed.set_footer(text=f"{leaders} · next round in a moment".removeprefix(" · "))
    items = [] if match.options.typed else choice_buttons("pick", match, explicit=explicit, revealed=True)
    if question.song:
        items.append(ui.Button(label="Listen", url=listen_url(question), row=4))
    if question.clue_ids:
        items.append(button("Bad clue", "retire", *question.clue_ids, row=4))
    return {"embed": embed, "view": view(items)}


def podium_card(match: Match, uncounted: int, note: str) -> Card:
    """The end of a match."""
    scores = match.scores()
    lines = []
    for player, points in scores[:10]:
        rank = 1 + sum(other > points for _, other in scores)
        right = sum(past.is_right(player) for past in match.rounds)
        place = MEDALS.get(rank, f"{rank}.") if points else "▫️"
        lines.append(
            f"{place} **{safe(match.names[player], 70)}** · {counted(points, 'point')} · {right}/{len(match.rounds)}"
        )
    if duels := [past.duel for past in match.rounds if past.duel]:
        lines.append(f"\n🤖 This match: humans {sum(duel[0] for duel in duels)}, bot {sum(duel[1] for duel in duels)}")
    title = "Nobody's playing, so I'll stop here" if match.is_abandoned and not match.stopped else "🏆 Final scores"
    embed = discord.Embed(title=title, description="\n".join([*(lines or ["Nobody answered."]), note]), colour=GOLD)
    if uncounted:
        embed.set_footer(text=f"Solo rounds add up to {SOLO_CAP:,} points a day to the leaderboard. Bring a friend!")
    again = button("Play again", "again", match.id, style=ButtonStyle.primary)
    return {"embed": embed, "view": view([again, button("Leaderboard", "standings")])}


def listen_url(question: Question) -> str:
    """A search for the song, without any word that would be masked."""
    query = " ".join(
        word for word in label(question.song.replace("” by ", " ").lstrip("“"), 120).split() if "•" not in word
    )
    return f"https://www.youtube.com/results?search_query={quote_plus(query)}"[:512]


def _frame(match: Match, colour: discord.Colour, *, explicit: bool) -> discord.Embed:
    question = match.round.question
    prompt = safe(question.prompt, 600, explicit=explicit)
    if question.clue:
        embed = discord.Embed(title=prompt, description=clue_text(question, explicit=explicit), colour=colour)
    else:
        embed = discord.Embed(title="Chart trivia", description=f"**{prompt}**", colour=colour)
    heading = f"Round {match.round.number} of {match.options.rounds} · {match.options.describe()}"
    return embed.set_author(name=label(heading.removesuffix(" · "), 200))


def _winners(match: Match) -> str:
    current = match.round
    lines = []
    for guess in current.winners[:_NAMED]:
        streak = match.streak(guess.player) + 1
        line = f"**{safe(match.names[guess.player], 70)}** +{guess.points} ({guess.at - current.opened_at:.1f} s)"
        lines.append(line + f" 🔥 {streak} in a row" * (streak >= 3))
    if len(current.winners) > _NAMED:
        lines.append(f"and {len(current.winners) - _NAMED} more")
    return "\n".join(lines) or ("Nobody!" if current.guesses else "Nobody answered.")


def _bot_line(current: Round, versus: tuple[int, int] | None, *, explicit: bool) -> str:
    question = current.question
    assert question.bot_pick is not None
    why = ", ".join(f"“{safe(word, 40, explicit=explicit)}”" for word in question.bot_words)
    outcome = "Got it!" if question.bot_pick == question.answer else "Oops."
    line = safe(question.choices[question.bot_pick], explicit=explicit) + f", because of {why}" * bool(why)
    line += f". {outcome}"
    return line + (f"\nAll time: humans {versus[0]:,}, bot {versus[1]:,}" if versus else "")
