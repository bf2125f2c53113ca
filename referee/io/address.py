"""How a camera's address is shown to people."""

import re


def without_secrets(address: str) -> str:
    """Only the scheme, host and port: cameras take passwords in the path and the query too."""
    scheme, _, rest = address.partition("://")
    if "@" in rest:
        before, _, rest = rest.rpartition("@")
        if re.search(r"[/?#]", before):  # either side of this "@" may be a password
            return f"{scheme}://…" if scheme.isalpha() else "that address"
    host = re.match(r"(\[[^\]]*\]|[\w.-]*)(:\d+(?=$|[/?#]))?", rest)
    return f"{scheme}://{host[0]}" if host and host[0] and scheme.isalpha() else "that address"
