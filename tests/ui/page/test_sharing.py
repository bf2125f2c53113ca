"""Sharing at home, without a browser: the address, the certificate, and what another screen may do."""

import os
import shutil
import ssl
import subprocess
import sys

import ifaddr
import numpy as np
import pytest
from cryptography import x509

from referee.io.browser import BrowserCamera
from referee.storage import config_folder
from referee.ui.page.certificate import tls_context
from referee.ui.page.network import network_addresses
from tests.support.browser import lay, new_match, serving
from tests.support.commands import Running
from tests.support.devices import Screen
from tests.support.shared import REPOSITORY

IN_NAMESPACE = "REFEREE_TEST_NAMESPACE"


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ({"docker0": "172.17.0.1/16", "tun0": "10.8.0.2/24", "wlan0": "192.168.1.9/24"}, "192.168.1.9"),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.99.1/24", "Wi-Fi": "10.0.0.7/24"}, "10.0.0.7"),
        ({"Ethernet 2": "192.168.56.1/24", "Wi-Fi": "172.20.10.2/28"}, "172.20.10.2"),
        ({"utun3": "192.168.200.4/24", "bridge100": "192.168.64.1/24", "en0": "10.1.2.3/16"}, "10.1.2.3"),
        ({"Office": "10.9.0.5/32", "Wi-Fi": "172.16.4.20/22"}, "172.16.4.20"),
        ({"lo": "127.0.0.1/8", "eth0": "169.254.3.4/16"}, None),
    ],
)
def test_the_address_that_a_phone_can_reach_comes_first(monkeypatch, adapters, best):
    def adapter(name, network):
        address, prefix = network.split("/")
        return ifaddr.Adapter(
            name, name, [ifaddr.IP(address, int(prefix), name), ifaddr.IP(("fe80::1", 0, 2), 64, name)]
        )

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters.items()])
    assert network_addresses()[:1] == ([best] if best else [])
    assert len(network_addresses()) == (len(adapters) if best else 0)


def test_the_certificate_is_kept_and_is_one_that_apple_accepts():
    def after(*addresses):
        tls_context(list(addresses))
        return x509.load_pem_x509_certificate(path.read_bytes())

    path = config_folder() / "certificate.pem"
    home = after("192.168.1.9")
    assert after("192.168.1.9", "10.8.0.2") == home
    school = after("10.0.0.7")
    assert school != home and after("192.168.1.9") == school
    assert school.public_key().key_size >= 2048 and school.signature_hash_algorithm.name == "sha256"
    assert (school.not_valid_after_utc - school.not_valid_before_utc).days <= 825
    usage = school.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in usage
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    path.write_text("damaged")
    assert after("10.0.0.7") != school


@pytest.mark.parametrize("plain", [False, True])
def test_another_screen_plays_but_neither_reads_reports_nor_quits_until_it_is_trusted(own_network, plain):
    match = new_match()
    with serving(match, port=0, share=plain) as server:
        owner = Screen(server.url)
        url = server.share_url if plain else owner.answer("share")["ways"][0]["url"]
        guest, stranger = Screen(url), Screen(url.partition("?")[0])
        lay(match, "7 8", "6 9")
        guest.answer("command", do="settings", settings={"answers": "think"})
        assert stranger.ask("").status == stranger.post("command", do="hold").status == 403
        for path in ("reports/class", "reports/games", "games/unfinished", "share"):
            assert guest.post(path).status == 403
        assert guest.ask("download/facts.csv").status == guest.post("command", do="quit").status == 403
        assert not match.stopped.is_set()
        assert owner.answer("share", trusted=True)["came"]
        assert guest.post("reports/class").status == guest.post("command", do="quit").status == 200
        assert stranger.post("reports/class").status == 403


def test_with_no_network_the_button_says_so(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    with serving(new_match(), port=0) as server:
        assert b"Join the Wi-Fi" in Screen(server.url).post("share").body


def test_pictures_have_limits():
    with serving(new_match(camera="browser"), port=0) as server:
        screen, cloth = Screen(server.url), np.full((90, 160, 3), 99, np.uint8)
        assert screen.upload(cloth).status == 200
        assert screen.upload(cloth, width=5000).status == screen.upload(cloth, tiles="x").status == 400
        query = "camera/picture?sender=a&number=1&width=80&height=80&checksum=0"
        assert screen.ask(query, b"", **{"Content-Length": str(BrowserCamera.most_bytes + 1)}).status == 413


def test_https_on_a_network_of_its_own():
    """It runs itself again in a network namespace, where a virtual machine's address comes first."""
    if IN_NAMESPACE not in os.environ:
        addresses = "ip link set lo up; ip addr add 192.168.56.1/24 dev lo; ip addr add 10.77.0.5/24 dev lo"
        if (
            not shutil.which("unshare")
            or subprocess.run(["unshare", "-rn", "sh", "-ec", addresses]).returncode
        ):
            pytest.skip("a network namespace cannot be made here")
        test = f"{__file__}::test_https_on_a_network_of_its_own"
        command = [
            "unshare",
            "-rn",
            "sh",
            "-ec",
            f'{addresses}; exec "$@"',
            "sh",
            sys.executable,
            "-m",
            "pytest",
            test,
        ]
        inside = subprocess.run(
            command, cwd=REPOSITORY, env=os.environ | {IN_NAMESPACE: "1"}, capture_output=True
        )
        assert b"1 passed" in inside.stdout, inside.stdout.decode()
        return
    with Running("class", "--tables", 1, "--share") as running:
        url = running.event("ready")["tables"][0]["url"]
        assert url.startswith("https://10.77.0.5:")
        Screen(url).enter("7 8", "2 3")
        assert running.event("turn")["table"] == 1
        port = int(url.split(":")[2].split("/")[0])
        shown = x509.load_pem_x509_certificate(ssl.get_server_certificate(("10.77.0.5", port)).encode())
        names = shown.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        assert "10.77.0.5" in map(str, names.get_values_for_type(x509.IPAddress))
