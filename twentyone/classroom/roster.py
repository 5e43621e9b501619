"""Who is in the class. A pupil is known by their phone, and a name passes to another only when it is chosen."""

from typing import Any

from twentyone.classroom.network import Address
from twentyone.classroom.store import Store
from twentyone.helpers.typed import tidy
from twentyone.texts import room as say

MOST_PUPILS = 300
LONGEST_NAME = 40


class Roster:
    """A `phone` is the hash of a cookie. A pupil who has none is free to be chosen, unless they are simulated."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def everyone(self) -> list[Any]:
        return self._store.all("SELECT * FROM pupils ORDER BY id")

    def real(self) -> list[Any]:
        return [pupil for pupil in self.everyone() if not pupil["simulated"]]

    def free_names(self) -> list[str]:
        return sorted(pupil["name"] for pupil in self.real() if not pupil["phone"])

    def stranded(self, address: Address) -> list[Any]:
        """Those who joined at an address that the computer has lost. A browser keeps its cookie for that one alone."""
        known = (None, address.host, *address.others)
        return [] if address.local else [each for each in self.real() if each["phone"] and each["address"] not in known]

    def awaited(self) -> list[Any]:
        """Those who were let back in, and are yet to come."""
        return [pupil for pupil in self.everyone() if pupil["awaited"]]

    def stop_waiting(self) -> None:
        self._store.write("UPDATE pupils SET awaited = 0 WHERE awaited")

    def called(self, name: str) -> Any:
        """The pupil whose name differs from this one only in case, width or spaces, or None."""
        wanted = _likeness(name)
        return next((each for each in self.everyone() if wanted in map(_likeness, [each["name"], shown(each)])), None)

    def join(self, phone: str, typed: str, address: Address, returning: bool) -> None:
        """Seat a phone as a new pupil or, if it is `returning`, as one whose name is free."""
        with self._store.together():
            name, at = _checked(typed), None if address.local else address.host
            other = self.called(name)
            if seated := self._store.first("SELECT * FROM pupils WHERE phone = ?", phone):
                if other != seated:
                    raise ValueError(say.PHONE_IS_ANOTHERS(name=seated["name"]))
            elif self.stranded(address) and not returning:  # or one who is not known might join as someone new
                raise ValueError(say.WAIT_TO_COME_BACK())
            elif other is None:
                if returning:
                    raise ValueError(say.NO_SUCH_NAME(name=name))
                if self._store.first("SELECT door_closed FROM room")[0]:
                    raise ValueError(say.DOOR_IS_CLOSED())
                self.add(name, phone, at)
            elif other["phone"] or other["simulated"]:
                raise ValueError(say.NAME_IN_USE(name=name))
            elif returning:
                statement = "UPDATE pupils SET phone = ?, address = ?, awaited = 0 WHERE id = ?"
                self._store.write(statement, phone, at, other["id"])
            else:
                raise ValueError(say.NAME_IS_FREE(name=other["name"]))

    def add(self, name: str, phone: str | None = None, address: str | None = None) -> None:
        """One without a phone is simulated."""
        if len(self.everyone()) >= MOST_PUPILS:
            raise ValueError(say.FULL(limit=MOST_PUPILS))
        self._store.write("INSERT INTO pupils VALUES (NULL, ?, ?, ?, ?, 0)", name, phone, phone is None, address)

    def rename(self, pupil: int, typed: str) -> None:
        with self._store.together():
            name = _checked(typed)
            if (other := self.called(name)) and other["id"] != pupil:
                raise ValueError(say.NAME_IS_ANOTHERS(name=name))
            self._store.write("UPDATE pupils SET name = ? WHERE id = ?", name, pupil)

    def free(self, pupil: int) -> None:
        """Sign a pupil's phone out. The phone that then chooses their name carries on from where they were."""
        self._store.write("UPDATE pupils SET phone = NULL WHERE id = ?", pupil)

    def let_back_in(self, address: Address) -> None:
        """Free the name of everyone who is not known to have joined at this address."""
        with self._store.together():
            for pupil in self.real():
                if pupil["phone"] and pupil["address"] not in (address.host, *address.others):
                    self._store.write("UPDATE pupils SET phone = NULL, awaited = 1 WHERE id = ?", pupil["id"])

    def remove(self, pupil: int) -> None:
        """Delete a pupil, with their guesses and rounds."""
        self._store.write("DELETE FROM pupils WHERE id = ?", pupil)


def shown(pupil: Any) -> str:
    """A simulated pupil is marked as such, whatever it is called."""
    return say.SIMULATED(name=pupil["name"]) if pupil["simulated"] else str(pupil["name"])


def _checked(typed: str) -> str:
    name = tidy(typed)
    if not _likeness(name):
        raise ValueError(say.NO_NAME())
    if len(name) > LONGEST_NAME:
        raise ValueError(say.LONG_NAME(limit=LONGEST_NAME))
    return name


def _likeness(name: str) -> str:
    return tidy(name, plain=True).casefold().replace(" ", "")
