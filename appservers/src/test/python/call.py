"""call.py URL: calls the queue "greet", and prints the reply's correlation ID and text."""

import sys

import pika

with pika.BlockingConnection(pika.URLParameters(sys.argv[1])) as connection:
    channel = connection.channel()
    channel.queue_declare("greet", durable=True)
    replies = channel.queue_declare("", exclusive=True).method.queue
    request = pika.BasicProperties(content_type="text/plain", reply_to=replies, correlation_id="call-1")
    channel.basic_publish("", "greet", b"pika", request)
    _, reply, body = next(channel.consume(replies, auto_ack=True, inactivity_timeout=60))
    print(reply.correlation_id, body.decode())
