"""Server addresses, in every form that `OLLAMA_HOST` is written in."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from companion.errors import InvalidInput

DEFAULT_PORT = 11434


@dataclass(frozen=True)
class Address:
    url: str
    local: bool
    user: str = ""


def parse_address(text: str) -> Address:
    written = text.strip().strip("\"'")
    scheme, separator, rest = written.rpartition("://")
    user, _, rest = rest.rpartition("@")
    if _ip(rest) and ":" in rest:
        rest = f"[{rest}]"
    try:
        parts = urlsplit(f"//{rest}")
        port = parts.port or {"http": 80, "https": 443}.get(scheme, DEFAULT_PORT)
        if (separator and scheme not in ("http", "https")) or any(c.isspace() for c in rest):
            raise ValueError(written)
    except ValueError:
        raise InvalidInput(
            f"{scheme + separator + rest!r} is not a server address. Write it like localhost:11434 or https://example.org."
        ) from None
    host = parts.hostname or "127.0.0.1"
    ip = _ip(host)
    if ip and ip.is_unspecified:  # An address to listen on, which Windows won't connect to.
        host = "127.0.0.1"
    local = host == "localhost" or bool(ip and (ip.is_loopback or ip.is_unspecified))
    shown = f"[{host}]" if ":" in host else host
    url = f"{scheme or 'http'}://{shown}:{port}{parts.path.rstrip('/')}"
    return Address(url, local, unquote(user.partition(":")[0]))


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
