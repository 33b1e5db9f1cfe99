"""The Python side of ClusterPikaIT.

    pika_cluster.py PORT PORT PORT

It publishes numbers with confirms until its node is lost, and prints "confirming" once some are confirmed. It then
reads the queue through each other port in turn, taking nothing, and fails unless every confirmed number is there.
"""

import itertools
import sys
import time

import pika
from pika.exceptions import AMQPError

QUEUE = "numbers"


def connect(port: str) -> pika.BlockingConnection:
    return pika.BlockingConnection(pika.ConnectionParameters("127.0.0.1", int(port)))


def publish_until_lost(port: str) -> int:
    channel = connect(port).channel()
    channel.queue_declare(QUEUE, durable=True)
    channel.confirm_delivery()
    for number in itertools.count():
        if number == 200:
            print("confirming", flush=True)
        try:
            channel.basic_publish("", QUEUE, str(number).encode(), pika.BasicProperties(delivery_mode=2))
        except AMQPError:
            return number
    raise AssertionError("unreachable")


def read_all(port: str) -> list[int]:
    deadline = time.monotonic() + 30
    while True:
        try:
            with connect(port) as connection:
                channel = connection.channel()
                count = channel.queue_declare(QUEUE, passive=True).method.message_count
                return [int(body) for _, _, body in itertools.islice(channel.consume(QUEUE), count)]
        except AMQPError:
            if time.monotonic() > deadline:
                raise


if __name__ == "__main__":
    first, *survivors = sys.argv[1:]
    confirmed = publish_until_lost(first)
    for survivor in survivors:
        found = read_all(survivor)
        assert found in (list(range(confirmed)), list(range(confirmed + 1))), (confirmed, len(found))
        print("found all at", survivor)
