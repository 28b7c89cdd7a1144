"""A web server on this machine that can be as unreliable as a real one."""

import hashlib
import http.server
import re
import threading
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import unquote


@dataclass
class Reply:
    """One answer. With `cut`, the connection drops after that many bytes of the body, or with `hang` falls silent.

    Unless it is `sized`, it does not say how long it is.
    """

    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: int | None = None
    hang: bool = False
    sized: bool = True


class Server(http.server.ThreadingHTTPServer):
    """Use it in a `with` block, or through the `server` fixture. These attributes steer it:

    files       maps a path to its replies in turn, of which the last repeats. A reply is bytes, a status or a Reply.
                A path that ends in / and has no replies gets an HTML listing of what lies below it.
    drop_after  drops every connection after this many bytes of the body.
    busy_every  answers 429 with `Retry-After: retry_after` to the first of every so many requests for a path.
    ranges      says whether `Range` is honoured.
    etags       says whether files have an ETag, which `If-Range` is compared with.

    `hits` counts the requests for each path, and `requests` lists the path and the headers of each.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.hits, self.requests = {}, Counter(), []
        self.drop_after, self.busy_every, self.retry_after, self.ranges, self.etags = None, None, "0", True, True
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def publish(self, folder, parts):
        """Serve `parts`, which maps names to bytes, in `folder` (such as "/dump/") together with their SHA256SUMS."""
        sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(parts.items()))
        self.files |= {folder + name: [data] for name, data in (parts | {"SHA256SUMS": sums.encode()}).items()}

    def reply(self, path):
        turn = self.hits[path]
        self.hits[path] += 1
        if self.busy_every and turn % self.busy_every == 0:
            return Reply(status=429, headers={"Retry-After": self.retry_after})
        replies = self.files.get(path) or [self.listing(path)]
        reply = replies[min(turn, len(replies) - 1)]
        if isinstance(reply, int):
            return Reply(status=reply)
        return reply if isinstance(reply, Reply) else Reply(reply)

    def listing(self, folder):
        names = {re.match("[^/]*/?", path.removeprefix(folder))[0] for path in self.files if path.startswith(folder)}
        if not (names and folder.endswith("/")):
            return 404
        links = "".join(f'<a href="{name}">{name}</a>\n' for name in ["../", *sorted(names)])
        return Reply(f"<html>\n<body><pre>{links}</pre></body></html>".encode(), headers={"Content-Type": "text/html"})


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, unquote(self.path)
        server.requests.append((path, self.headers))
        reply = server.reply(path)
        status, body, headers = reply.status, reply.body, dict(reply.headers)
        if status == 200 and server.etags:
            headers.setdefault("ETag", f'"{hashlib.md5(body).hexdigest()}"')
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        unchanged = self.headers["If-Range"] in (None, headers.get("ETag"), headers.get("Last-Modified"))
        if status == 200 and server.ranges and asked and unchanged:
            start, size = int(asked[1]), len(body)
            status, span = (206, f"{start}-{size - 1}") if start < size else (416, "*")
            body, headers["Content-Range"] = body[start:], f"bytes {span}/{size}"
        self.send_response(status)
        if reply.sized:
            headers["Content-Length"] = len(body)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: server.drop_after if reply.cut is None else reply.cut])
        if reply.hang:
            server.closing.wait()

    do_CONNECT = do_GET  # a client that takes this for its proxy is counted, and refused

    def log_message(self, *arguments):
        pass
