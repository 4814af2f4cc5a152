"""Export and deletion."""

from tests.store.table import OTHER_SERVER, SERVER

DAY = 86_400


async def everything(table):
    tables = await table.store.db.read("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {value for (name,) in tables for row in await table.store.db.read(f"SELECT * FROM {name}") for value in row}


async def test_a_deleted_player_leaves_no_trace_even_in_the_file(table, settings):
    player = 987_654_321
    await table.play({player: 0, 2: 0})
    await table.play({player: 0}, place=player)
    await table.store.scores.set_global(player, f"player {player}", True)
    running = await table.open(starter=player)
    await table.referee.hint(running, 1, player)
    await table.referee.pick(running, 1, player, f"player {player}", 0)
    assert len((await table.store.privacy.export(player))["guesses"]) == 3
    await table.referee.forget(player)
    await table.referee.end(running)
    assert player not in await everything(table)
    assert not any((await table.store.privacy.export(player)).values())
    assert not any(b"player 987654321" in file.read_bytes() for file in settings.home.iterdir())
    assert await table.points() == {2: 100}


async def test_a_servers_data_goes_30_days_after_the_bot_leaves(table):
    for place in (SERVER, OTHER_SERVER):
        await table.store.servers.joined(place)
        await table.store.servers.change(place, prefix="?")
        await table.play({place + 5: 0, 2: 0}, place)
    await table.store.servers.reconcile(present=[], now=table.now)
    await table.store.servers.joined(OTHER_SERVER)
    assert await table.store.privacy.delete_left_servers(table.now + 29 * DAY) == 0
    assert await table.store.privacy.delete_left_servers(table.now + 30 * DAY) == 1
    assert not {SERVER, SERVER + 5} & await everything(table)
    assert table.store.servers.preferences(SERVER).prefix == "!"
    assert await table.points(OTHER_SERVER) == {2: 100, OTHER_SERVER + 5: 100}
