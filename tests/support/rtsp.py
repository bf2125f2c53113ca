"""A network camera that speaks RTSP, on loopback: H.264 over the control connection."""

import re
import socketserver
import struct
import threading
from contextlib import suppress
from itertools import count

_DESCRIPTION = (
    "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=table\r\nt=0 0\r\n"
    "m=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"
)
_RATE = 25
_DELIMITER = 9


class RtspServer(socketserver.ThreadingTCPServer):
    """Loops a raw H.264 stream that has access unit delimiters and no unit over 64 kB."""

    daemon_threads = True

    def __init__(self, h264: bytes) -> None:
        super().__init__(("127.0.0.1", 0), _Session)
        self.url = f"rtsp://127.0.0.1:{self.server_address[1]}/table"
        self.stalled = self.unplugged = False
        self.stopped = threading.Event()
        self.pictures: list[list[bytes]] = []
        for unit in re.split(rb"\x00?\x00\x00\x01", h264)[1:]:
            if unit[0] & 31 == _DELIMITER:
                self.pictures.append([])
            self.pictures[-1].append(unit)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.stopped.set()
        self.shutdown()
        self.server_close()


class _Session(socketserver.StreamRequestHandler):
    server: RtspServer

    def handle(self) -> None:
        with suppress(OSError):
            while not self.server.unplugged and (method := self._answer()):
                if method == "PLAY":
                    return self._play()
        return None

    def _answer(self) -> str:
        request = ""
        while (line := self.rfile.readline().decode()).strip():
            request += line
        if not request:
            return ""
        method, sequence = request.split()[0], re.findall(r"CSeq: (\d+)", request)[0]
        body = _DESCRIPTION if method == "DESCRIBE" else ""
        head = f"RTSP/1.0 200 OK\r\nCSeq: {sequence}\r\nSession: 1\r\nContent-Length: {len(body)}\r\n"
        if method == "SETUP":
            head += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
        self.wfile.write(f"{head}\r\n{body}".encode())
        return method

    def _play(self) -> None:
        packets = count()
        for tick in count():
            if self.server.stopped.wait(1 / _RATE) or self.server.unplugged:
                return
            units = [] if self.server.stalled else self.server.pictures[tick % len(self.server.pictures)]
            for place, unit in enumerate(units, 1):
                kind = 96 | (128 if place == len(units) else 0)
                header = struct.pack(">BBHII", 128, kind, next(packets) % 65536, tick * 90_000 // _RATE, 1)
                self.wfile.write(struct.pack(">cBH", b"$", 0, len(header + unit)) + header + unit)
