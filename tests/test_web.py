"""The panel as a web page."""

import json
import re
import sys
import time
import uuid
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from browser import PATIENCE, chromium_page, free_port, server

import twentyone as t21
from twentyone.cli import web

OPTIONS = {"language": None, "host": "127.0.0.1", "port": 8866, "seed": None, "coach": False, "open_browser": False}
HOUSE = '{preset = "classic", dealer_stops_at = 16}'


@contextmanager
def serving(abandoned_after=web.ABANDONED_AFTER, **options):
    port = free_port()
    call = f"web.serve({HOUSE!r}, **{OPTIONS | options | {'port': port}!r})"
    script = f"from twentyone import web; web.ABANDONED_AFTER = {abandoned_after}; raise SystemExit({call})"
    with server([sys.executable, "-c", script], port) as running:
        yield running


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as response:
        return response.read().decode()


def kernel_of(html):
    return re.search(r'"kernelId": "([\w-]+)"', html)[1]


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ("jokr", {}, "Did you mean 'joker'"),
        ("jokr", {"language": "zh"}, "没有名为"),
        ("joker", {"seed": -1}, "cannot be -1"),
        ("joker", {"port": 70000}, "--port cannot be 70000"),
        ("joker", {"host": ""}, "not an address of this machine"),
    ],
)
def test_mistakes_are_reported_before_anything_is_served(rules, options, message):
    with pytest.raises(ValueError, match=message):
        web.serve(rules, **OPTIONS | options)


def test_without_voila_the_error_names_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "voila", None)
    with pytest.raises(ModuleNotFoundError, match="pip install voila"):
        web.serve("joker", **OPTIONS)


@pytest.mark.browser
def test_two_visitors_play_the_same_deal_and_cannot_run_code(tmp_path):
    with chromium_page() as first, serving(seed=7, language="zh", coach=True) as site:
        from playwright.sync_api import expect

        answered = []
        first.context.on("response", lambda response: answered.append(response.url))
        second = first.context.new_page()
        game = t21.Game(HOUSE, rng=7)
        for page in (first, second):
            page.goto(site.url)
            expect(page).to_have_title("二十一点")
            page.get_by_role("button", name="开始游戏").click()
            expect(page.get_by_role("group", name="玩家")).to_contain_text(f"{game.view.total} 点")
        game.stand()
        first.get_by_role("button", name="本轮结束").click()
        t21.set_language("zh")
        expect(first.get_by_role("status")).to_contain_text(game.result.reason)
        expect(second.get_by_role("button", name="本轮结束")).to_be_enabled()
        assert answered and all(url.startswith((site.url, "data:", "blob:")) for url in answered)

        # The kernel answers in order, so by its reply to the second message it would have run the first.
        proof = tmp_path / "ran"
        code = {"code": f"open({str(proof)!r}, 'w')", "silent": False}
        messages = [message("execute_request", code), message("kernel_info_request", {})]
        first.evaluate(
            """([url, messages]) => new Promise((done, fail) => {
                const socket = new WebSocket(url);
                socket.onopen = () => messages.forEach(each => socket.send(JSON.stringify(each)));
                const last = messages[1].header.msg_id;
                socket.onmessage = ({data}) => JSON.parse(data).parent_header.msg_id == last && done();
                socket.onclose = fail;
            })""",
            [f"ws://127.0.0.1:{site.port}/api/kernels/{kernel_of(first.content())}/channels", messages],
        )
        assert not proof.exists()
        assert '"execute_request", which is not allowed' in site.output()

        first.get_by_role("button", name="班级").click()
        with first.expect_download() as download:
            first.get_by_role("link", name="下载我的记录").click()
        download.value.save_as(tmp_path / "rounds.csv")
        assert t21.read_rounds(tmp_path / "rounds.csv")[["seed", "round"]].to_numpy().tolist() == [[7, 1]]


def message(kind, content):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "username": "", "version": "5.3"}
    return {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}, "content": content}


@pytest.mark.slow
def test_an_abandoned_kernel_is_culled_and_the_server_stops_cleanly():
    with serving(abandoned_after=20) as site:
        assert f"http://127.0.0.1:{site.port}/" in site.output()
        kernel = kernel_of(fetch(site.url))
        assert json.loads(fetch(f"{site.url}/api/kernels/{kernel}"))["name"] == web.KERNEL
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{site.url}/voila/files/twentyone.ipynb")
        deadline = time.monotonic() + PATIENCE
        with pytest.raises(HTTPError, match="404"):
            while time.monotonic() < deadline:
                fetch(f"{site.url}/api/kernels/{kernel}")
                time.sleep(0.5)
    assert site.process.returncode == 0 or sys.platform == "win32"
