"""pika as a peer of the matrix: matrix_pika.py URL"""

import json
import sys
import time
from collections import deque
from datetime import datetime, timedelta
from decimal import Decimal

import pika
from matrix_peer import TIMEOUT, describe, parse, serve

EPOCH = datetime(1970, 1, 1)
MILLISECOND = timedelta(milliseconds=1)
TYPES = {
    "int": int,
    "long": int,
    "double": float,
    "decimal": Decimal,
    "timestamp": lambda text: EPOCH + int(text) * MILLISECOND,
}


def integer(value: int) -> str:
    return f"{'int' if -2**31 <= value < 2**31 else 'long'}:{int(value)}"


DESCRIBERS = {
    int: integer,
    pika.compat.long: integer,
    Decimal: "decimal:{}".format,
    datetime: lambda value: f"timestamp:{(value - EPOCH) // MILLISECOND}",
}


def body_of(body: bytes, content_type: str | None, kind: str | None) -> tuple:
    match content_type, kind:
        case "text/plain", _:
            return "text", body.decode()
        case "application/json", "map":
            return "map", describe(json.loads(body), DESCRIBERS)
        case "application/json", _:
            return "json", body.decode()
        case None | "application/octet-stream", _:
            return "bytes", body.hex()
    return content_type, body.hex()


class PikaPeer:
    def __init__(self, url: str) -> None:
        # This process waits for its next call outside pika, where it could send no heartbeat.
        self.connection = pika.BlockingConnection(pika.URLParameters(url + "?heartbeat=0"))
        self.addresses = {}
        self.inboxes = {}
        self.reply_address = None
        self.open_channel()

    def send(self, to: dict, note: dict, reply_to: dict | None) -> None:
        route = ("amq.topic", to["name"]) if to["kind"] == "TOPIC" else ("", self.declare(to))
        self.publish(*route, note, reply_to and self.addresses[reply_to["name"]])

    def listen(self, at: dict, selector: str | None) -> None:
        arguments = selector and {"x-filter-jms-selector": selector}
        queue = address = self.declare(at)
        if at["kind"] == "TOPIC":
            self.channel.queue_bind(queue, "amq.topic", at["name"], arguments)
            address, arguments = "amq.topic." + at["name"], None
        self.addresses[at["name"]] = address
        inbox = self.inboxes[at["name"]] = deque()
        self.channel.basic_consume(queue, lambda *delivery: inbox.append(delivery), auto_ack=True, arguments=arguments)

    def receive(self, at: dict) -> dict:
        inbox = self.inboxes[at["name"]]
        deadline = time.monotonic() + TIMEOUT
        while not inbox:
            assert time.monotonic() < deadline, "no message came"
            self.connection.process_data_events(1)
        _, _, properties, raw = inbox.popleft()
        self.reply_address = properties.reply_to
        headers = properties.headers or {}
        form, body = body_of(raw, properties.content_type, headers.get("x-jms-kind"))
        return {
            "form": form,
            "body": body,
            "properties": describe({k: v for k, v in headers.items() if not k.startswith("x-")}, DESCRIBERS),
            "id": properties.message_id,
            "correlationId": properties.correlation_id,
            "priority": 4 if properties.priority is None else properties.priority,
            "timeToLive": int(properties.expiration or 0),
        }

    def reply(self, note: dict) -> None:
        self.publish("", self.reply_address, note, None)

    def reset(self) -> None:
        self.channel.close()
        self.open_channel()

    def open_channel(self) -> None:
        self.channel = self.connection.channel()
        self.channel.confirm_delivery()

    def declare(self, place: dict) -> str:
        match place["kind"]:
            case "QUEUE":
                self.channel.queue_declare(place["name"], durable=True, arguments={"x-max-priority": 9})
                return place["name"]
            case "DIRECT_REPLY":
                return "amq.rabbitmq.reply-to"
        return self.channel.queue_declare("", exclusive=True).method.queue

    def publish(self, exchange: str, key: str, note: dict, reply_to: str | None) -> None:
        properties = pika.BasicProperties(
            delivery_mode=2,
            headers=parse(note["properties"], TYPES),
            message_id=note["id"],
            correlation_id=note["correlationId"],
            priority=note["priority"],
            expiration=str(note["timeToLive"]) if note["timeToLive"] else None,
            reply_to=reply_to,
        )
        match note["form"]:
            case "text":
                properties.content_type, body = "text/plain", note["body"]
            case "json":
                properties.content_type, body = "application/json", note["body"]
            case "map":
                properties.content_type, body = "application/json", json.dumps(parse(note["body"], TYPES))
                properties.headers["x-jms-kind"] = "map"
            case _:
                body = bytes.fromhex(note["body"])
        self.channel.basic_publish(exchange, key, body, properties)


if __name__ == "__main__":
    serve(PikaPeer(sys.argv[1]))
