"""The server, spoken to without a browser."""

import http.client
import json
import random
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from referee.messages.phrase import verbatim
from referee.ui.page.network import listen
from tests.support.browser import lay, new_match, serving
from tests.support.matches import COMMANDS, state_of

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
HOLD = b'{"do": "hold"}'


class Client:
    def __init__(self, url):
        self.port = urlsplit(url).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def ask(self, path, headers=None, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def post(self, path, body, **headers):
        return self.ask(path, {"Origin": self.origin, "Content-Type": "application/json"} | headers, body)

    def watch(self):
        """A socket that follows the state, with little room for what it has not read."""
        viewer = socket.socket()
        viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        viewer.settimeout(30)
        viewer.connect(("127.0.0.1", self.port))
        headers = UPGRADE | {"Host": f"127.0.0.1:{self.port}", "Origin": self.origin}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        viewer.sendall(f"GET /state HTTP/1.1\r\n{lines}\r\n".encode())
        assert b" 101 " in viewer.recv(64)
        return viewer


def read_until(viewer, wanted):
    tail = b""
    while wanted not in tail:
        chunk = viewer.recv(65536)
        assert chunk, "the server hung up"
        tail = tail[-100:] + chunk


@pytest.fixture
def match():
    return new_match()


@pytest.fixture
def client(match):
    with serving(match, port=0) as server:
        yield Client(server.url)


def test_our_own_page_is_obeyed(match, client):
    assert client.post("/command", HOLD).status == 200
    assert state_of(match)["held"]
    assert client.ask("/", {"Host": f"localhost:{client.port}"}).status == 200
    assert client.ask("/picture", UPGRADE | {"Origin": client.origin}).status == 101


@pytest.mark.parametrize(
    "host",
    [
        "other.example",
        "localhost.example",
        "127.0.0.1.example",
        "x@localhost",
        "192.168.1.9",
        "",
        "[",
        "localhost:x",
    ],
)
def test_a_request_under_another_name_is_refused(match, client, host):
    assert 400 <= client.ask("/", {"Host": host}).status < 500
    assert 400 <= client.post("/command", HOLD, Host=host, Origin=f"http://{host}").status < 500
    assert not state_of(match)["held"]


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", None])
def test_another_origin_can_neither_watch_nor_command(match, client, origin):
    headers = {"Origin": origin} if origin else {}
    assert client.ask("/state", UPGRADE | headers).status == 403
    assert client.ask("/picture", UPGRADE | headers).status == 403
    assert client.ask("/command", headers | {"Content-Type": "application/json"}, HOLD).status == 403
    assert not state_of(match)["held"]


def test_another_site_cannot_embed_or_download_anything(client):
    assert client.ask("/download/facts.csv", {"Sec-Fetch-Site": "same-site"}).status == 403
    front_door = client.ask("/", {"Sec-Fetch-Site": "cross-site"})
    assert front_door.status == 200
    assert "frame-ancestors 'none'" in front_door.headers["Content-Security-Policy"]
    assert front_door.headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_only_the_page_s_own_files_are_served(client):
    assert client.ask("/static/js/main.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("/static/../app.py", "/static/%2e%2e/app.py", "/static/js/", "/static/nothing.js"):
        assert client.ask(path).status == 404


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff\xfe\x00", b"[" * 60_000, b'{"do": "dance"}', b'{"do": "answer", "value": NaN}',
     b'{"do": "names", "names": ["\\ud800", "b"]}', b'{"do": "answer", "value": ' + b"9" * 9000 + b"}"],
    ids=range(9),
)  # fmt: skip
def test_a_malformed_command_is_explained_and_the_game_goes_on(match, client, body):
    response = client.post("/command", body)
    assert response.status == 400
    assert json.loads(response.body)["error"]
    assert client.post("/command", HOLD).status == 200


@pytest.mark.parametrize("path", ["/command", "/lesson/photo"])
def test_an_oversized_request_is_refused_without_waiting_for_it(client, path):
    assert client.post(path, b"", **{"Content-Length": str(10**10)}).status == 413


def test_nonsense_in_any_field_never_breaks_the_server(match, client):
    chance = random.Random(6)
    values = [
        None,
        True,
        -1,
        0,
        1,
        10**30,
        0.5,
        "",
        "left",
        "7",
        [],
        ["left", "right"],
        [[]],
        {},
        {"left": ["7", []]},
    ]
    keys = [
        "turn",
        "seat",
        "seats",
        "index",
        "rank",
        "hands",
        "card",
        "value",
        "right",
        "names",
        "name",
        "kind",
        "profile",
    ]
    paths = [
        "/camera/check",
        "/camera/save",
        "/lesson/accept",
        "/lesson/finish",
        "/lesson/photo",
        "/reports/child",
    ]
    lay(match, "7 8", "6 9")
    for _ in range(400):
        data = {key: chance.choice(values) for key in keys} | {"do": chance.choice(sorted(COMMANDS))}
        data["settings"] = {chance.choice(sorted(state_of(match)["settings"])): chance.choice(values)}
        path = "/command" if chance.random() < 0.85 else chance.choice(paths)
        assert client.post(path, json.dumps(data).encode()).status in (200, 400, 409), (path, data)
    for query in (
        "cards.pdf?up_to=x",
        "cards.pdf?up_to=99",
        "chart.pdf?paper=x",
        "practice.pdf",
        "report.pdf?name=x",
    ):
        assert client.ask(f"/download/{query}").status in (400, 409), query


def test_garbage_gets_a_400_and_leaves_the_terminal_clean(client, caplog, capfd):
    with socket.create_connection(("127.0.0.1", client.port), timeout=30) as connection:
        connection.sendall(b"\x00\x01 not http\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert not caplog.records
    assert capfd.readouterr().err == ""


def test_a_viewer_that_stops_reading_holds_up_nobody(match):
    with serving(match, port=0) as server:
        client = Client(server.url)
        stalled, reading = client.watch(), client.watch()
        for number in range(40):  # 20 MB in all, far more than the sockets between can hold
            match.notify(verbatim(f"{'.' * 100_000}notice {number}!"))
            read_until(reading, f"notice {number}!".encode())
    read_until(reading, b'"phase": "stopped"')
    stalled.close()
    reading.close()


def test_a_busy_port_is_stepped_around(match):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        serving(match, port=taken.getsockname()[1]) as server,
    ):
        assert urlsplit(server.url).port != taken.getsockname()[1]
        assert Client(server.url).ask("/").status == 200


def test_it_listens_on_loopback_unless_shared():
    for share, address in ((False, "127.0.0.1"), (True, "0.0.0.0")):
        with listen(0, share) as listener:
            assert listener.getsockname()[0] == address


def test_a_shared_page_needs_its_token_for_everything(match):
    with serving(match, port=0, share=True) as server, serving(match, port=0, share=True) as other:
        client = Client(server.url)
        tablet = {"Host": f"192.168.1.9:{client.port}", "Origin": f"http://192.168.1.9:{client.port}"}
        for path in (
            "/",
            "/?token=",
            "/?token=%C3%A9",
            f"/?{urlsplit(other.url).query}",
            "/download/facts.csv",
        ):
            assert client.ask(path, tablet).status == 403
        assert client.ask("/picture", tablet | UPGRADE).status == 403
        assert client.post("/command", HOLD).status == 403

        welcome = client.ask(f"/?{urlsplit(server.url).query}", tablet)
        assert welcome.headers["Location"] == "/"
        assert "HttpOnly" in welcome.headers["Set-Cookie"]
        tablet["Cookie"] = welcome.headers["Set-Cookie"].split(";")[0]
        assert client.ask("/picture", tablet | UPGRADE).status == 101
        assert client.post("/command", HOLD, **tablet | {"Origin": "http://other.example"}).status == 403
        assert client.post("/command", HOLD, **tablet).status == 200
