"""The Python side of PikaIT.

    pika_peer.py PORT send    queue|topic NAME
    pika_peer.py PORT receive queue|topic NAME COUNT [SELECTOR]

A receiver prints "ready", then the region and text of each message.
"""

import itertools
import json
import sys

import pika
from pika.adapters.blocking_connection import BlockingChannel

MESSAGES = [
    ("US", "text/plain", "howdy"),
    ("EU", "text/plain", "grüße, 世界"),
    ("US", "application/json", json.dumps({"id": 2})),
    ("EU", "application/json", json.dumps({"id": 1, "city": "Köln"}, ensure_ascii=False)),
]


def send(channel: BlockingChannel, kind: str, name: str) -> None:
    if kind == "queue":
        channel.queue_declare(name, durable=True)
    channel.confirm_delivery()
    for region, content_type, text in MESSAGES:
        properties = pika.BasicProperties(content_type=content_type, headers={"region": region, "amount": 250})
        channel.basic_publish("" if kind == "queue" else "amq.topic", name, text.encode(), properties)


def receive(channel: BlockingChannel, kind: str, name: str, count: str, selector: str = "") -> None:
    queue = name
    if kind == "topic":
        queue = channel.queue_declare("", exclusive=True).method.queue
        channel.queue_bind(queue, "amq.topic", name, {"x-filter-jms-selector": selector})
    print("ready", flush=True)
    for method, properties, body in itertools.islice(channel.consume(queue), int(count)):
        assert properties.content_type.startswith("text/plain"), properties.content_type
        assert properties.headers["amount"] == 250, properties.headers
        print(properties.headers["region"], body.decode())
        channel.basic_ack(method.delivery_tag)


if __name__ == "__main__":
    port, action, *arguments = sys.argv[1:]
    with pika.BlockingConnection(pika.ConnectionParameters("127.0.0.1", int(port))) as connection:
        {"send": send, "receive": receive}[action](connection.channel(), *arguments)
