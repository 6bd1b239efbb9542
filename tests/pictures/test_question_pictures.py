"""A question that comes with a map, and the two taps that pick one of its many cells."""

import pytest

from rollkeep.api import Context, Expansion, Map, Picture, Question, Reply, command, map_picture, step
from rollkeep.discord_bot.layout import posts
from rollkeep.discord_bot.parts import INDEX, ButtonRow, Menu
from rollkeep.engine.requests import Press
from rollkeep.terminal.plain_text import text_of
from tests.core.rig import ANN, BO, engine_at, invoke, origin

drawn = []


@command("sail")
def sail(ctx: Context) -> Reply:
    """Put to sea."""
    ctx.new_map("sea", Map.grid("hex", 26, 26)).place("Ship", "M13")
    return Reply("The ship sails.", map_picture(ctx.map("sea")))


@step("steer")
def steer(ctx: Context, cell: str) -> Reply:
    return Reply(f"The ship makes for {cell}.")


def questions(ctx):
    yield Question(steer, "Where to?", [*ctx.map("sea").reach("M13", 4), "Home"], by=ctx.players[0], picture="sea")


def sea(ctx, values):
    drawn.append(values)
    return map_picture(ctx.map("sea"), marked=values)


@pytest.fixture
def engine(tmp_path):
    game = Expansion(name="sea", title="Sea", api=1, commands=[sail, steer], questions=questions, pictures={"sea": sea})
    engine = engine_at(tmp_path / "game.db", game)
    assert engine.handle(invoke("campaign join")).ok
    yield engine
    engine.store.close()


def buttons(response):
    parts = [part for post in posts(response) for part in post.parts]
    assert not any(isinstance(part, Menu) for part in parts)
    return {button.label: button.custom_id for row in parts if isinstance(row, ButtonRow) for button in row.buttons}


def tap(engine, custom_id, person=ANN):
    control, _, place = custom_id.partition(INDEX)
    return engine.handle(Press(origin(person), control, (int(place),)))


def pictures(response):
    return [block for message in response.messages for block in message.blocks if isinstance(block, Picture)]


def test_sixty_cells_are_nine_columns_and_then_one_column_s_cells(engine):
    asked = engine.handle(invoke("sail"))
    (picture,) = pictures(asked)  # It stands in for the reply's own.
    assert len(picture.drawing.marked) == 60
    columns = ["I11–I15", "J10–J15", "K10–K16", "L9–L16", "M9–M17", "N9–N16", "O10–O16", "P10–P15", "Q11–Q15"]
    assert list(buttons(asked))[:10] == [*columns, "Home"]
    closer = tap(engine, buttons(asked)["Q11–Q15"])
    assert (closer.event, [message.private for message in closer.messages]) == (None, [True])
    assert list(buttons(closer)) == [*pictures(closer)[0].drawing.marked, "Another column"]
    assert list(buttons(tap(engine, buttons(closer)["Another column"]))) == [*columns, "Home"]
    assert "The ship makes for Q12." in text_of(tap(engine, buttons(closer)["Q12"]))


def test_every_option_keeps_its_place_so_a_menu_that_was_posted_still_means_the_same(engine):
    (offer,) = [o for m in engine.handle(invoke("sail")).messages for o in m.offers if len(o.labels) > 1]
    assert list(offer.labels) == [*Map.grid("hex", 26, 26).reach("M13", 4), "Home"]
    assert f"makes for {offer.labels[41]}." in text_of(tap(engine, f"{offer.control}{INDEX}41"))


def test_a_column_is_refused_to_whoever_may_not_answer_and_where_there_is_none(engine):
    column = buttons(engine.handle(invoke("sail")))["Q11–Q15"]
    assert not tap(engine, column, BO).ok
    assert not tap(engine, column.replace("1009", "1010")).ok


def test_the_picture_is_made_only_when_its_question_is_shown(engine):
    engine.handle(invoke("sail"))
    drawn.clear()
    assert engine.handle(invoke("map new", grid="hex", width=2, height=2)).event
    assert drawn == []
    engine.handle(invoke("pending"))
    assert len(drawn) == 1
