import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class StandIn(ThreadingHTTPServer):
    """A loopback site. `answer(path, body)` says what it serves, and `requests` holds what it was asked."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.requests = {}, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def answer(self, path, body="", status=200, headers=None):
        headers = {"Content-Type": "text/html; charset=utf-8"} | (headers or {})
        self.answers[path] = status, headers, body.encode() if isinstance(body, str) else body

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.last_headers = self.headers
        answers = self.server.answers
        status, headers, body = answers.get(self.path) or answers.get(urlsplit(self.path).path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *args):
        pass
