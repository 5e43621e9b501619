"""A room that is used at random. No move that a phone saw is lost, doubled or given to another pupil."""

import random
import re

import pytest
from phones import Phone, Teacher, Wifi, url_of

import twentyone as t21

GAMES = ["face_one", "classic", "ten_and_a_half"]


class Pupil:
    def __init__(self, number, name):
        self.number, self.name, self.phone = number, name, None
        self.rounds = []  # the game's number, the round's and its hits, as their phone showed them
        self.playing = False


class Day:
    """Each public method is something that may happen."""

    def __init__(self, open_room, wifi, seed):
        self._open = lambda port: open_room(rng=seed, deals="own", host="0.0.0.0", port=port)
        self._room, self._wifi, self._luck = self._open(0), wifi, random.Random(seed)
        self._teacher, self._games = Teacher(self._room), [GAMES[0]]
        self._phones = {Phone(url_of(self._room)): [] for _ in range(4)}  # with the moves that each has sent
        self._pupils = []

    def join(self):
        """A new pupil, who may well have the name of another."""
        if phone := self._any(self._idle_phones()):
            name = self._luck.choice(["Li Wei", "Mia", "王芳"])
            phone.look()
            while self._taken(name):
                assert "Pupil" not in phone.send(name=name.upper())
                name += "+"
            self._pupils.append(pupil := Pupil(len(self._pupils) + 1, name))
            self._sit(pupil, phone, name=name)

    def come_back(self):
        pupil, phone = self._any([each for each in self._pupils if not each.phone]), self._any(self._idle_phones())
        if pupil and phone:
            assert pupil.name in phone.look()
            self._sit(pupil, phone, back=pupil.name)

    def leave(self):
        if pupil := self._seated():
            pupil.phone.leave() if self._luck.random() < 0.5 else self._teacher.send(do="free", pupil=pupil.number)
            pupil.phone = None

    def tap(self):
        if pupil := self._seated():
            phone, game = pupil.phone, len(self._games)
            form = {"move": self._luck.choice(phone.moves), "turn": phone.turn}
            assert (form["move"] != "start") == pupil.playing
            phone.send(**form)
            assert phone.page.status_code == 200
            self._phones[phone].append(form)
            if form["move"] == "start":
                pupil.rounds.append([game, 1 + sum(each[0] == game for each in pupil.rounds), 0])
            pupil.rounds[-1][2] += form["move"] == "hit"
            pupil.playing = bool({"hit", "stand"} & set(phone.moves))

    def repeat(self):
        """A move that was sent before, perhaps by another pupil on this phone."""
        phone = self._any(list(self._phones))
        for form in self._phones[phone][-1:] + self._luck.sample(self._phones[phone], bool(self._phones[phone])):
            phone.send(**form)

    def restart(self):
        self._room._shut()
        self._room = self._open(None)

    def new_game(self):
        form = {"do": "new_game", "game": len(self._games), "value": self._luck.choice(GAMES)}
        for _ in range(2):
            self._teacher.send(**form)
        self._games.append(form["value"])

    def new_address(self):
        self._wifi.address = f"10.0.{self._luck.randrange(250)}.{self._luck.randrange(250)}"
        assert ("new address" in self._teacher.look()) == any(pupil.phone for pupil in self._pupils)
        self._teacher.send(do="let_back_in")
        for phone in self._phones:
            phone.client.cookies.clear()
        for pupil in self._pupils:
            pupil.phone = None

    def rename(self):
        if pupil := self._any(self._pupils):
            name = self._luck.choice(["Mia", "Tom", "王芳", f"No. {pupil.number}"])
            self._teacher.send(do="rename", pupil=pupil.number, value=name)
            pupil.name = pupil.name if self._taken(name) else name

    def _check(self):
        """The file alone, opened afresh, has just the rounds that were seen, each on its own cards."""
        self.restart()
        log = self._room.history
        assert set(log.player) <= {pupil.name for pupil in self._pupils}
        for pupil in self._pupils:
            rows = log[log.player == pupil.name]
            found = [[int(re.search(r"g(\d+)p", row.session)[1]), row.round, row.hits] for row in rows.itertuples()]
            assert found == pupil.rounds[: len(pupil.rounds) - pupil.playing]
            for row, (number, *_) in zip(rows.itertuples(), found, strict=True):
                game = t21.Game(self._games[number - 1], rng=row.seed, round=row.round)
                for _ in range(row.hits):
                    game.hit()
                game.over or game.stand()
                assert (game.result.player_total, game.result.outcome) == (row.player_total, row.outcome)
        return len(log)

    def _any(self, some):
        return self._luck.choice(some) if some else None

    def _taken(self, name):
        return any(pupil.name == name for pupil in self._pupils)

    def _idle_phones(self):
        return [phone for phone in self._phones if all(pupil.phone is not phone for pupil in self._pupils)]

    def _sit(self, pupil, phone, **form):
        pupil.phone = phone
        for _ in range(2):
            assert f"{pupil.name} Pupil {pupil.number} " in phone.send(**form)

    def _seated(self):
        if pupil := self._any([each for each in self._pupils if each.phone]):
            assert f"{pupil.name} Pupil {pupil.number} " in pupil.phone.look()
        return pupil


HOW_OFTEN = {
    Day.tap: 60,
    Day.repeat: 10,
    Day.come_back: 10,
    Day.join: 6,
    Day.leave: 4,
    Day.rename: 3,
    Day.restart: 2,
    Day.new_game: 2,
    Day.new_address: 1.5,
}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_no_move_is_lost_doubled_or_given_to_another(open_room, monkeypatch, seed):
    day = Day(open_room, Wifi(monkeypatch.setattr), seed)
    events = random.Random(seed).choices(list(HOW_OFTEN), list(HOW_OFTEN.values()), k=200)
    for event in [Day.join, *events]:
        event(day)
    assert day._check() > 15 and set(events) == set(HOW_OFTEN)
