"""Puts the same requests to a server and to the pocket, and compares what they answer."""

import json
import re
from urllib.parse import unquote

from tests.server.client import Client, pushed

# Each host makes these up for itself.
SECRETS = ("id", "token", "invite")


class Transcript:
    """A host whose answers are noted, with its ids and tokens numbered as they first come."""

    def __init__(self, host):
        self.host = host
        self.lines = []
        self._secrets = []

    def get(self, address, token=None, **query):
        return self._ask("GET", address, token, params=query)

    def post(self, address, body, token=None, key=None, **query):
        """Send bytes as they are, and anything else as JSON."""
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self._ask("POST", address, token, key, content=content, params=query)

    def follow(self, address, token=None):
        """Note the first push of a socket."""
        if hasattr(self.host, "first_push"):
            push = self.host.first_push(f"{address}/live", token)
        else:
            follower = Client(self.host, "", token)
            follower.path = address
            with follower.socket() as socket:
                push = pushed(socket)
        self.note(f"FOLLOW {address}/live", push)

    def note(self, request, answer):
        text = json.dumps([request, answer], ensure_ascii=False)
        for number, secret in enumerate(self._secrets):
            # A record's file is named after the beginning of an id.
            text = text.replace(secret, f"_{number}_").replace(f"-{secret[:6]}.", f"-_{number}_.")
        # An exported sheet's origin follows from its id.
        self.lines.append(json.loads(re.sub(r"#origin=\w+", "#origin", text)))

    def keep_secret(self, answer):
        """Take note of the ids and tokens in an answer, and return it."""
        made_up = (answer.get(name) for name in SECRETS)
        self._secrets += [
            each for each in made_up if isinstance(each, str) and each not in self._secrets
        ]
        return answer

    def _ask(self, method, address, token, key=None, **parts):
        """Return the answer's JSON, or a file's bytes."""
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        response = self.host.http.request(method, address, headers=headers, **parts)
        request = f"{method} {response.url.raw_path.decode()}"
        if offer := response.headers.get("Content-Disposition"):
            name = unquote(offer.rpartition("=")[2].removeprefix("UTF-8''").strip('"'))
            self.note(request, [name, response.content.decode()])
            return response.content
        answer = self.keep_secret(response.json())
        self.note(request, [response.is_success, answer])
        return answer


def _differences(theirs, ours):
    if isinstance(theirs, dict) and isinstance(ours, dict) and theirs.keys() == ours.keys():
        pairs = [(theirs[key], ours[key]) for key in theirs]
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        pairs = zip(theirs, ours, strict=True)
    else:
        return [] if theirs == ours else [f"a server gave {theirs!r}, and the pocket {ours!r}"]
    return [difference for pair in pairs for difference in _differences(*pair)]


def compare(server, pocket, conversation):
    """Hold a conversation with each host, and return what both have answered."""
    theirs, ours = Transcript(server), Transcript(pocket)
    conversation(theirs)
    conversation(ours)
    differences = [
        f"{expected[0]}: {difference}"
        for expected, line in zip(theirs.lines, ours.lines, strict=True)
        for difference in _differences(expected, line)
    ]
    assert not differences, "\n".join(differences)
    return ours.lines
