"""Players in many channels at once, and a record of what the bot told them."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from tests.gateway.payloads import buttons_of

CONFIRMED = "Locked in"
LAST_MOMENT = 24  # seconds into a round of 25


@dataclass
class Round:
    channel: object
    message: dict
    choices: list
    players: Iterator
    closes_at: float


class Crowd:
    """Clicks on the rounds that the bot posts, one round after another, or with `spread` evenly over all of them.

    With `spread`, one of the last round's players sits each round out, so that every round runs its full time.
    """

    def __init__(self, discord, seats, *, spread=False, seed=0):
        self.discord = discord
        self.seats = seats
        self.spread = spread
        self.random = Random(seed)
        self.rounds = deque()
        self.posted = Counter()  # rounds, by channel
        self.heard_at = {}  # when the bot last posted, by channel
        self.unanswered = {}  # interaction -> (round, player)
        self.confirmed = {}  # (match, round, player) -> the choice's label
        self.twice = []
        self.refusals = Counter()
        self.waits = []  # seconds to each acknowledgement
        self.on_answer = lambda: None
        self.on_podium = lambda channel: None
        discord.on_message = self._hear

    def start_game(self, channel, command="whosang", **options):
        self.heard_at[channel] = time.monotonic()
        return self.discord.slash(channel, self._player(channel, 0), command, **options)

    def click(self):
        """The next player presses a choice. False when no round has a player left."""
        while self.rounds:
            current = self.rounds[0]
            if time.monotonic() < current.closes_at and (player := next(current.players, None)):
                self.press(current, player)
                self.rounds.rotate(-self.spread)
                return True
            self.rounds.popleft()
        return False

    def press(self, round_, player):
        choice = self.random.choice(round_.choices)
        interaction = self.discord.click(round_.channel, player, round_.message, choice)
        self.unanswered[interaction] = round_, player
        interaction.answered.add_done_callback(partial(self._answered, interaction, player, choice))

    async def keep_clicking(self, in_flight):
        """As fast as the bot answers, until cancelled."""

        def top_up():
            while len(self.unanswered) < in_flight and self.click():
                pass

        self.on_answer = top_up
        try:
            while True:
                top_up()
                await asyncio.sleep(0.02)
        finally:
            self.on_answer = lambda: None

    def _player(self, channel, seat):
        return channel.id * 10_000 + seat

    def _hear(self, channel, message):
        self.heard_at[channel] = time.monotonic()
        if choices := [button for button in buttons_of(message) if button["custom_id"].startswith("pick:")]:
            self.posted[channel] += 1
            first = self.posted[channel] * self.spread
            players = (self._player(channel, seat) for seat in range(first, first + self.seats))
            self.rounds.append(Round(channel, message, choices, players, time.monotonic() + LAST_MOMENT))
        elif any(button["custom_id"].startswith("again:") for button in buttons_of(message)):
            self.on_podium(channel)

    def _answered(self, interaction, player, choice, answer):
        self.unanswered.pop(interaction, None)
        self.waits.append(interaction.acknowledged.result())
        if (text := answer.result()["content"]).startswith(CONFIRMED):
            _, match, number, _ = choice["custom_id"].split(":")
            if (key := (int(match), int(number), player)) in self.confirmed:
                self.twice.append(key)
            self.confirmed[key] = choice["label"]
        else:
            self.refusals[text] += 1
        self.on_answer()
