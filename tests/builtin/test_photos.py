"""Photos of cards and of the table."""

import io
import json
import struct
import zipfile

import pytest
from PIL import ExifTags, Image

from rollkeep.engine.cards import photos
from rollkeep.model.values import File
from rollkeep.pictures.photos import as_jpeg
from rollkeep.records import cards_and_photos
from rollkeep_storage import card_edits, card_history, cards, servers
from rollkeep_storage import photos as stored
from rollkeep_storage.backup import copy_database
from rollkeep_storage.cards import CardKey
from rollkeep_storage.photos import PhotoRow
from rollkeep_storage.store import Store


def encoded(size=(60, 40), colour="red", format="JPEG", mode="RGB", **options):
    Image.new(mode, size, colour).save(data := io.BytesIO(), format, **options)
    return data.getvalue()


def claiming(side, jpeg):
    """Its header alone is that of a large square."""
    return jpeg.replace(bytes([8, 0, 40, 0, 60]), bytes([8]) + side.to_bytes(2) * 2, 1)


def a_scan_for_each_colour(jpeg):
    start = jpeg.index(b"\xff\xda")
    return jpeg[:start] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0" + jpeg[start + 14 :]


def exif_of(*tags):
    """Each is a tag's number, its type and a value of four bytes."""
    entries = b"".join(struct.pack("<HHL4s", tag, kind, 4 if kind in (2, 7) else 1, value) for tag, kind, value in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


def photo_in(answer):
    (data,) = (data for name, data in answer.files.items() if name.endswith(".jpg"))
    return Image.open(io.BytesIO(data))


def zipped(answer):
    archives = [zipfile.ZipFile(io.BytesIO(data)) for name, data in answer.files.items() if name.endswith(".zip")]
    return sorted(name for archive in archives for name in archive.namelist())


def test_a_phone_photo_is_turned_upright_shrunk_and_loses_its_location(game, write):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Elm Street"
    upload = encoded((8160, 6144), 200, mode="L", exif=exif, comment="Elm Street", xmp=b"Elm Street")
    answer = game.do(f"/map photo file:{write('IMG_1.JPG', upload.ljust(9 << 20))}")
    assert photo_in(answer).size == (1542, 2048)
    assert not photo_in(answer).getexif()
    assert b"Elm Street" not in b"".join(answer.files.values())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("big.jpg", lambda: bytes((10 << 20) + 1), "over the limit of 10 MiB"),
        ("bomb.png", lambda: encoded((6000, 6000), 0, "PNG", "1"), "too many pixels"),
        ("bomb.png", lambda: encoded((14000, 14000), 0, "PNG", "1"), "too many pixels"),
        ("thin.png", lambda: encoded((1, 70_000), 0, "PNG", "1"), "too many pixels"),
        ("scans.jpg", lambda: claiming(8000, encoded(mode="CMYK", progressive=True)), "too much memory"),
        ("scans.jpg", lambda: claiming(8000, encoded(progressive=True)), "too much memory"),
        ("scans.jpg", lambda: claiming(8000, a_scan_for_each_colour(encoded(subsampling=0))), "too much memory"),
        ("big.webp", lambda: encoded((3400, 3400), format="WEBP", method=0), "too much memory"),
        ("cut.jpg", lambda: encoded((600, 400))[:900], "damaged"),
        ("phone.heic", lambda: b"\0\0\0\x18ftypheic", "damaged"),
    ],
)
def test_an_unfit_photo_is_refused(game, write, name, content, cause):
    answer = game.send(f"/map photo file:{write(name, content())}")
    assert not answer.ok
    assert cause in answer.text


@pytest.mark.parametrize("kind", [1, 2, 3, 4, 7, 9, 11, 99])
def test_a_mistyped_exif_tag_spoils_neither_the_photo_nor_its_turn(kind):
    for tag in (ExifTags.Base.XResolution, ExifTags.Base.Make, ExifTags.IFD.Exif, ExifTags.IFD.GPSInfo):
        exif = exif_of((ExifTags.Base.Orientation, 3, b"\6"), (tag, kind, b"abc"))
        assert Image.open(io.BytesIO(as_jpeg(File("a.jpg", encoded(exif=exif)), 100))).size == (40, 60)
    exif = exif_of((ExifTags.Base.Orientation, kind, b"abc"))
    assert Image.open(io.BytesIO(as_jpeg(File("a.jpg", encoded(exif=exif)), 100))).size == (60, 40)


@pytest.mark.parametrize(
    ("format", "mode", "colour", "options", "seen"),
    [
        ("PNG", "I;16", 0x8080, {}, (128, 128, 128)),
        ("PNG", "I;16", 0x8080, {"transparency": 0x8080}, (255, 255, 255)),
        ("PNG", "1", 0, {}, (0, 0, 0)),
        ("PNG", "LA", (0, 128), {}, (127, 127, 127)),
        ("PNG", "P", "red", {"transparency": 0}, (255, 255, 255)),
        ("GIF", "P", "red", {}, (255, 0, 0)),
        ("WEBP", "RGBA", (0, 0, 255, 255), {"lossless": True}, (0, 0, 255)),
        ("JPEG", "CMYK", (0, 255, 255, 0), {"progressive": True}, (255, 0, 0)),
    ],
)
def test_a_photo_keeps_its_colour_to_the_last_row(format, mode, colour, options, seen):
    kept = Image.open(io.BytesIO(as_jpeg(File("a", encoded((1001, 703), colour, format, mode, **options)), 300)))
    assert kept.size == (300, 211)
    assert [*sum(kept.getextrema(), ())] == pytest.approx([level for level in seen for _ in "lh"], abs=3)


def test_undo_brings_back_the_last_photo_and_old_ones_go(game, write):
    for width in range(10, 16):
        game.now += 60
        game.do(f"/map photo file:{write('table.png', encoded((width, 10), format='PNG', mode='RGBA'))}")
    assert len(zipped(game.do("/server export"))) == 4
    game.do("/undo")
    assert photo_in(game.do("/map photo")).width == 14
    game.do("/map photo remove:true")
    assert "has no photo" in game.send("/map photo").text


def test_a_cards_photo_is_shown_only_to_those_who_see_the_card(game, write):
    game.do(f"/cards photo name:Zap game:plain file:{write('zap.jpg', encoded())}")
    assert photo_in(game.do("/cards show name:zap")).size == (60, 40)
    game.do("/deck create name:spells cards:2x Zap")
    game.send("as bo")
    assert "or an admin" in game.send(f"/cards photo name:Zap file:{write('zap.jpg', encoded())}").text
    assert game.do("/deck deal count:1 player:cy").files == {}
    assert photo_in(game.do("/deck draw")).size == (60, 40)
    game.send("as cy")
    assert list(game.do("/deck hand").files) == ["hand.jpg"], "a drawing is a JPEG only if it has a photo"
    game.send("as host admin")
    game.do("/cards delete name:Zap field:photo")
    assert game.do("/cards show name:Zap").files == {}


def test_a_server_keeps_only_so_many_bytes(game, write, monkeypatch):
    path = write("a.jpg", encoded())
    (kept,) = game.do(f"/cards photo name:Zap game:plain file:{path}").files.values()
    monkeypatch.setattr(photos, "MAX_BYTES", len(kept))
    assert "MiB of photos" in game.send(f"/map photo file:{path}").text
    game.do(f"/cards photo name:Zap file:{path}")


def test_a_cards_former_photo_can_be_put_back_until_its_room_is_needed(game, write, monkeypatch):
    for width in (10, 11):
        game.do(f"/cards photo name:Zap game:plain file:{write('a.jpg', encoded((width, 10)))}")
    game.do("click Put back")
    assert photo_in(game.do("/cards show name:Zap")).width == 10
    game.do("/cards delete name:Zap")
    game.do("click Put back")
    (kept,) = game.do("/cards show name:Zap").files.values()
    monkeypatch.setattr(photos, "MAX_BYTES", 2 * len(kept) + 50)
    game.do(f"/map photo file:{write('a.jpg', encoded((12, 10)))}")
    game.do("/cards history name:Zap")
    assert "no longer have the earlier photo" in game.send("click Put back 3").text
    assert photo_in(game.do("/cards show name:Zap")).width == 10


def test_the_photos_of_a_campaign_long_ended_make_room(game, write):
    path = write("a.jpg", encoded())
    game.do("/campaign start")
    game.do(f"/map photo file:{path}")
    game.do(f"click {game.do('/campaign end').choices[0]}")
    game.now += photos.KEPT_AFTER_END
    game.do(f"/cards photo name:Zap game:plain file:{path}")
    assert len(zipped(game.do("/server export"))) == 1


def test_exports_and_erasure_cover_cards_and_photos(game, write, monkeypatch):
    monkeypatch.setattr(cards_and_photos, "MAX_FILE", 600)
    path = write("a.jpg", encoded())
    game.do(f"/cards photo name:Ward game:plain file:{path}")
    game.send("as bo")
    game.do("/cards set name:Zap value:Hurts. game:plain")
    game.do(f"/cards photo name:Zap file:{path}")
    game.do(f"/map photo file:{path}")
    zap = {"game": "plain", "kind": "card", "name": "Zap", "fields": {"text": "Hurts."}}
    export = game.do("/privacy export")
    mine = json.loads(export.files["my-data.json"])
    assert mine["cards"] == [zap]
    assert sorted(photo["file"] for photo in mine["photos"]) == zipped(export)
    assert len(export.files) == 3

    game.do("/privacy erase")
    game.do("click Erase my data")
    assert json.loads(game.do("/privacy export").files["my-data.json"])["cards"] == []
    assert "has no photo" in game.send("/map photo").text
    game.send("as host admin")
    export = game.do("/server export")
    assert zap in json.loads(export.files["server.json"])["cards"]
    assert len(zipped(export)) == 1

    game.do("/server erase")
    game.do("click Erase everything")
    export = game.do("/server export")
    assert (json.loads(export.files["server.json"])["cards"], zipped(export)) == ([], [])


def test_a_backup_holds_cards_and_photos_and_a_purge_drops_them(tmp_path):
    store, key = Store(tmp_path / "bot.db", durable=False), CardKey("plain", "card", "zap")
    photo, edit = PhotoRow(1, 7, 2, None, *key, 0, b"jpeg"), card_edits.Edit(key, "Zap", {}, 2)
    store.commit(lambda db: card_edits.apply(db, 7, "plain", [edit], 1, 0), lambda db: stored.add(db, photo))
    copy_database(store.path, tmp_path / "copy.db")
    store.commit(lambda db: servers.mark_removed(db, 7, 1), lambda db: servers.delete_if_removed(db, 7, 1))
    copy = Store(tmp_path / "copy.db", durable=False)
    assert (cards.on_server(store.reader, 7), stored.on_server(store.reader, 7)) == ([], [])
    assert (len(card_history.on_server(copy.reader, 7)), card_history.on_server(store.reader, 7)) == (1, [])
    assert (len(cards.on_server(copy.reader, 7)), stored.on_server(copy.reader, 7)) == (1, [photo])
    store.close()
    copy.close()
