package io.turnout.broker.internal.server;

/** An open port. The protocol has RabbitMQ's name for it: amqp, amqp/ssl, http or https. */
public record Port(String protocol, String host, int number) {}
