"""A self-signed certificate, since a browser gives its camera only to a secure page.

It is kept, so that a browser's warning comes once. It is no authority, and so vouches for nothing else.
"""

import ssl
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from referee.storage import config_folder, save_atomically

_LIFE = timedelta(days=800)  # Apple allows 825


def tls_context(addresses: list[str]) -> ssl.SSLContext:
    """A new certificate still names the old addresses, so that going between home and school settles."""
    path, context = config_folder() / "certificate.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    known: list[str] = []
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        known = [*map(str, names.get_values_for_type(x509.IPAddress))]
        if addresses[0] in known and datetime.now(timezone.utc) < kept.not_valid_after_utc:
            context.load_cert_chain(path)
            return context
    save_atomically(path, _key_and_certificate([*dict.fromkeys(addresses + known)][:20]), private=True)
    context.load_cert_chain(path)
    return context


def _key_and_certificate(addresses: list[str]) -> bytes:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "referee")])
    start = datetime.now(timezone.utc) - timedelta(days=2)  # a tablet's clock may be behind
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + _LIFE
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(a)) for a in addresses]), False)
        .add_extension(x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
