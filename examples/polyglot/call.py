"""Calls the JMS service on queue "shout", and takes the answer by direct reply-to, which needs no queue."""

import sys

import pika

REPLY_TO = "amq.rabbitmq.reply-to"


def on_reply(channel, _method, properties, body):
    print(f"{properties.correlation_id}: {body.decode()}")
    channel.stop_consuming()


with pika.BlockingConnection(pika.URLParameters(sys.argv[1])) as connection:
    channel = connection.channel()
    channel.basic_consume(REPLY_TO, on_reply, auto_ack=True)
    # A text content type is what makes this a TextMessage in Java.
    request = pika.BasicProperties(content_type="text/plain", reply_to=REPLY_TO, correlation_id="python-1")
    channel.basic_publish("", "shout", "hello from python", request)
    channel.start_consuming()
