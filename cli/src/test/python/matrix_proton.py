"""Qpid Proton as a peer of the matrix: matrix_proton.py URL. It names a topic by the terminus capability."""

import sys
from uuid import UUID

import proton
from matrix_peer import TIMEOUT, describe, parse, serve
from proton.reactor import LinkOption, Selector
from proton.utils import BlockingConnection

INTEGERS = {
    "byte": proton.byte,
    "short": proton.short,
    "int": proton.int32,
    "long": int,
    "ubyte": proton.ubyte,
    "ushort": proton.ushort,
    "uint": proton.uint,
    "ulong": proton.ulong,
    "timestamp": proton.timestamp,
}
OTHERS = {"float": proton.float32, "double": float, "char": proton.char, "symbol": proton.symbol, "uuid": UUID}
TYPES = {name: lambda text, kind=kind: kind(int(text)) for name, kind in INTEGERS.items()} | OTHERS
DESCRIBERS = {
    **{kind: (name + ":{:d}").format for name, kind in INTEGERS.items()},
    **{kind: (name + ":{}").format for name, kind in OTHERS.items()},
    proton.float32: lambda value: f"float:{float(value)}",
}


class Topic(LinkOption):
    def apply(self, link: proton.Link) -> None:
        terminus = link.target if link.is_sender else link.source
        terminus.capabilities.put_object(proton.symbol("topic"))


def options_of(place: dict) -> list:
    return [Topic()] if place["kind"] == "TOPIC" else []


def body_of(message: proton.Message) -> tuple:
    match message.body:
        case str(text):
            return "json" if message.content_type == "application/json" else "text", text
        case bytes(data) if message.inferred:
            return "bytes", data.hex()
        case dict(entries):
            return "map", describe(entries, DESCRIBERS)
    return "unexpected", repr(message)


class ProtonPeer:
    def __init__(self, url: str) -> None:
        self.connection = BlockingConnection(url, TIMEOUT, user="guest", password="guest", allowed_mechs="PLAIN")
        self.receivers = {}
        self.reply_address = None

    def send(self, to: dict, note: dict, reply_to: dict | None) -> None:
        self.publish(to["name"], options_of(to), note, reply_to and self.address_of(reply_to))

    def listen(self, at: dict, selector: str | None) -> None:
        dynamic = at["kind"] == "TEMPORARY_QUEUE"
        options = options_of(at) + ([Selector(selector)] if selector else [])
        address = None if dynamic else at["name"]
        self.receivers[at["name"]] = self.connection.create_receiver(address, dynamic=dynamic, options=options)

    def receive(self, at: dict) -> dict:
        receiver = self.receivers[at["name"]]
        message = receiver.receive()
        receiver.accept()
        self.reply_address = message.reply_to
        form, body = body_of(message)
        return {
            "form": form,
            "body": body,
            "properties": describe(message.properties, DESCRIBERS),
            "id": message.id,
            "correlationId": message.correlation_id,
            "priority": message.priority,
            "timeToLive": round(message.ttl * 1000),
        }

    def reply(self, note: dict) -> None:
        self.publish(self.reply_address, [], note, None)

    def reset(self) -> None:
        while self.receivers:
            self.receivers.popitem()[1].close()

    def address_of(self, place: dict) -> str:
        if place["kind"] == "TOPIC":
            return "amq.topic." + place["name"]
        return self.receivers[place["name"]].remote_source.address

    def publish(self, address: str, options: list, note: dict, reply_to: str | None) -> None:
        message = proton.Message(
            body=note["body"],
            durable=True,
            properties=parse(note["properties"], TYPES),
            id=note["id"],
            correlation_id=note["correlationId"],
            priority=note["priority"],
            ttl=note["timeToLive"] / 1000,
            reply_to=reply_to,
        )
        match note["form"]:
            case "json":
                message.content_type = "application/json"
            case "bytes":
                message.body, message.inferred = bytes.fromhex(note["body"]), True
            case "map":
                message.body = parse(note["body"], TYPES)
        sender = self.connection.create_sender(address, name="to-" + address, options=options)
        sender.send(message)
        sender.close()


if __name__ == "__main__":
    serve(ProtonPeer(sys.argv[1]))
