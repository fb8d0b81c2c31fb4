"""A stand-in for Discord's webhooks, on loopback."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Event, Thread

TOKEN = "s3cret-T0ken_x"
ADDRESS = f"https://discord.com/api/webhooks/1234567890/{TOKEN}"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, discord = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        discord.requests.append((self.path, body))
        discord.asked.set()
        discord.answering.wait(60)
        status, headers = discord.answers.pop(0) if discord.answers else (200, {})
        if not 0 < len(body["content"].encode("utf-16-le")) <= 4000:
            status = 400
        if status == 200:
            discord.posted.append(body["content"])
            discord.arrivals.put(body["content"])
        if status:  # 0 drops the connection
            self.send_response(status)
            for header in {**headers, "Content-Length": "0"}.items():
                self.send_header(*header)
            self.end_headers()

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers = []  # a status and headers for each request to come. After them, all is accepted
        self.requests, self.posted, self.arrivals = [], [], Queue()
        self.asked, self.answering = Event(), Event()
        self.answering.set()

    def wait_for(self, text):
        while text not in self.arrivals.get(timeout=60):
            pass


@contextmanager
def stand_in(monkeypatch):
    """This process, and any that it starts meanwhile, post to it."""
    with StandIn() as discord:
        monkeypatch.setenv("AFFRAY_DISCORD_API", f"http://127.0.0.1:{discord.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=discord.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield discord
        finally:
            discord.answering.set()
            discord.shutdown()
