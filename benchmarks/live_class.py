"""A room of 200 pupils, each of whom taps every two seconds, with the coach on and the board open.

The room is `twentyone play`, in its own process, on the loopback address. A tap is a form and the page that follows.
"""

import gzip
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import quantiles
from urllib.parse import urlencode

import psutil
from measuring import report

import twentyone as t21

PUPILS, EVERY = 200, 2


class Browser:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Accept-Encoding": "gzip"}

    def open(self, path: str = "/", **form: str) -> str:
        self.connection.request("POST" if form else "GET", path, urlencode(form) or None, self.headers)
        response = self.connection.getresponse()
        body = response.read()
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        if response.status == 303:
            return self.open(response.getheader("Location"))
        assert response.status == 200, response.status
        return gzip.decompress(body).decode()


def join(port: int, number: int) -> tuple[Browser, str]:
    phone = Browser(port)
    phone.open()
    return phone, phone.open(name=f"Pupil {number}")


def play(phone: Browser, page: str, start: float, seconds: int) -> list[float]:
    """How long each tap took, from the moment that it was due. So a room that falls behind cannot hide it."""
    waits, first = [], start + random.uniform(0, EVERY)
    for tap in range(seconds // EVERY):
        due = first + tap * EVERY
        time.sleep(max(due - time.perf_counter(), 0))
        moves = re.findall(r'name="move" value="(\w+)"(?![^>]*disabled)', page)
        turn = re.search(r'name="turn" value="(.*?)"', page)[1]
        page = phone.open(move=random.choices(moves, [3, 1][: len(moves)])[0], turn=turn)
        waits.append(time.perf_counter() - due)
        assert turn not in page  # the move counted
    return waits


def measure(rules: str, deals: str, seconds: int, folder: str) -> tuple[float, float, float]:
    """Peak megabytes, CPU seconds for a tap (the board's included), and the wait that 95% of taps stay within."""
    command = [
        sys.executable,
        "-m",
        "twentyone",
        "play",
        rules,
        "--deals",
        deals,
        "--coach",
        "--no-browser",
        "--port=0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            port, link = re.search(r":(\d+)(/teacher\S+)", server.stdout.readline() + server.stdout.readline()).groups()
            process, board = psutil.Process(server.pid), Browser(int(port))
            phones = [join(int(port), number) for number in range(PUPILS)]
            before, start, peak = sum(process.cpu_times()[:2]), time.perf_counter(), 0
            with ThreadPoolExecutor(PUPILS) as pool:
                pupils = [pool.submit(play, phone, page, start, seconds) for phone, page in phones]
                while not all(pupil.done() for pupil in pupils):
                    board.open(link)
                    peak = max(peak, process.memory_info().rss)
                    time.sleep(EVERY)
            waits = [wait for pupil in pupils for wait in pupil.result()]
            return peak / 1e6, (sum(process.cpu_times()[:2]) - before) / len(waits), quantiles(waits, n=20)[-1]
        finally:
            server.terminate()


def first_board(folder: str) -> tuple[float, float]:
    """Seconds to the first board of 45 pupils with 1,000 rounds each, and to the one that has every choice judged."""
    with closing(t21.open_room(file=f"{folder}/long.sqlite", port=0)) as room:
        room.rehearse(45, rounds=1000)
        start = time.perf_counter()
        room._board.draw()
        first = time.perf_counter() - start
        while not room._board.complete:
            room._board.draw()
        return first, time.perf_counter() - start


def run(seconds: int = 30) -> None:
    print(f"A room of {PUPILS} pupils, who each tap every {EVERY} seconds for {seconds}")
    for rules, deals in [("face_one", "same"), ("joker", "own")]:
        with tempfile.TemporaryDirectory() as folder:
            megabytes, cpu, wait = measure(rules, deals, seconds, folder)
        report(f"{rules}, {deals} deals: memory", f"{megabytes:.0f} MB", "under 300", megabytes < 300)
        report(f"{rules}, {deals} deals: CPU time of a tap", f"{1000 * cpu:.1f} ms", "under 10", cpu < 0.01)
        report(f"{rules}, {deals} deals: 95% of taps within", f"{1000 * wait:.0f} ms", "200", wait <= 0.2)
    with tempfile.TemporaryDirectory() as folder:
        first, whole = first_board(folder)
    report(
        "45 x 1,000 rounds: first board, of the time to a whole one", f"{first / whole:.0%}", "20%", first < whole / 5
    )
