"""A GM's secret notes, secret tables, whispers and questions."""

import json

import pytest

from rollkeep.records.verify import verify
from tests.builtin.test_plain_games import BEGIN, counters, do

SECRETS = ("ZZNOTE", "ZZROW", "zztraps", "ZZPICK", "ZZWHISPER")
TRAPS = "name: zztraps\ndie: 1d2\nrows:\n  1: ZZROW\n  2: {name: ZZROW two, choose: [ZZPICK, Other]}\n"
VIEWS = [
    *("/play", "/pending", "/log", "/campaign status", "/table list", "/gm note", "/privacy export", "/server export"),
    *(f"/table {verb} name:zztrap" for verb in ("roll", "show", "odds", "export", "edit", "delete")),
    *(f"/campaign export format:{form}" for form in ("json", "csv", "chronicle")),
    *("/undo", "/undo to:5", "/expansions export"),
]


@pytest.fixture
def seated(game):
    do(game, *BEGIN, "click Begin, taking turns")
    return game


@pytest.fixture
def secretive(seated, write):
    """The GM has one secret of each kind, and was acting for bo when they made them."""
    do(
        seated,
        "/campaign act player:bo",
        "/gm note text:ZZNOTE",
        f"/table import file:{write('t.yaml', TRAPS)} scope:secret",
    )
    for line in ("/table show name:zztraps", "/table odds name:zztraps", "/gm whisper player:ann text:ZZWHISPER"):
        assert not leaked(seated.do(line).public)
    for face in (1, 2):
        assert not leaked(seated.do("/table roll name:zztraps", dice=f"d2={face}").public)
    seated.do("/campaign act")
    return seated


def leaked(text):
    return {secret for secret in SECRETS if secret in text}


def all_seen(game, member):
    game.do(f"as {member}")
    events = range(1, game.do("/campaign status").data["events"] + 1)
    answers = [game.send(line) for line in (*(f"/log event:{number}" for number in events), *VIEWS)]
    files = [data.decode(errors="replace") for answer in answers for data in answer.files.values()]
    shown = [f"{answer.text} {answer.choices} {answer.data}" for answer in answers]
    return leaked(" ".join([*shown, *files, *game.suggest("/table roll name:"), *game.suggest("/table edit name:")]))


def test_each_secret_reaches_only_whom_it_is_for(secretive):
    assert all_seen(secretive, "bo admin") == set()
    assert all_seen(secretive, "ann") == {"ZZWHISPER"}
    assert all_seen(secretive, "gina") == set(SECRETS)


def test_a_new_gm_gets_no_secret_until_it_is_given(secretive):
    do(secretive, "/campaign gm member:bo", "as bo")
    assert "secret table" in secretive.send("click Look").text
    for seat in ("ann", "gina"):
        secretive.send(f"/campaign act player:{seat}")
        assert not leaked(secretive.do("/log").text + secretive.do("/gm note").text)
    do(secretive, "/campaign act", "as gina", "/gm note", "click Give my notes to bo", "as bo")
    assert all_seen(secretive, "bo") == {"ZZNOTE"}


def test_the_end_of_a_campaign_discloses_none_and_it_still_verifies(secretive):
    do(secretive, "/campaign end", "click End campaign", "as bo")
    exports = [
        secretive.do(f"/campaign export format:{form}").files.popitem()[1] for form in ("json", "csv", "chronicle")
    ]
    assert not leaked(b"".join(exports).decode())
    assert not [fault for fault in verify(json.loads(exports[0])).faults if "text" in fault or "seal" in fault]


def test_erasing_the_gm_erases_their_secrets(secretive):
    do(secretive, "/privacy erase", "click Erase my data")
    assert not leaked("\n".join(secretive._store.reader.conn.iterdump()))


def test_a_shared_table_or_an_effect_cannot_reach_a_secret_one(secretive, write):
    do(secretive, f"/table import file:{write('hall.txt', '1 [[zztraps]]')}")
    for line in ("/table roll name:hall", "/effect Roll on zztraps", "[[table:zztraps]]"):
        assert "ZZROW" not in secretive.send(line).text
    assert "Roll on zztraps" not in secretive.do("/play").choices


def test_a_secret_table_is_changed_in_secret_and_a_player_may_use_its_name(secretive, write):
    do(secretive, "as bo", f"/table import file:{write('zztraps.txt', '1 Open')}")
    assert "Only the GM" in secretive.send("/table create scope:secret").text
    secretive.do("as gina")
    assert "show it to everyone" in secretive.send(f"/table import file:{write('t.yaml', TRAPS)} replace:true").text
    for line in (
        "/table edit name:zztraps number:1",
        "submit numbers:1 result:ZZROW new",
        "/table delete name:zztraps",
    ):
        answer = secretive.do(line)
        assert (answer.public, answer.event) == ("", None)
    assert "Open" in secretive.do("/table roll name:zztraps").public


def test_a_choice_on_a_secret_table_is_tapped_and_stays_secret(secretive, write):
    chosen = do(secretive, "/table roll name:zztraps modifier:1", "click ZZPICK")
    assert "gina chooses ZZPICK" in chosen.text
    rows = "name: zzdoors\ndie: 1d2\nrows:\n  1: ZZROW [[zztraps]]\n  2: {name: Any, choose: true}\n"
    do(secretive, f"/table import file:{write('d.yaml', rows)} scope:secret", "/table roll name:zzdoors modifier:1")
    followed = secretive.do("click ZZROW [[zztraps]]", dice="d2=1")
    assert "gina chooses ZZROW ZZROW" in followed.text
    assert not leaked(chosen.public + followed.public) | all_seen(secretive, "bo admin")


def test_a_gm_applies_effects_to_players_without_becoming_one(seated, write):
    loot = write("loot.csv", "d1,Result,Effect\n1,A purse,Gain 2 Gold.")
    do(seated, "/party set name:gold value:0 each:true", "/party set name:food value:5", f"/table import file:{loot}")
    do(seated, "/table roll name:loot", "click Apply", "click bo", "/effect Gain 10 Gold", "click ann")
    do(seated, "/effect Each player gains 100 Gold", "/effect Lose 1 Food", "/effect Gain 20 Gold hero:bo")
    do(seated, "/play", "click Apply an effect", "click Gain", "click Gold", "click 3", "click One player", "click ann")
    assert counters(seated) == {"ann": {"gold": 113}, "bo": {"gold": 122}}
    assert seated.do("/party show").data["counters"] == {"food": 4}
    assert "Join" in seated.do("/play").choices


@pytest.mark.parametrize("text", ["Sword +1", "2nd day"])
def test_text_that_looks_like_a_sum_is_refused_with_how_to_keep_it(seated, text):
    assert f'value:"{text}"' in seated.send(f"/party set name:motto value:{text}").text
    seated.do(f'/party set name:motto value:"{text}"')
    assert seated.do("/party show").data["texts"] == {"motto": text}


def test_notes_and_whispers_by_taps(seated):
    do(seated, "/play", "click Secret notes", "click Add a note", "submit text:One", "/gm note text:Two")
    assert "1) Two" in do(seated, "/gm note remove:1", "click Secret notes").text
    said = do(seated, "/play", "click Whisper", "click bo", "submit text:Run.")
    assert said.public.startswith("gina whispers to bo.\n@bo, tap Look")
    assert "gina whispers to you: Run." in do(seated, "as bo", "click Look").text
    assert "gina whispers to you: Run." in seated.do("/play").text
    assert not seated.send("/gm whisper player:ann text:Hi").ok


def test_a_sealed_question_shows_no_answer_until_all_are_in(seated):
    do(seated, "/play", "click Ask the players", "click Each, sealed until all are in")
    assert "@bo" in seated.do(r"submit question:Which way? options:Left, slowly\nRight").public
    assert "Left" not in do(seated, "as ann", "click Left, slowly").public
    assert "Left" not in do(seated, "as gina", "/log").text
    result = do(seated, "as bo", "click Right")
    assert result.data["answers"] == {"ann": "Left, slowly", "bo": "Right"}
    assert "Left, slowly: ann" in result.public


def test_an_open_question_can_be_closed_early(seated):
    seated.do("/gm ask question:Ready?")
    assert "ann chose “Yes”" in do(seated, "as ann", "click Yes").public
    assert "Close the question" not in seated.do("/play").choices
    closed = do(seated, "as gina", "/play", "click Close the question")
    assert closed.data["answers"] == {"ann": "Yes"}
    assert "No answer came from bo." in closed.public


def test_a_question_to_the_group_is_voted_on(seated):
    do(seated, "/campaign decide by:everyone", "/gm ask question:Camp where? options:Cave; Hill answers:together")
    assert "votes for Hill" in do(seated, "as ann", "click Hill").public
    assert do(seated, "as bo", "click Hill").data["answer"] == "Hill"


@pytest.mark.parametrize(("options", "cause"), [("Go, go", "2 to 20 different"), ("a, " + "b" * 39, "has 39")])
def test_bad_options_are_refused(seated, options, cause):
    assert cause in seated.send(f"/gm ask question:Well? options:{options}").text
