"""Transactions, drain, dynamic sources and the anonymous relay through Qpid Proton. AMQP_URL names the broker."""

import os
import unittest

from proton import Delivery, Message
from proton.handlers import TransactionHandler
from proton.utils import BlockingConnection, LinkDetached


class Outcomes(TransactionHandler):
    def __init__(self) -> None:
        self.last = None

    def on_transaction_declared(self, _event) -> None:
        self.last = "declared"

    def on_transaction_committed(self, _event) -> None:
        self.last = "committed"

    def on_transaction_aborted(self, _event) -> None:
        self.last = "aborted"


def connect() -> BlockingConnection:
    return BlockingConnection(os.environ["AMQP_URL"], 10, user="guest", password="guest", allowed_mechs="PLAIN")


class ProtonTest(unittest.TestCase):
    def setUp(self) -> None:
        self.connection = connect()
        self.addCleanup(self.connection.close)
        self.inbox, self.outbox = self.id() + ".in", self.id() + ".out"
        self.outcomes = Outcomes()

    def test_a_commit_takes_the_input_and_shows_the_output(self) -> None:
        transaction, receiver = self.forward_in_a_transaction()
        self.assertEqual(self.drain(self.outbox), [])

        transaction.commit()
        self.await_outcome("committed")

        receiver.close()
        self.assertEqual(self.drain(self.inbox), [])
        self.assertEqual(self.drain(self.outbox), ["done: job"])

    def test_an_abort_returns_the_input_and_drops_the_output(self) -> None:
        transaction, receiver = self.forward_in_a_transaction()

        transaction.abort()
        self.await_outcome("aborted")

        receiver.close()
        self.assertEqual(self.drain(self.inbox), ["job"])
        self.assertEqual(self.drain(self.outbox), [])

    def test_a_drain_brings_what_is_there_and_uses_up_the_credit(self) -> None:
        self.send(self.inbox, "one", "two", "three")

        self.assertEqual(self.drain(self.inbox, credit=2), ["one", "two"])
        self.assertEqual(self.drain(self.inbox), ["three"])
        self.assertEqual(self.drain(self.inbox), [])

    def test_a_dynamic_source_takes_messages_from_others_and_ends_with_its_link(self) -> None:
        receiver = self.connection.create_receiver(None, dynamic=True)
        address = receiver.remote_source.address
        other = connect()
        self.addCleanup(other.close)

        other.create_sender(address).send(Message(body="for you"))
        self.assertEqual(receiver.receive().body, "for you")

        receiver.close()
        with self.assertRaises(LinkDetached) as refusal:
            self.connection.create_sender(address)
        self.assertEqual(refusal.exception.condition, "amqp:not-found")

    def test_the_anonymous_relay_routes_each_message_by_its_address(self) -> None:
        subscriber = self.connection.create_receiver("amq.topic.proton-news")
        relay = self.connection.create_sender(None)

        relay.send(Message(address=self.inbox, body="by name"))
        relay.send(Message(address="/queues/" + self.inbox, body="by path"))
        relay.send(Message(address="amq.topic.proton-news", body="by prefix"))
        relay.send(Message(address="/exchanges/amq.topic/proton-news", body="by exchange"))

        self.assertEqual(self.drain(self.inbox), ["by name", "by path"])
        self.assertEqual([subscriber.receive().body for _ in range(2)], ["by prefix", "by exchange"])

    def test_the_anonymous_relay_rejects_a_message_without_an_address_and_carries_on(self) -> None:
        relay = self.connection.create_sender(None)

        refused = relay.send(Message(body="nowhere"), error_states=[])
        relay.send(Message(address=self.inbox, body="somewhere"))

        self.assertEqual(refused.remote_state, Delivery.REJECTED)
        self.assertEqual(self.drain(self.inbox), ["somewhere"])

    def forward_in_a_transaction(self) -> tuple:
        self.send(self.inbox, "job")
        receiver = self.connection.create_receiver(self.inbox, name="worker")
        sender = self.connection.create_sender(self.outbox)
        transaction = self.connection.container.declare_transaction(self.connection.conn, self.outcomes)
        self.await_outcome("declared")
        job = receiver.receive()
        transaction.accept(receiver.fetcher.unsettled.popleft())
        sent = transaction.send(sender.link, Message(body="done: " + job.body, durable=True))
        self.connection.wait(lambda: sent.remote_state, msg="sending in the transaction")
        return transaction, receiver

    def await_outcome(self, outcome: str) -> None:
        self.connection.wait(lambda: self.outcomes.last == outcome, msg=outcome)

    def send(self, address: str, *bodies: str) -> None:
        sender = self.connection.create_sender(address, name="filler")
        for body in bodies:
            sender.send(Message(body=body, durable=True))
        sender.close()

    def drain(self, address: str, credit: int = 10) -> list:
        receiver = self.connection.create_receiver(address)
        receiver.drain(credit)
        self.connection.wait(lambda: receiver.credit == 0, msg="draining")
        bodies = []
        while receiver.fetcher.has_message:
            bodies.append(receiver.fetcher.pop().body)
            receiver.accept()
        receiver.close()
        return bodies


if __name__ == "__main__":
    unittest.main()
