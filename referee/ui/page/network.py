"""Where the page listens, and the address by which a tablet finds it."""

import socket

import ifaddr

from referee.errors import RefereeError
from referee.messages.phrase import Phrase

PORTS_TO_TRY = 20


def listen(port: int, share: bool) -> socket.socket:
    """A listening socket on `port`, or on a later one when that is taken."""
    host = "0.0.0.0" if share else "127.0.0.1"
    for candidate in [*range(port, min(port + PORTS_TO_TRY, 65536)), 0]:
        try:
            return socket.create_server((host, candidate))
        except OSError as error:
            failure = error
    raise RefereeError(Phrase("page.server.no_port", why=failure.strerror))


def home_network_address() -> str | None:
    """Home routers hand out 192.168 or 10 addresses; the rest are more often a VPN or a container bridge."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return min(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")), default=None)
