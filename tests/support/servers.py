"""A scripted OpenAI-compatible endpoint on loopback, and what it shares with the Telegram fake."""

import json
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class Loopback:
    """Subclasses answer `post(path, headers, body)` with a status and the chunks of a body."""

    def __init__(self):
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                if (answer := outer.post(self.path, self.headers, body)) is None:
                    return  # hang up without a word
                with suppress(ConnectionError):
                    self.send_response(answer[0])
                    self.send_header("Content-Type", "application/json")
                    self.end_headers()
                    for chunk in answer[1]:
                        self.wfile.write(chunk.encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class FakeModel(Loopback):
    def __init__(self):
        super().__init__()
        self.requests = []
        self._queue = deque()

    def post(self, path, headers, body):
        self.headers = headers
        assert path == "/v1/chat/completions"
        self.requests.append(json.loads(body))
        return self._queue.popleft() if self._queue else (500, ['{"error": {"message": "nothing was queued"}}'])

    def forget(self):
        self._queue.clear()

    def answers_raw(self, status, body, times=1):
        self._queue.extend([(status, [body])] * times)

    def says(self, content, times=1, finish="stop"):
        choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content}}
        usage = {"prompt_tokens": 700, "completion_tokens": 60}
        self.answers_raw(200, json.dumps({"choices": [choice], "usage": usage}), times)

    def replies(self, times=1, **fields):
        self.says(json.dumps(fields), times)

    def talks(self, line="¿Algo más?", **fields):
        self.replies(**{"intent": "answer", "line": line, "translation": "Anything else?", **fields})

    def trickles(self):
        """Keeps the connection busy with spaces, as some providers do while they wait."""
        self._queue.append((200, (time.sleep(0.05) or " " for _ in range(200))))

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.requests[-1]["messages"])
