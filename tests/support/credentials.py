"""A certificate authority and an OAuth2 provider of the tests' own."""

import json
import ssl
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl

import trustme

from tests.support.servers import LOOPBACK

AUTHORITY = trustme.CA()


def authority_file(folder):
    AUTHORITY.cert_pem.write_to_path(folder / "ca.pem")
    return str(folder / "ca.pem")


def server_context(name=LOOPBACK):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    AUTHORITY.issue_cert(name).configure_cert(context)
    return context


@contextmanager
def token_server(grants):
    """Yields its URL. `grants` maps a refresh token to its answer, and each is good for one use."""

    class Provider(BaseHTTPRequestHandler):
        def do_POST(self):
            form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            known = (form["grant_type"], form["client_id"]) == ("refresh_token", "judge-app")
            grant = grants.pop(form["refresh_token"], None) if known else None
            self.send_response(200 if grant else 400)
            self.end_headers()
            self.wfile.write(json.dumps(grant or {"error": "invalid_grant"}).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer((LOOPBACK, 0), Provider) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/token"
        finally:
            server.shutdown()
