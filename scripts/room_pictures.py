"""Makes images/room.png and room-zh.png: the board of a rehearsal, beside a phone. It needs Chromium and Playwright."""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from browser import launched, new_page
from PIL import Image
from places import ROOT

import twentyone as t21
from twentyone.classroom.network import Address

with launched() as chromium, tempfile.TemporaryDirectory() as folder:
    for language, name, picture in [("en", "Mia", "room.png"), ("zh", "小明", "room-zh.png")]:
        file = Path(folder, f"{language}.sqlite")
        with closing(t21.open_room(file=file, rng=7, rounds=30, coach=True, language=language, port=0)) as room:
            room._board.address = lambda: Address("192.168.1.23", 8866, local=False)  # as in a school; only drawn
            room.rehearse(45)
            room._lesson.set("revealed", True)
            board, phone = new_page(chromium, 1280, 720), new_page(chromium, 340, 720)
            phone.goto(room.url)
            phone.fill("[name=name]", name)
            for button in ("button", "[value=yes]", "[value=start]", "[value=hit]", "[value=hit]"):
                phone.click(button)
            board.goto(room._teachers_link())
            board.wait_for_selector(".t21-scatter")
            both = Image.new("RGB", (1280 + 6 + 340, 720), "#575a5f")
            for page, left in [(board, 0), (phone, 1286)]:
                both.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
                page.close()
            both.save(ROOT / "docs" / "images" / picture, optimize=True)
