// Drain, dynamic sources and the anonymous relay through rhea. AMQP_URL names the broker.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { connect, next, send } from './rhea-client.mjs';

const connection = await connect(process.env.AMQP_URL);
after(() => connection.close());

async function attach(source) {
  const receiver = connection.open_receiver({ source, credit_window: 0 });
  await next(receiver, 'receiver_open');
  return receiver;
}

/** What is waiting, which must be fewer than ten messages. */
async function drain(receiver) {
  const bodies = [];
  receiver.on('message', ({ message }) => bodies.push(message.body));
  receiver.add_credit(10);
  receiver.drain_credit();
  await next(receiver, 'receiver_drained');
  return bodies;
}

test('a drain brings what is there and uses up the credit', async () => {
  const receiver = await attach('rhea-drained');
  assert.deepEqual(await drain(receiver), []);

  await send(connection, 'rhea-drained', { body: 'one' });
  await send(connection, 'rhea-drained', { body: 'two', durable: true });

  assert.deepEqual(await drain(receiver), ['one', 'two']);
  assert.equal(receiver.credit, 0);
});

test('a dynamic source takes messages from others and ends with its link', async (t) => {
  const receiver = await attach({ dynamic: true });
  const { address } = receiver.source;
  const other = await connect(process.env.AMQP_URL);
  t.after(() => other.close());

  await send(other, address, { body: 'for you' });
  assert.deepEqual(await drain(receiver), ['for you']);

  receiver.close();
  await next(receiver, 'receiver_close');
  const { sender } = await next(other.open_sender(address), 'sender_error');
  assert.equal(sender.error.condition, 'amqp:not-found');
});

test('the anonymous relay is offered, and routes each message by its address', async () => {
  const queue = await attach('rhea-relayed');
  const topic = await attach({ address: 'rhea-news', capabilities: ['topic'] });

  await send(connection, undefined, { to: 'rhea-relayed', body: 'by name' });
  await send(connection, undefined, { to: '/queues/rhea-relayed', body: 'by path' });
  await send(connection, undefined, { to: 'amq.topic.rhea-news', body: 'by prefix' });
  await send(connection, undefined, { to: '/exchanges/amq.topic/rhea-news', body: 'by exchange' });

  assert.ok(connection.offered_capabilities.includes('ANONYMOUS-RELAY'));
  assert.deepEqual(await drain(queue), ['by name', 'by path']);
  assert.deepEqual(await drain(topic), ['by prefix', 'by exchange']);
});
