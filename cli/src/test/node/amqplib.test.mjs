// The Node side of AmqplibIT, which passes the broker in AMQP_URL and plays the JMS part.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { test } from "node:test";
import amqp from "amqplib";

async function open(t) {
  const connection = await amqp.connect(process.env.AMQP_URL);
  t.after(() => connection.close());
  const channel = await connection.createConfirmChannel();
  const { queue } = await channel.assertQueue("", { exclusive: true });
  return { channel, queue };
}

function next(channel, queue) {
  return new Promise((resolve) => channel.consume(queue, resolve));
}

test("a body of many frames and nested headers come back unchanged", async (t) => {
  const { channel, queue } = await open(t);
  const body = randomBytes(1_000_000);
  const headers = { text: "grüße", small: -1, large: 2 ** 40, real: 0.5, list: [true, null], table: { a: "b" } };
  channel.sendToQueue(queue, body, { headers });
  await channel.waitForConfirms();

  const message = await next(channel, queue);

  assert.ok(message.content.equals(body));
  assert.deepEqual(message.properties.headers, headers);
});

test("an unroutable mandatory message is returned", async (t) => {
  const { channel } = await open(t);
  channel.publish("amq.direct", "nowhere", Buffer.from("lost"), { mandatory: true });

  const [returned] = await once(channel, "return");

  assert.equal(returned.fields.replyText, "NO_ROUTE");
});

test("a nacked message comes again, marked as redelivered", async (t) => {
  const { channel, queue } = await open(t);
  channel.sendToQueue(queue, Buffer.from("again"));
  await channel.waitForConfirms();
  channel.nack(await channel.get(queue));

  assert.equal((await next(channel, queue)).fields.redelivered, true);
});

test("a consumer is told when its queue is deleted", async (t) => {
  const { channel, queue } = await open(t);
  const delivery = next(channel, queue);
  await channel.deleteQueue(queue);

  assert.equal(await delivery, null);
});

test("checking a missing queue closes the channel with 404", async (t) => {
  const { channel } = await open(t);
  const failure = once(channel, "error");

  await assert.rejects(channel.checkQueue("missing"), /NOT_FOUND - no queue 'missing' in vhost '\/'/);
  assert.equal((await failure)[0].code, 404);
});

test("a MapMessage from JMS is JSON, and JSON goes back", async (t) => {
  const { channel } = await open(t);
  const order = await next(channel, "orders");
  const { price, count } = JSON.parse(order.content);

  channel.sendToQueue(order.properties.replyTo, Buffer.from(JSON.stringify({ total: price * count })), {
    contentType: "application/json",
  });
  await channel.waitForConfirms();
});
