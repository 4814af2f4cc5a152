"""The leaderboards worked out afresh from the guesses, by other SQL than the store's."""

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
