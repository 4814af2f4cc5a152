"""Answers a trivia question from its text and the raw chart file alone. It imports nothing from the package."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from datetime import datetime


def iso(text):
    return datetime.strptime(text, "%d %B %Y").date().isoformat()


def spaced(name):
    name = unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()
    return " " + " ".join(re.findall(r"[a-z0-9]+", name.lower().replace("'", ""))).removeprefix("the ") + " "


def best(choices, measure):
    """Every choice that shares the highest value, so a tie gives two right answers."""
    values = [measure(choice) for choice in choices]
    most = max(values)
    return [choice for choice, value in zip(choices, values, strict=True) if value == most]


class Referee:
    def __init__(self, path, genres):
        """The chart file has no genres, so they are given, by title and credit."""
        self.genres = genres
        self.runs = defaultdict(dict)
        self.at = {}
        for chart in sorted(json.loads(path.read_bytes()), key=lambda chart: chart["date"]):
            for row in chart["data"]:
                song, rank = (row["song"], row["artist"]), row["this_week"]
                self.runs[song][chart["date"]] = min(rank, self.runs[song].get(chart["date"], 100))
                if rank <= 2:
                    self.at[chart["date"], rank] = song
        self.runs = dict(self.runs)
        self.weeks = sorted({week for week, _ in self.at})
        self.labelled = {f"{title} – {credit}": (title, credit) for title, credit in self.runs}
        self.named = {f"“{title}” by {credit}": (title, credit) for title, credit in self.runs}
        self.credits_of = defaultdict(list)
        for title, credit in self.runs:
            self.credits_of[spaced(title)].append(spaced(credit))
        self.all_credits = "|".join(spaced(credit) for _, credit in self.runs)
        self.top_credits = {
            decade: [spaced(credit) for _, credit in {self.at[week, 1] for week in self.weeks if week[:3] == decade}]
            for decade in {week[:3] for week in self.weeks}
        }
        self.biggest = {d: best(list(self.runs), lambda song, d=d: self.points(song, d)) for d in self.top_credits}

    def right_choices(self, prompt, choices):
        if dated := re.search(r"^As of (.+?),|\(to (\d+ \w+ \d{4})\)", prompt):
            assert iso(dated[1] or dated[2]) == self.weeks[-1]
        span = r"the (\d{3})0s"
        rules = {
            r"Who entered the Hot 100 in (\d+) with “(.+)”\?": lambda y, t: [c for c in choices if self.had(t, c, y)],
            r"entered the Hot 100 in (\d+) for (.+)\?": lambda y, c: [t for t in choices if self.had(t, c, y)],
            r"In which year did (.+) first enter": lambda s: [c for c in choices if min(self.run(s))[:4] == c],
            r"As of .*what is the Hot 100 peak of (.+)\?": lambda s: [
                c for c in choices if c == f"Number {self.peak(s)}"
            ],
            r"As of .*peaked highest on the Hot 100\?": lambda: best(choices, lambda c: -self.peak(c)),
            r"As of .*peaked highest on the Hot 100 for (.+)\?": lambda credit: best(
                choices, lambda title: -self.peak(f"{title} – {credit}")
            ),
            r"As of .*the most weeks on the Hot 100": lambda: best(choices, lambda c: len(self.run(c))),
            r"entered the Hot 100 first\?": lambda: best(choices, lambda c: -int(min(self.run(c)).replace("-", ""))),
            rf"the most chart points in {span}": lambda d: best(choices, lambda c: self.points(self.labelled[c], d)),
            rf"the biggest song of {span}": lambda d: [c for c in choices if [self.labelled[c]] == self.biggest[d]],
            r"What was number one on the Hot 100 dated (.+)\?": lambda day: self.on_top(choices, [iso(day)]),
            r"What replaced (.+) at number one on the Hot 100 dated (.+)\?": lambda s, d: self.replaced(choices, s, d),
            r"What kept (.+) at number two on the Hot 100 dated (.+)\?": lambda s, d: self.kept(choices, s, d),
            r"As of .*has never reached number one": lambda: [c for c in choices if self.peak(c) > 1],
            r"As of .*has reached number one": lambda: [c for c in choices if self.peak(c) == 1],
            rf"the most weeks at number one in {span}": lambda d: best(
                choices, lambda c: sum(rank == 1 for week, rank in self.run(c).items() if week[:3] == d)
            ),
            rf"the most songs at number one in {span}": lambda d: best(
                choices, lambda act: sum(spaced(act) in credit for credit in self.top_credits[d])
            ),
            r"As of .*with one song only": lambda: [c for c in choices if self.all_credits.count(spaced(c)) == 1],
            rf"which genre had the most new entries on the Hot 100 in {span}": lambda d: self.leading(choices, d),
        }
        [(rule, match)] = [(rule, match) for pattern, rule in rules.items() if (match := re.search(pattern, prompt))]
        return rule(*match.groups())

    def run(self, text):
        return self.runs[self.labelled.get(text) or self.named[text]]

    def peak(self, text):
        return min(self.run(text).values())

    def points(self, song, decade):
        return sum(101 - rank for week, rank in self.runs[song].items() if week[:3] == decade)

    def had(self, title, credit, year):
        """A hit of that title in any year, or as a guest, is enough to spoil a wrong choice."""
        if (title, credit) in self.runs:
            assert min(self.runs[title, credit])[:4] == year
            return True
        billings = (other.replace(" featuring ", " | ").split("|") for other in self.credits_of[spaced(title)])
        return any(spaced(credit) in parts for parts in billings)

    def on_top(self, choices, weeks):
        return [choice for choice in choices if self.labelled[choice] in [self.at[week, 1] for week in weeks]]

    def replaced(self, choices, song, day):
        week = iso(day)
        assert self.at[self.weeks[self.weeks.index(week) - 1], 1] == self.named[song] != self.at[week, 1]
        return self.on_top(choices, [week])

    def kept(self, choices, song, day):
        assert self.at[iso(day), 2] == self.named[song] and self.peak(song) == 2
        right = self.on_top(choices, [week for week, rank in self.run(song).items() if rank == 2])
        assert right == self.on_top(choices, [iso(day)])
        return right

    def leading(self, choices, decade):
        counts = Counter(self.genres[song] for song, run in self.runs.items() if next(iter(run))[:3] == decade)
        del counts[""]
        return [genre for genre in best(list(counts), counts.get) if genre in choices]
