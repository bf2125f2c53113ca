"""Where the page listens, and the addresses by which a phone may find it."""

import re
import socket

import ifaddr

from referee.errors import RefereeError
from referee.messages.phrase import Phrase

PORTS_TO_TRY = 20
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|veth|virbr|lxc|lxd|podman|u?tun|tap|wg|ppp|ipsec|zt)|vbox|vmnet|vmware|virtual"
    r"|hyper-v|vpn|wintun|wireguard|tailscale|zerotier|anyconnect|hamachi|nordlynx",
    re.IGNORECASE,
)


def listen(port: int, share: bool) -> socket.socket:
    """A listening socket on `port`, or on a later one when that is taken."""
    host = "0.0.0.0" if share else "127.0.0.1"
    for candidate in [*range(port, min(port + PORTS_TO_TRY, 65536)), 0]:
        try:
            return socket.create_server((host, candidate))
        except OSError as error:
            failure = error
    raise RefereeError(Phrase("page.server.no_port", why=failure.strerror))


def network_addresses() -> list[str]:
    """The likeliest first. A VPN's or a virtual machine's is known by its adapter's name, or by its range."""

    def doubts(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, ...]:
        address = str(ip.ip)
        named = bool(_VIRTUAL.search(adapter.nice_name) or _VIRTUAL.search(ip.nice_name))
        virtual = named or address.startswith("192.168.56.") or ip.network_prefix > 30
        return virtual, not address.startswith("192.168."), not address.startswith("10.")

    found = {
        ip.ip: doubts(adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    }
    return sorted(found, key=found.__getitem__)
