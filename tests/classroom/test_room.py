"""A room as its pupils and its teacher use it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from phones import Phone, Teacher, Wifi, control, offers, press, url_of

import twentyone as t21
from twentyone.classroom import lesson, roster
from twentyone.engine.exact import best_play as solution

SEED = 987654321
PLAYED = ["deck", "hits", "player_total", "dealer_total", "outcome", "payoff", "seed", "round"]


@pytest.mark.long
@pytest.mark.parametrize("rules", ["face_one", "classic", "ten_and_a_half"])
def test_a_pupils_rounds_are_those_of_the_seed(open_room, tmp_path, rules):
    room = open_room(rules, rng=SEED)
    totals = {"Mia": 8, "Tom": 17}
    for name, total in totals.items():
        Phone(room.url, name).play(4, total)
    (tmp_path / "all.csv").write_bytes(Teacher(room).client.get(f"{room.url}teacher/rounds.csv").content)
    room.close()
    for log in (room.history, t21.read_rounds(tmp_path / "all.csv")):
        for name, total in totals.items():
            expected = t21.record(rules, t21.stand_at(total), rounds=4, rng=SEED)
            assert log[log.player == name][PLAYED].to_numpy().tolist() == expected[PLAYED].to_numpy().tolist()


def test_own_deals_differ_and_the_log_can_deal_them_again(open_room):
    room = open_room(rng=SEED, deals="own")
    for name in ("Mia", "Tom"):
        Phone(room.url, name).play(2)
    assert room.history.seed.nunique() == 2 and room.history.deck.nunique() == 4
    for _, rounds in room.history.groupby("player"):
        assert list(rounds.deck) == list(
            t21.record("face_one", t21.stand_at(17), rounds=2, rng=rounds.seed.iloc[0]).deck
        )


def test_by_default_a_second_name_shows_no_ones_cards_and_the_door_can_be_closed(open_room):
    room = open_room()
    mia, spy, teacher = Phone(room.url, "Mia"), Phone(room.url, "Mia again"), Teacher(room)
    for phone in (mia, spy):
        phone.play(3)
    assert room.history.deal.nunique() == 6
    assert "Door closed" in teacher.send(do="door_closed", value="yes")
    assert "door is closed" in (tom := Phone(room.url, "Tom")).says
    mia.leave()
    assert "Round 3" in mia.send(back="Mia")
    teacher.send(do="door_closed", value="no")
    assert "Pupil 3" in tom.send(name="Tom")


def test_without_a_chosen_seed_no_log_has_one_and_review_still_knows_the_shared_deals(open_room, tmp_path):
    room = open_room(deals="same")
    phones = [Phone(room.url, name) for name in ("Mia", "Tom")]
    for phone, total in zip(phones, (12, 19), strict=True):
        phone.play(5, total)
    seed = room._lesson.game.seed
    for name, client, path in [("all", Teacher(room).client, "teacher/"), ("mia", phones[0].client, "")]:
        (tmp_path / f"{name}.csv").write_bytes(text := client.get(f"{room.url}{path}rounds.csv").content)
        assert str(seed).encode() not in text
    log = t21.read_rounds([tmp_path / "mia.csv", tmp_path / "all.csv"])
    assert len(log) == 10 and log.seed.isna().all() and room.history.seed.isna().all()
    assert log.deal.tolist() == log.deal.unique().tolist() * 2
    assert t21.review(log, pooled=True).equals(t21.review(log.drop(columns="deal").assign(seed=seed), pooled=True))


def test_a_form_sent_twice_or_late_counts_once(open_room):
    room = open_room(rng=SEED)
    mia, sent = Phone(room.url, "Mia"), []
    for move in ["start", "hit", "hit", "stand", "start", "hit"]:
        sent.append({"move": move, "turn": mia.turn})
        with ThreadPoolExecutor(3) as tabs:
            list(tabs.map(lambda form: mia.client.post(room.url, data=form), sent[-1:] * 3))
        now = mia.look()
        assert [mia.send(**form) for form in sent] == [now] * len(sent)
    mia.tap("stand")
    assert room.history.hits.tolist() == [2, 1]


def test_a_move_that_does_not_apply_changes_nothing(open_room):
    room = open_room(t21.preset("face_one", min_stand=12), rng=SEED, rounds=1)
    mia = Phone(room.url, "Mia")
    before = mia.tap("start")
    assert mia.moves == ["hit"]
    assert {mia.send(move=move, turn=mia.turn) for move in ("start", "stand", "replay", "")} == {before}
    while mia.moves:
        mia.tap(mia.moves[-1])
    assert "All rounds played" in mia.says and len(room.history) == 1


def test_neither_the_seed_nor_a_hidden_card_reaches_a_phone(open_room, tmp_path):
    """Two seeds that show a pupil the same must send the same page."""
    seen = {}
    for seed in range(SEED, SEED + 999):
        game = t21.Game("face_one", rng=seed)
        game.hit()
        if (other := seen.setdefault((game.player_cards, game.view.dealer_count), seed)) != seed:
            break
    pages, decks = set(), set()
    for each in (seed, other):
        room = open_room(rng=each, coach=True, file=tmp_path / f"{each}.sqlite")
        mia = Phone(room.url, "Mia")
        mia.tap("start", "hit")
        pages.add(mia.page.text.replace(mia.turn, ""))
        mia.tap("stand")
        decks.add(room.history.deck[0])
        assert str(each) not in mia.page.text + mia.client.get(f"{room.url}rounds.csv").text
    assert len(pages) == 1 and len(decks) == 2


def test_a_pupil_downloads_only_their_own_rounds(open_room, tmp_path):
    room = open_room()
    Phone(room.url, "Tom").play(1)
    (mia := Phone(room.url, "=王 Mia")).play(2)
    (tmp_path / "mine.csv").write_bytes(mia.client.get(f"{room.url}rounds.csv").content)
    assert t21.read_rounds(tmp_path / "mine.csv").player.tolist() == ["=王 Mia"] * 2
    assert "Your name" in Phone(f"{room.url}rounds.csv").says


def test_names(open_room):
    room = open_room()
    mia = Phone(room.url, " Mia  Lund ")
    assert "Mia Lund" in mia.send(name="Mia Lund") and mia.moves == ["start"]  # a double tap on Join
    other = Phone(room.url)
    for name in ["Mia Lund", "mia lund", "Ｍｉａ　Ｌｕｎｄ", "MiaLund", "Mia\u200b Lund\u202e"]:
        assert "is in use" in other.send(name=name)
    for name in ["", " \u3164\u200b\0"]:
        assert "type a name" in other.send(name=name)
    assert "at most 40" in other.send(name="x" * 41)

    markup = '<i>"{{7*7}}&amp;'
    assert markup in other.send(name=markup)
    teacher = Teacher(room)
    assert markup in teacher.says and "<i>&" not in teacher.page.text + other.page.text


def test_a_name_keeps_the_joiners_that_it_is_spelled_with(open_room):
    room = open_room()
    Phone(room.url, "علی\u200cرضا").play(1)
    assert room.history.player[0] == "علی\u200cرضا" and "is in use" in Phone(room.url, "علیرضا").says


def test_a_tablet_passes_from_one_pupil_to_another(open_room):
    room = open_room(rng=SEED)
    tablet = Phone(room.url, "Li Wei")
    tablet.play(2)
    hand, turn = tablet.tap("start", "hit"), tablet.turn
    assert "This phone is playing as “Li Wei”" in tablet.send(name="Tom")
    assert "Tap your own name. Li Wei" in tablet.leave() == tablet.send(leave="1")
    assert "has been here before" in tablet.send(name="li wei") and not tablet.moves
    before = tablet.send(name="Li Wei 2")
    assert tablet.send(move="stand", turn=turn) == tablet.send(leave="1") == before  # the first pupil's pages
    tablet.play(1)
    Teacher(room).send(do="hide_names", value="yes")
    assert "Li Wei" not in tablet.leave() and '<input id="back" name="back"' in tablet.page.text
    assert "No one here is called “Li Way”" in tablet.send(back="Li Way")
    assert 'value="Li Wei"' in tablet.client.post(room.url, data={"name": "liwei"}).text
    assert tablet.send(back="li wei") == hand
    assert room.history.player.tolist() == ["Li Wei", "Li Wei", "Li Wei 2"]


def test_after_a_new_address_one_press_lets_everyone_back(open_room, monkeypatch):
    wifi = Wifi(monkeypatch.setattr)
    room = open_room(host="0.0.0.0")
    hands = {name: Phone(url_of(room), name).tap("start") for name in ("Mia", "Tom")}
    teacher = Teacher(room)
    assert "new address" not in teacher.says and offers(room._face) == ["Reveal the results"]
    wifi.address = "172.20.10.2"
    assert "so 2 of the phones" in teacher.look() and "Let everyone back in" in offers(room._face)
    newcomer, early = Phone(url_of(room), "Li"), Phone(url_of(room), "Mia")
    assert all("Wait for your teacher" in phone.says for phone in (newcomer, early))
    press(room._face, "Let everyone back in")
    assert early.send(back="Mia") == hands["Mia"]
    assert "Pupil 3" in newcomer.send(name="Li")
    assert "Scan the code" in teacher.send(do="let_back_in") and "new address" not in teacher.says
    assert early.look() == hands["Mia"] and "Pupil 3" in newcomer.look()  # a second press signs no one out
    assert Phone(url_of(room)).send(back="Tom") == hands["Tom"]


@pytest.mark.parametrize("tom", ["comes back", "stays away"])
def test_once_everyone_is_back_the_board_returns_to_the_play(open_room, monkeypatch, tom):
    wifi, room = Wifi(monkeypatch.setattr), open_room(host="0.0.0.0")
    phones = [Phone(url_of(room), name) for name in ("Mia", "Tom", "Li")]
    phones[0].play(1)
    phones[2].leave()  # no one waits for her
    teacher = Teacher(room).reveal()
    teacher.send(do="show", value="edge")
    wifi.address = "172.20.10.2"
    assert "tap your name. Still to come: 2" in teacher.send(do="let_back_in")
    Phone(url_of(room)).send(back="Mia")
    assert "Still to come: 1" in teacher.look() and control(room._face, "Show").value == "join"
    if tom == "comes back":
        Phone(url_of(room)).send(back="Tom")
    else:
        control(room._face, "Show").value = "edge"
    assert "95% band" in teacher.look() and "Scan the code" not in teacher.says


def test_limits_have_clear_refusals(open_room, monkeypatch):
    monkeypatch.setattr(roster, "MOST_PUPILS", 1)
    room = open_room()
    Phone(room.url, "Mia")
    tom = Phone(room.url, "Tom")
    assert "The room is full" in tom.says
    assert "16,000 bytes" in tom.send(name="x" * 17_000) and tom.page.status_code == 413
    tom.client.cookies.clear()
    assert "needs cookies" in tom.send(name="Tom")


def test_a_pupil_cannot_act_as_another_or_as_the_teacher(open_room):
    room = open_room(rng=SEED)
    mia, tom, teacher = Phone(room.url, "Mia"), Phone(room.url, "Tom"), Teacher(room)
    before = mia.says, tom.says
    assert (tom.send(move="start", turn=mia.turn), mia.look())[::-1] == before
    pause = {"do": "paused", "value": "yes"}
    refused = [
        tom.client.get(teacher.url),
        tom.client.get(f"{teacher.url}?key=错"),
        tom.client.get(f"{teacher.url}/rounds.csv"),
        tom.client.post(teacher.url, data=pause),
        teacher.client.post(teacher.url, data=pause, headers={"Origin": "http://127.0.0.1:1"}),
        teacher.client.get(teacher.link, headers={"Host": "elsewhere.invalid"}),
    ]
    assert [each.status_code for each in refused] == [403] * 6
    assert "Paused" not in teacher.look()


def test_two_rooms_on_one_host_keep_their_cookies_apart(open_room, tmp_path):
    first, second = open_room(), open_room(file=tmp_path / "other.sqlite")
    phone = Phone(first.url, "Mia")
    phone.url = second.url
    assert "from another class" in phone.send(move="start", turn=phone.turn)
    assert "Your name" in phone.look() and "Tom" in phone.send(name="Tom")
    phone.url = first.url
    assert "Mia" in phone.look()


def test_nothing_that_a_pupil_sends_starts_a_solve(open_room, monkeypatch):
    room = open_room(t21.preset("classic", dealer_stops_at=14), rng=SEED, coach=True)
    solution._latest.clear()  # as when other cells have solved many other rules
    monkeypatch.setattr(solution.Solution, "__init__", lambda *arguments: pytest.fail("solved again"))
    assert "the chance of busting" in Phone(room.url, "Mia").tap("start")


def test_pause_rounds_and_coach(open_room):
    room = open_room(rng=SEED)
    mia, teacher = Phone(room.url, "Mia"), Teacher(room)
    mia.tap("start")
    turn = mia.turn
    assert "Paused" in teacher.send(do="paused", value="yes")
    assert "Paused" in mia.send(move="stand", turn=turn) and not mia.moves and "wait.js" in mia.page.text
    teacher.send(do="paused", value="no")
    teacher.send(do="coach", value="before")
    assert "the chance of busting" in mia.look()
    teacher.send(do="coach", value="off")
    assert "Coach" not in mia.tap("stand")
    assert "whole number of rounds" in teacher.send(do="rounds", value="two")
    teacher.send(do="rounds", value="２")
    mia.play(1)
    assert not mia.moves and room.history.coach.tolist() == [True, False]
    teacher.send(do="rounds", value="1")
    assert "2 of 2" in mia.look()
    teacher.send(do="rounds", value="")
    assert mia.look() and mia.moves == ["start"]


def test_a_new_game_is_scored_apart_and_a_hand_in_play_ends_in_its_own(open_room):
    room = open_room(rng=SEED)
    mia, tom, teacher = Phone(room.url, "Mia"), Phone(room.url, "Tom"), Teacher(room)
    mia.tap("start", "hit")
    tom.play(1)
    assert "dealer_stops_at" in teacher.send(do="new_game", game="1", typed="dealer_stop_at = 3")
    for _ in range(2):  # a double click
        teacher.send(do="new_game", game="1", value="classic")
    room.new_game("classic")
    assert "Game 2: Classic blackjack" in tom.tap("start") and "Rounds: 0" in teacher.look()
    assert "First finish this hand" in mia.tap("hit")
    assert "Go on to the new game" in mia.tap("stand") and "Dealer" in mia.says
    assert "Will the class win" in mia.look()
    mia.play(1)
    log = room.history
    assert log[["player", "rules", "round"]].to_numpy().tolist() == [
        ["Tom", "face_one", 1],
        ["Mia", "face_one", 1],
        ["Mia", "classic", 1],
    ]
    assert log.seed[2] != SEED and log.session.is_unique
    assert "Rounds: 1" in teacher.look()


def test_rename_free_and_remove(open_room, tmp_path):
    room = open_room(rng=SEED)
    mia, tom, teacher = Phone(room.url, "Mai"), Phone(room.url, "Rude name"), Teacher(room)
    mia.play(1)
    tom.play(1)
    assert "Another pupil" in teacher.send(do="rename", pupil="1", value="rude NAME")
    assert "Choose a pupil first" in teacher.send(do="rename", pupil="", value="Mia")
    teacher.send(do="rename", pupil="1", value="Mia")
    hand = mia.tap("start", "hit")

    teacher.send(do="free", pupil="1")
    assert "Your name" in mia.look()
    other = Phone(room.url, "mia")
    assert "has been here before" in other.says and other.send(back="Mia") == hand
    assert "is in use" in mia.send(name="Mia") and "is in use" in mia.send(back="Mia")

    assert "Tick the box" in teacher.send(do="remove", pupil="2") and len(room.history) == 2
    assert "Rounds: 1" in teacher.send(do="remove", pupil="2", sure="on")
    assert room.history.player.tolist() == ["Mia"] and "Your name" in tom.look()
    room.close()
    assert b"Rude" not in (tmp_path / "class.sqlite").read_bytes()


def test_a_phones_pages_are_small_plain_and_in_the_rooms_language(open_room):
    room = open_room("joker", rng=SEED, coach="after", language="zh", rounds=3)
    ming, teacher = Phone(f"{room.url}?theme=dark"), Teacher(room)
    pages = [ming.page]
    ming.client.event_hooks["response"] = [lambda page: page.is_redirect or (page.read(), pages.append(page))]
    ming.send(name="")
    ming.send(name="小明")
    ming.send(guess="yes", turn=ming.turn)
    ming.play(3, 21)
    ming.client.get(f"{room.url}nothing?theme=dark")
    for ming.page in pages:
        assert not re.findall("[A-Za-z]{2,}", ming.says)
        assert ming.page.num_bytes_downloaded < 10_000 and 'class="t21-table dark"' in ming.page.text
        assert not re.search(r"https?:|@import", ming.page.text)
    assert ["<script" in page.text for page in pages].count(True) == 1  # the last round's, which waits

    room.rehearse(8)
    teacher.reveal()
    for view in lesson.say.VIEWS:
        board = teacher.send(do="show", value=view).partition("操作")[0]
        assert set(re.findall("[A-Za-z_]{2,}", board)) <= {"open_room", "host"}  # what to type, to let phones in
