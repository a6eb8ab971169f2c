"""Clients on bad lines. Each function returns an open socket to a site on loopback."""

import socket
from urllib.parse import urlsplit


def _sent(url, request):
    client = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30)
    client.sendall(request.encode())
    return client


def paused_viewer(url, path):
    client = _sent(url, f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    assert client.recv(12) == b"HTTP/1.1 200"
    return client


def unfinished_upload(url, path, token):
    return _sent(
        url,
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        "Content-Type: multipart/form-data; boundary=edge\r\nContent-Length: 50000000\r\n\r\n"
        '--edge\r\nContent-Disposition: form-data; name="file"; filename="slow.bin"\r\n\r\n',
    )
