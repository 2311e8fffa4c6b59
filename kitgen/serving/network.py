"""This computer's addresses, and a port to listen on."""

import errno
import ipaddress
import re
import socket
import sys
from typing import Any
from weakref import WeakSet

import ifaddr

from kitgen.errors import KitgenError

USUAL_PORT = 8642
THIS_COMPUTER = "127.0.0.1"
EVERY_ADDRESS = ("", "0.0.0.0", "::")
#: Adapters that no tablet is likely to be on.
_VIRTUAL = re.compile(r"(?i)docker|veth|vbox|virtual|vmnet|vmware|wsl|^br-|^virbr|^u?tun|^tap|tailscale|vpn|^zt")
#: On Windows, the selector loop dies if it has to watch more than 512 sockets.
_MOST_CONNECTIONS = 500 if sys.platform == "win32" else None
_connections: WeakSet[socket.socket] = WeakSet()


class _Listener(socket.socket):
    """It hangs up on connections past the limit. Tablets try again by themselves."""

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if _MOST_CONNECTIONS:
            if sum(other.fileno() >= 0 for other in _connections) >= _MOST_CONNECTIONS:
                connection.close()
                raise ConnectionAbortedError
            _connections.add(connection)
        return connection, address


def own_addresses() -> list[str]:
    """The IPv4 addresses, with the likeliest for a classroom first."""

    def rank(adapter: str, address: str) -> tuple[bool, ...]:
        parsed = ipaddress.ip_address(address)
        return parsed.is_loopback, parsed.is_link_local, bool(_VIRTUAL.search(adapter)), not parsed.is_private

    found = [(one.nice_name, ip.ip) for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)]
    return [address for _, address in sorted(found, key=lambda pair: rank(*pair))] or [THIS_COMPUTER]


def own_names() -> set[str]:
    name = socket.gethostname().lower()
    return {"localhost", name, f"{name.partition('.')[0]}.local"}


def listening(host: str, port: int | None, last_port: int) -> socket.socket:
    """A listening socket. With no `port`, or 0, it reuses `last_port`, so that joined tablets find the server."""
    if port is not None and not 0 <= port <= 65535:
        raise KitgenError(f"A port is a number from 0 to 65535, not {port}.")
    wanted = port or last_port or (USUAL_PORT if port is None else 0)
    host = "" if host in EVERY_ADDRESS else host
    try:
        return _bound(host, wanted)
    except (OSError, TypeError) as error:
        number = error.errno if isinstance(error, OSError) else None
        # Windows reserves ranges of ports, which change when it restarts.
        if wanted and ((number == errno.EADDRINUSE and port == 0) or (number == errno.EACCES and not port)):
            return listening(host, 0, 0)
        if number == errno.EADDRINUSE:
            raise KitgenError(
                f"Port {wanted} is in use, perhaps by another `kitgen serve`. Stop that, or choose another with "
                "--port (0 takes any free one)."
            ) from error
        if number == errno.EACCES and wanted:
            raise KitgenError(
                f"This computer keeps port {wanted} for itself or for an administrator. Leave out --port, or choose "
                "another above 1023 (0 takes any free one)."
            ) from error
        if number == errno.EACCES:
            raise KitgenError("This computer lets kitgen listen on no port. Check its security software.") from error
        raise KitgenError(
            f"Can't listen on {host!r}. Leave out --host, or use one of this computer's addresses: "
            f"{', '.join(own_addresses())}."
        ) from error


def listening_here(listener: socket.socket) -> socket.socket | None:
    """What listens on 127.0.0.1 at this one's port: itself, a second socket, or nothing if that port is taken."""
    host, port, *_ = listener.getsockname()
    if host in (THIS_COMPUTER, *EVERY_ADDRESS):
        return listener
    try:
        return _bound(THIS_COMPUTER, port)
    except OSError:
        return None


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = _Listener(fileno=socket.create_server((host, port), family=family, backlog=2048).detach())
    # Connections inherit TCP_NODELAY. asyncio doesn't set it on this socket, and answers would be 40 ms late.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
