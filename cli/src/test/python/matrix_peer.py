"""What the Python peers of the matrix share. Peer.java, Note.java and Values.java say what the calls and values mean."""

import json
import sys

TIMEOUT = 10


def parse(values: dict, types: dict) -> dict:
    types = {"null": lambda _: None, "boolean": json.loads, "string": str, "binary": bytes.fromhex, **types}
    typed = {name: value.split(":", 1) for name, value in values.items()}
    return {name: types[kind](text) for name, (kind, text) in typed.items()}


def describe(values: dict | None, describers: dict) -> dict:
    describers = {
        type(None): lambda _: "null:",
        bool: lambda value: f"boolean:{json.dumps(value)}",
        str: "string:{}".format,
        float: "double:{}".format,
        bytes: lambda value: f"binary:{value.hex()}",
        **describers,
    }
    return {name: describers[type(value)](value) for name, value in (values or {}).items()}


def serve(peer: object) -> None:
    for line in sys.stdin.buffer:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(peer, method)(*arguments)), flush=True)
