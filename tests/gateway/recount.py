"""The leaderboards worked out afresh from the guesses, by other SQL than the store's."""

import sqlite3
from contextlib import closing

from whosang.chat.render import label

RECOUNT = """
WITH daily AS MATERIALIZED (
    SELECT place, day, game, player, sum(points) AS points
    FROM (SELECT match, day, player, sum(counted) AS points FROM guesses JOIN rounds USING (match, number)
          WHERE counted > 0 GROUP BY 1, 2, 3)
    JOIN matches ON id = match GROUP BY 1, 2, 3, 4
), periods AS MATERIALIZED (
    SELECT place, 'all' AS period, game, player, sum(points) AS points FROM daily GROUP BY 1, 3, 4
    UNION ALL SELECT place, strftime('%Y-%m', day), game, player, sum(points) FROM daily GROUP BY 1, 2, 3, 4
    UNION ALL SELECT place, date(day, '+1 day', 'weekday 1', '-7 days'), game, player, sum(points)
              FROM daily GROUP BY 1, 2, 3, 4
), local AS MATERIALIZED (
    SELECT * FROM periods UNION ALL SELECT place, period, 'all', player, sum(points) FROM periods GROUP BY 1, 2, 4
)
SELECT * FROM local
UNION ALL SELECT 0, period, game, player, sum(points) FROM local JOIN players ON id = player AND is_global
          GROUP BY 2, 3, 4
"""
_CHECKS = {
    "stored twice": "SELECT match, number, player FROM guesses GROUP BY 1, 2, 3 HAVING count(*) > 1",
    "missing from a leaderboard": f"SELECT * FROM ({RECOUNT}) EXCEPT SELECT * FROM totals",
    "on a leaderboard but not in the guesses": f"SELECT * FROM totals EXCEPT SELECT * FROM ({RECOUNT})",
    "not counted in full": """SELECT * FROM guesses JOIN rounds USING (match, number) JOIN matches ON id = match
                              WHERE (settled OR ended) AND (counted IS NULL OR (counted != points AND NOT solo))""",
    "damaged": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
}


def audit(path, crowd):
    """Every way in which the database differs from what the players were told. Empty when all is well."""
    with closing(sqlite3.connect(path)) as db:
        stored = {
            tuple(key): answer for *key, answer in db.execute("SELECT match, number, player, answer FROM guesses")
        }
        faults = {
            "confirmed but lost": [key for key in crowd.confirmed if key not in stored],
            "stored with another answer": [
                key for key, shown in crowd.confirmed.items() if key in stored and label(stored[key]) != shown
            ],
            "confirmed twice": crowd.twice,
            **{name: db.execute(query).fetchall() for name, query in _CHECKS.items()},
        }
    return {name: found for name, found in faults.items() if found}
