import asyncio
import threading

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from tests.chat.scene import buttons_of, open_scene, text_of
from whosang.chat.charts import artist as artist_pages
from whosang.chat.charts.page import Reader
from whosang.chat.charts.week import week_page
from whosang.library.styles import artist_style

OPTIONS = {"chart": "date", "decade": "decade", "song": "title", "artist": "name"}
ODD = [
    *("", " ", "a" * 6000, "love " * 400, "9" * 5000, "@everyone <@1> <@&2> <#3>", "**a** ||b|| `c` [d](http://e.f)"),
    *('" OR 1=1; DROP TABLE songs --', "NEAR(a b) OR c* ^d", "$\\frac{$ $ign", "\u200b\u200d", "\u202eשלום", "🎤🔥"),
    *("id:", "id:0", "id:²", "id:-1", "id:nobody", "0000-00-00", "9999-12-31", "1e999", "‘unclosed “quote", "%s {0}"),
]


@pytest.fixture
async def full(settings, real_library):
    async with open_scene(settings, real_library) as scene:
        yield scene


def alt_of(message):
    [picture] = message.attachments
    assert message.embeds[0].image.url.endswith(picture.filename)
    return picture.description


def within_limits(embed):
    sizes = [len(embed) / 6000, len(embed.title) / 256, len(embed.description or "") / 4096]
    return max(*sizes, *(len(field.value) / 1024 for field in embed.fields)) <= 1


async def test_a_chart_is_paged_with_movement(full):
    message = await full.say("!chart 1 April 1964")
    assert "The Hot 100 of 4 April 1964" in text_of(message)
    assert "`  1 ▲26` **Can't Buy Me Love** – The Beatles · 2\u00a0wk" in text_of(message)
    assert "`  3  ▼2` **She Loves You**" in text_of(message)
    assert "data fetch" not in text_of(message)
    for _ in range(4):
        await full.ana.click(full.last, label="Next")
    assert "`100 " in text_of(full.last) and "NEW`" in text_of(full.last)
    assert {item["label"] for item in buttons_of(full.last) if item.get("disabled")} == {"Next"}
    await full.restart()
    await full.ana.click(full.last, label="Week after")
    assert "11 April 1964" in text_of(full.last) and "`  1   =`" in text_of(full.last)


def test_a_return_is_not_a_new_entry(real_library):
    pages = (week_page(Reader(real_library, 1, explicit=False), "1961-11-13", str(page)) for page in range(5))
    assert " RE` **The Twist** – Chubby Checker · 19\u00a0wk" in "".join(page.embed.description for page in pages)


async def test_the_built_in_chart_gives_the_number_one_and_says_what_is_missing(scene):
    text = text_of(await scene.say("!chart 1985-07-10"))
    assert "**A View To A Kill** – Duran Duran" in text and "Biggest new entries" in text
    assert "4 August 1958 to 8 August 2026" in text and "whosang data fetch" in text


@pytest.mark.parametrize(
    ("typed", "week"),
    [("July 1985", "6 July 1985"), ("1985", "5 January 1985"), ("1958", "4 August 1958"), ("", "8 August 2026")],
)
async def test_a_month_or_year_opens_at_its_first_chart(scene, typed, week):
    assert f"The Hot 100 of {week}" in text_of(await scene.say(f"!chart {typed}"))


async def test_an_ambiguous_date_is_asked_back(scene):
    message = await scene.say("!chart 03/04/1999")
    assert [item["label"] for item in buttons_of(message)] == ["4 March 1999", "3 April 1999"]
    await scene.ana.click(message, label="3 April 1999")
    assert "The Hot 100 of 3 April 1999" in text_of(scene.last)


@pytest.mark.parametrize("command", ["chart 1950", "chart 03/04/1931", "chart 1 Jan 2100", "decade 40s"])
async def test_a_date_out_of_range_names_the_range(scene, command):
    assert "run from 4 August 1958 to 8 August 2026" in (await scene.say(f"!{command}")).content


async def test_another_member_gets_a_private_copy(scene):
    message = await scene.say("!chart 13 July 1985")
    result = await scene.ben.click(message, label="Week after")
    assert result.response.ephemeral and "20 July 1985" in text_of(result.response)
    assert "13 July 1985" in text_of(await scene.bot.get_channel(scene.channel.id).fetch_message(message.id))


async def test_decade(scene):
    message = await scene.say("!decade eighties")
    text = text_of(message).replace("\u00a0", " ")
    assert "` 1` **Gloria** – Laura Branigan · 2,327 points, average rank 96.5" in text
    assert "Madonna" in text and "Top genres\nRock" in text and "10 weeks\n**Physical**" in text
    assert "songs of the 1980s" in alt_of(message)
    await scene.ana.click(message, label="1990s")
    assert "songs of the 1990s" in alt_of(scene.last)
    await scene.ana.slash(scene.channel, "decade", decade="20s")
    assert "The 2020s so far" in text_of(scene.last)


async def test_a_song_has_its_plot_and_leads_to_its_act_and_week(full):
    message = await full.say("!song you lite up my life debby")
    assert "Number 1 for 10 weeks, first on 15 October 1977" in text_of(message) and "25 weeks" in text_of(message)
    assert "peaked at 1 on 15 October 1977" in alt_of(message)
    await full.ana.click(message, label="Its peak week")
    assert "The Hot 100 of 15 October 1977" in text_of(full.last) and not full.last.attachments
    await full.ana.click(await full.say("!song magic by olivia newton-john"), label="Olivia Newton-John")
    assert "5 number ones" in text_of(full.last)


async def test_a_shared_title_offers_a_choice(scene):
    message = await scene.say("!song hold on")
    [menu] = buttons_of(message)
    [option] = [option for option in menu["options"] if option["description"] == "En Vogue, 1990"]
    await scene.ana.select(message, [option["value"]])
    assert "En Vogue\nPeak\nNumber 2\n" in text_of(scene.last) and "whosang data fetch" in text_of(scene.last)


@pytest.mark.parametrize(
    ("command", "typed", "shown"),
    [
        ("song", "hold on wil", "Hold On\nWilson Phillips"),
        ("artist", "beatl", "20 number ones"),
        ("decade", "7", "1970s"),
    ],
)
async def test_a_suggestion_opens_its_page(scene, command, typed, shown):
    first, *_ = await scene.ana.autocomplete(scene.channel, command, OPTIONS[command], typed)
    await scene.ana.slash(scene.channel, command, **{OPTIONS[command]: first["value"]})
    assert shown in text_of(scene.last)


async def test_an_artist_has_hits_a_career_and_a_style(scene):
    message = await scene.say("!artist madona")
    style = artist_style("madonna")
    assert "12 number ones" in text_of(message) and style.words[0] in text_of(message)
    assert f"Number {style.rank} of {style.ranked} acts" in text_of(message)
    assert scene.bot.library.artists[style.closest[0]].name in text_of(message)
    assert "hits by Madonna" in alt_of(message)
    await scene.ana.click(message, label="Next")
    assert text_of(scene.last) != text_of(message)
    await scene.ana.click(scene.last, label="Song map")
    assert "songs by their words" in alt_of(scene.last)


async def test_an_act_with_few_songs_has_signature_words_too(scene):
    assert "Signature words" in text_of(await scene.say("!artist a-ha"))


async def test_explicit_titles_are_masked(scene):
    message = await scene.say("!song bitch meredith brooks")
    assert "B••••\nMeredith Brooks" in text_of(message) and "Bitch" not in text_of(message)


async def test_pictures_are_drawn_off_the_event_loop(scene, monkeypatch):
    threads, draw = [], artist_pages.career_picture
    monkeypatch.setattr(
        artist_pages, "career_picture", lambda *a: threads.append(threading.current_thread()) or draw(*a)
    )
    await scene.say("!artist abba")
    assert len(threads) == 1 and threads[0] is not threading.current_thread()


async def test_the_commands_can_be_installed_by_a_user(scene):
    for name in OPTIONS:
        payload = scene.bot.tree.get_command(name).to_dict(scene.bot.tree)
        assert (payload["integration_types"], payload["contexts"]) == ([0, 1], [0, 1, 2])


def test_every_button_and_page_fits(real_library):
    assert max(map(len, real_library.artists)) + len(f"songmap:{2**64}::99") <= 100
    reader = Reader(real_library, 1, explicit=False)
    assert all(within_limits(week_page(reader, week, "4").embed) for week in real_library.weeks[::25])


async def test_odd_text_gets_a_reply_that_fits_and_pings_nobody(scene):
    async def play(command, text):
        sent = await scene.ana.send(scene.channel, f"!{command} {text}"[:2000])
        replies = [scene.last]
        assert scene.last.id != sent.id
        result = await scene.ana.slash(scene.channel, command, **{OPTIONS[command]: text or " "})
        replies.append(result.followups[0] if result.followups else result.response)
        for reply in replies:
            assert text_of(reply) and "went wrong" not in text_of(reply) and "didn't take" not in text_of(reply)
            assert "@everyone" not in text_of(reply) and "<@" not in text_of(reply)
            assert len(reply.content or "") <= 2000 and all(map(within_limits, reply.embeds))
        if command != "chart":
            choices = await scene.ana.autocomplete(scene.channel, command, OPTIONS[command], text)
            assert len(choices) <= 25 and all(0 < len(choice["name"]) <= 100 for choice in choices)

    drawn = []

    @given(
        st.text(min_size=1) | st.lists(st.sampled_from([*ODD[5:], "love", "1985", "abba"]), max_size=3).map(" ".join)
    )
    @examples(max_examples=25)
    def draw(text):
        drawn.append(text)

    await asyncio.to_thread(draw)
    for text in (*ODD, *drawn):
        for command in OPTIONS:
            await play(command, text)
