"""An HTTP server that speaks Ollama's protocol from a script. It is for logic and faults, never for quality."""

import json
import re
import threading
import time
import zlib
from collections import deque
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from companion.llm.cache.slot import same_start

CHARACTERS_A_SECOND = 1000


@dataclass
class Reply:
    chunks: list[str] = field(default_factory=list)
    calls: list[dict] = field(default_factory=list)
    ending: str = "stop"
    """`stop`, `length`, `cut` (no last part), `error`, or `hang` (until the server is released)."""
    status: int = 200
    error: str = "the runner crashed"
    prompt_tokens: int = 0
    pause: float = 0
    """Seconds between chunks."""


def call(name, **arguments):
    return Reply(calls=[{"function": {"name": name, "arguments": arguments}}])


def fill(schema, said):
    """A value under `schema`, made of the conversation's own words."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {key: fill(shape, said) for key, shape in schema["properties"].items()}
    if schema["type"] == "array":
        return [fill(schema["items"], said) for _ in range(schema.get("minItems", 0))]
    return said[: min(100, schema["maxLength"] - 1)]


def notes(**fields):
    """A scripted distillation: a valid one, with these fields changed."""

    def answer(body):
        said = next(message["content"] for message in body["messages"] if message["role"] == "user")
        value = fill(body["format"], said)
        return Reply([json.dumps(value | {key: fields[key] for key in fields if key in value})])

    return answer


def embedding(text, size):
    return list(_embedding(text, size))


@cache
def _embedding(text, size):
    vector = [0] * size
    for word in re.findall(r"\w+", text.lower()) or [""]:
        for salt in range(8):
            digest = zlib.crc32(f"{word[::-1]}{salt}{word}".encode())
            vector[digest % size] += 1 if digest >> 20 & 1 else -1
    return vector


class Scripted(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = {
            "chat": {"capabilities": ["completion", "tools"]},
            "plain": {"capabilities": ["completion"]},
            "embed": {"capabilities": ["embedding"], "size": 256},
        }
        self.replies = deque()
        self.requests = []
        self.pull = [{"status": "pulling", "total": 10}, {"status": "success"}]
        self.embed = embedding
        self.structured = notes()
        self.facts = {}
        """What it writes of a sentence of the user's: each fact as "TEXT (topic)"."""
        self.people = []
        self.kinds = {}
        """What it takes a claim with this word in it to be about. A fact replaces a known one of the same kind."""
        self.compares = "yes"
        self.chooses = lambda body: body["format"]["enum"][0]
        self.version = "0.24.0"
        self.loaded = None
        """The names of the models that are in memory. None is all of them."""
        self.cache, self.cached, self.seconds_read = "rewinds", "", 0
        """`rewinds` keeps any shared start of two prompts. `hybrid` keeps only the whole of the last one.
        `several` keeps the earlier prompts too."""
        self.earlier = deque(maxlen=200)
        self.read = self.read_through_cache
        """The seconds that a piece is said to have taken."""
        self.hanging, self.release = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def read_through_cache(self, body):
        prompt = "".join(f"<{each['role']}>{each['content']}</>" for each in body["messages"]) + "<assistant>"
        kept = same_start(prompt, self.cached)
        if self.cache == "hybrid" and kept < len(self.cached):
            kept = 0
        if self.cache == "several":
            kept = max((same_start(prompt, each) for each in self.earlier), default=0)
            self.earlier.append(prompt)
        self.cached, seconds = prompt, (len(prompt) - kept) / CHARACTERS_A_SECOND
        self.seconds_read += seconds
        return seconds

    def usual(self, body):
        if "format" not in body:
            return Reply(["I ", "see."])
        asked, keys = body["messages"][-1]["content"], body["format"].get("properties")
        if keys is None:
            return Reply([json.dumps(self.compares if asked.startswith("One note:") else self.chooses(body))])
        if "named" in keys:
            known, said = re.findall(r"(?m)^([A-Z])\. (.*)", asked), asked.rpartition("Message (")[2]
            told = [each for sentence, facts in self.facts.items() if sentence in said for each in facts]
            return Reply([json.dumps({"facts": [self.fact(each, known) for each in told]})])
        if "notes" in keys and "summary" not in keys:
            return Reply([json.dumps(dict.fromkeys(keys, "It: not money") | {"notes": []})])
        if "english" in keys:  # It finds nothing, and code goes by the plain words.
            return Reply([json.dumps(fill(body["format"], ""))])
        return self.structured(body)

    def fact(self, written, known):
        text, topic = re.fullmatch(r"(.*) \((\w+)\)", written).groups()
        kinds = {kind for word, kind in self.kinds.items() if word in text}
        rivals = [
            (letter, old)
            for letter, old in known
            if any(word in old for word, kind in self.kinds.items() if kind in kinds)
        ]
        does = next((f"{'repeats' if old == text else 'replaces'} {letter}" for letter, old in rivals), "")
        named = [each for each in self.people if each.partition(":")[0] in text and not text.startswith("You ")]
        named.sort(key=lambda each: -len(each.partition(":")[0]))
        who = next((each for each in named if each.partition(": ")[2] in text), named[0] if named else "")
        return {"fact": text, "topic": topic, "who": who} | ({"does": does} if does else {})

    def script(self, *replies):
        self.replies.extend(Reply([reply]) if isinstance(reply, str) else reply for reply in replies)

    def bodies(self, path):
        return [body for seen, body, _ in self.requests if seen == path]

    @property
    def chats(self):
        return [body for body in self.bodies("/api/chat") if body["options"]["num_predict"] > 1]

    @property
    def turns(self):
        """The requests for a reply."""
        return [body for body in self.chats if "format" not in body]

    @property
    def pieces(self):
        """The requests that only read a prompt in, apart from the trial of the cache."""
        read = [body for body in self.bodies("/api/chat") if body["options"]["num_predict"] == 1]
        return [body for body in read if not re.fullmatch("[0-9a-f]{4}", body["messages"][0]["content"])]

    @property
    def last_prompt(self):
        return "\n".join(message["content"] for message in self.chats[-1]["messages"])

    @property
    def distillings(self):
        return [body for body in self.chats if "summary" in body.get("format", {}).get("properties", {})]

    def stop(self):
        self.release.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.requests.append((self.path, None, dict(self.headers)))
        listed = [{"name": name, "digest": name, "size": 1, **model} for name, model in self.server.models.items()]
        if self.path == "/api/ps" and self.server.loaded is not None:
            listed = [each for each in listed if each["name"] in self.server.loaded]
        self.send({"version": self.server.version} if self.path == "/api/version" else {"models": listed})

    def do_DELETE(self):
        del self.server.models[json.loads(self.rfile.read(int(self.headers["Content-Length"])))["model"]]
        self.send()

    def do_POST(self):
        server = self.server
        if self.path.startswith("/api/blobs/"):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send(status=201)
            return
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not body.get("tools"):  # To Ollama, what is empty and what is left out are the same.
            body.pop("tools", None)
        for message in body.get("messages", ()):
            message.setdefault("content", "")
        server.requests.append((self.path, body, dict(self.headers)))
        model = server.models.get(body["model"])
        if self.path == "/api/pull":
            if server.pull[-1].get("status") == "success":
                kind = "embedding" if "embed" in body["model"] else "completion"
                server.models[body["model"]] = {"capabilities": [kind], "size": 256}
            self.send(*server.pull)
        elif self.path == "/api/create":
            server.models[body["model"]] = {"capabilities": ["completion", "tools"]}
            self.send({"status": "success"})
        elif model is None:
            self.send({"error": "model not found"}, status=404)
        elif self.path == "/api/show":
            info = {"llama.context_length": model.get("window", 8192), "general.parameter_count": model.get("weights")}
            self.send({"model_info": info, **model})
        elif self.path == "/api/embed":
            try:
                self.send({"embeddings": [server.embed(text, model["size"]) for text in body["input"]]})
            except ValueError as error:
                self.send({"error": str(error)}, status=400)
        else:
            self.chat(body)

    def chat(self, body):
        if self.path == "/api/generate":
            said = [{"role": "user", "content": body["prompt"].removeprefix("user: ")}]
            reply = self.server.usual({**body, "messages": said})
            self.send({"response": reply.chunks[0], "done": True, "done_reason": "stop"})
            return
        server = self.server
        quirks = server.models[body["model"]].get("quirks", ())
        if "needs a user" in quirks and all(each["role"] != "user" for each in body["messages"]):
            self.send({"error": "no user query found in messages"}, status=500)
            return
        roles = [each["role"] for each in body["messages"] if each["role"] != "system"]
        if "takes turns" in quirks and roles != (["user", "assistant"] * len(roles))[: len(roles)]:
            self.send({"error": "Conversation roles must alternate user/assistant/user/assistant/..."}, status=500)
            return
        if body["options"]["num_predict"] == 1:
            if "refuses pieces" in quirks:
                self.send({"error": "template error"}, status=500)
                return
            self.send({"done": True, "done_reason": "length", "prompt_eval_duration": int(server.read(body) * 1e9)})
            return
        server.read_through_cache(body)
        if "format" in body and body.get("think") is False and "silent without thinking" in quirks:
            self.send({"message": {"thinking": "{}"}, "done": True, "done_reason": "stop"})
            return
        reply = server.replies.popleft() if server.replies else server.usual
        reply = reply(body) if callable(reply) else reply
        if reply.status != 200:
            self.send({"error": reply.error}, status=reply.status)
            return
        parts = [{"message": {"content": chunk}} for chunk in reply.chunks]
        parts += [{"message": {"tool_calls": reply.calls}}] if reply.calls else []
        if parts or reply.ending != "hang":
            self.send(*parts, pause=reply.pause)
        if reply.ending == "hang":
            server.hanging.set()
            server.release.wait(60)
        elif reply.ending == "error":
            self.write({"error": reply.error})
        elif reply.ending != "cut":
            self.write({"done": True, "done_reason": reply.ending, "prompt_eval_count": reply.prompt_tokens})

    def send(self, *parts, status=200, pause=0):
        self.send_response(status)
        self.end_headers()
        for part in parts:
            self.write(part)
            time.sleep(pause)

    def write(self, part):
        if self.path == "/api/chat" and "error" not in part:
            part = part | {"message": {"role": "assistant", **part.get("message", {})}}
        self.wfile.write(json.dumps(part, ensure_ascii=False).encode() + b"\n")
