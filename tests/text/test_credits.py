import pytest

from whosang.text.credits import CreditParser, act_key
from whosang.text.duplicates import duplicate_groups
from whosang.text.names import title_key


@pytest.fixture(scope="module")
def parser(built_in):
    return CreditParser((song.credit, song.year) for song in built_in.charted)


@pytest.mark.parametrize(
    ("credit", "acts"),
    [
        *(
            (name, name)
            for name in ("Earth, Wind & Fire", "Tyler, The Creator", "Dan + Shay", "AC/DC", "Brooks & Dunn")
        ),
        *(
            (name, name)
            for name in ("Derek & The Dominos", "The Jesus And Mary Chain", "10,000 Maniacs", "Lipps, Inc.")
        ),
        ("Lil Nas X & Cardi B Or Nas", "Lil Nas X|Cardi B|Nas"),
        ("Drake & Future", "Drake|Future"),
        ("Doja Cat & The Weeknd", "Doja Cat|The Weeknd"),
        ("Ramsey Lewis And Earth, Wind & Fire", "Ramsey Lewis|Earth, Wind & Fire"),
        ("Percy Faith And His Orchestra", "Percy Faith"),
        ("Duane Eddy His Twangy Guitar And The Rebels", "Duane Eddy"),
        ("Big Jay McNeely And Band", "Big Jay McNeely"),
        ("Macklemore & Ryan Lewis Featuring Wanz", "Macklemore|Wanz"),
        ("HUNTR/X: EJAE, Audrey Nuna & REI AMI", "HUNTR/X|EJAE|Audrey Nuna|REI AMI"),
        ("LMFAO Featuring Lauren Bennett & GoonRock", "LMFAO|Lauren Bennett|GoonRock"),
        ("Zach Bryan Featuring The War And Treaty", "Zach Bryan|The War And Treaty"),
        ("Jay Z Kanye West", "JAY-Z|Kanye West"),
        ("Beyonce Featuring Jay Z", "Beyoncé|JAY-Z"),
        ("Daryl Hall John Oates", "Daryl Hall & John Oates"),
        ("Prince And The Revolution", "Prince"),
    ],
)
def test_a_charted_credit_names_its_acts(built_in, parser, credit, acts):
    song = next(song for song in built_in.charted if song.credit == credit)
    assert "|".join(parser.acts(credit, song.year)) == acts
    assert [act_key(built_in.artists[key].name) for key in song.artists] == [*map(act_key, acts.split("|"))]


def test_an_uncharted_duo_stays_whole(parser):
    assert parser.acts("Future & Twine", uncharted=True) == ["Future & Twine"]
    assert parser.acts("Future & Drake", uncharted=True) == ["Future", "Drake"]


@pytest.mark.parametrize(
    "names",
    ["Ke$ha|Kesha", "JAY-Z|Jay Z", "Puff Daddy|P. Diddy|Diddy", "Lady Antebellum|Lady A", "Jackson 5|The Jackson Five"],
)
def test_spellings_of_one_act_share_a_key(names):
    assert len(set(map(act_key, names.split("|")))) == 1


def test_different_acts_do_not():
    assert act_key("Dream") != act_key("The-Dream")
    assert act_key("Belly", 1993) != act_key("Belly", 2016) == act_key("Belly")


def test_titles_compare_without_asides_and_dropped_letters():
    assert title_key("Lovin' The Kettle (Part 1)") == title_key("loving the kettle")
    assert title_key("?") != title_key("...")


def test_near_duplicates_share_a_group():
    words = [f"w{number}" for number in range(200)]
    texts = [" ".join(own) for own in (words[:80], words[100:], [*words[10:50], "oh", *words[50:80]], [], ["la"])]
    first, other, cover, *short = duplicate_groups(texts)
    assert first == cover and len({first, other, *short}) == 4
