"""The Python side of PikaRpcIT.

    pika_rpc.py PORT call  named|direct    calls queue "greet", and prints the reply's correlation ID and text
    pika_rpc.py PORT serve                 prints "ready", then answers one call on queue "greet"
"""

import sys

import pika
from pika.adapters.blocking_connection import BlockingChannel


def call(channel: BlockingChannel, style: str) -> None:
    def on_reply(_channel, _method, properties, body) -> None:
        print(properties.correlation_id, body.decode())
        channel.stop_consuming()

    reply_to = "amq.rabbitmq.reply-to"
    if style == "named":
        reply_to = channel.queue_declare("replies", exclusive=True).method.queue
    channel.basic_consume(reply_to, on_reply, auto_ack=True)
    request = pika.BasicProperties(content_type="text/plain", reply_to=reply_to, correlation_id="call-1")
    channel.basic_publish("", "greet", b"pika", request)
    channel.start_consuming()


def serve(channel: BlockingChannel) -> None:
    channel.queue_declare("greet", durable=True)
    channel.confirm_delivery()
    print("ready", flush=True)
    method, request, body = next(channel.consume("greet"))
    reply = pika.BasicProperties(content_type="text/plain", correlation_id=request.correlation_id)
    channel.basic_publish("", request.reply_to, b"hello " + body, reply, mandatory=True)
    channel.basic_ack(method.delivery_tag)


if __name__ == "__main__":
    port, action, *arguments = sys.argv[1:]
    with pika.BlockingConnection(pika.ConnectionParameters("127.0.0.1", int(port))) as connection:
        {"call": call, "serve": serve}[action](connection.channel(), *arguments)
