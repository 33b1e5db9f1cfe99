// rhea as a peer of the matrix: matrix-rhea.mjs URL. It names a topic by the prefix of its address.
// Peer.java, Note.java and Values.java say what the calls and values mean.
import { createInterface } from 'node:readline';
import rhea from 'rhea';
import { connect, next, send } from './rhea-client.mjs';

const DATA_SECTION = 0x75;
const TYPES = {
  null: () => null,
  boolean: JSON.parse,
  string: String,
  binary: (text) => Buffer.from(text, 'hex'),
  timestamp: (text) => new Date(Number(text)),
  char: (text) => rhea.types.wrap_char(text.codePointAt(0)),
  symbol: rhea.types.wrap_symbol,
  uuid: (text) => rhea.types.wrap_uuid(rhea.string_to_uuid(text)),
};

function parse(value) {
  const [, type, text] = value.match(/^(\w+):(.*)$/);
  return type in TYPES ? TYPES[type](text) : rhea.types[`wrap_${type}`](Number(text));
}

function describe(value) {
  if (value === null) return 'null:';
  if (value instanceof Date) return `timestamp:${value.getTime()}`;
  if (Buffer.isBuffer(value)) return `binary:${value.toString('hex')}`;
  if (typeof value !== 'number') return `${typeof value}:${value}`;
  if (!Number.isInteger(value)) return `double:${value}`;
  return `${value === (value | 0) ? 'int' : 'long'}:${value}`;
}

function mapValues(object, convert) {
  return Object.fromEntries(Object.entries(object ?? {}).map(([name, value]) => [name, convert(value)]));
}

function write(note, replyTo) {
  const bodies = {
    text: () => ({ body: note.body }),
    json: () => ({ body: note.body, content_type: 'application/json' }),
    bytes: () => ({ body: rhea.message.data_section(Buffer.from(note.body, 'hex')) }),
    map: () => ({ body: mapValues(note.body, parse) }),
  };
  return {
    ...bodies[note.form](),
    durable: true,
    application_properties: mapValues(note.properties, parse),
    message_id: note.id ?? undefined,
    correlation_id: note.correlationId ?? undefined,
    priority: note.priority,
    ttl: note.timeToLive || undefined,
    reply_to: replyTo,
  };
}

function bodyOf({ body, content_type }) {
  if (typeof body === 'string') return { form: content_type === 'application/json' ? 'json' : 'text', body };
  if (body?.typecode === DATA_SECTION) return { form: 'bytes', body: body.content.toString('hex') };
  if (body?.constructor === Object) return { form: 'map', body: mapValues(body, describe) };
  return { form: 'unexpected', body };
}

function addressOf({ kind, name }) {
  return kind === 'TOPIC' ? `amq.topic.${name}` : name;
}

const connection = await connect(process.argv[2]);
const receivers = new Map();
let replyAddress;

const peer = {
  send: (to, note, replyTo) =>
    send(connection, addressOf(to), write(note, receivers.get(replyTo?.name)?.source.address)),

  async listen(at, selector) {
    const source = at.kind === 'TEMPORARY_QUEUE' ? { dynamic: true } : { address: addressOf(at) };
    if (selector) source.filter = rhea.filter.selector(selector);
    const receiver = connection.open_receiver({ source, credit_window: 0 });
    receivers.set(at.name, receiver);
    await next(receiver, 'receiver_open');
  },

  async receive(at) {
    const receiver = receivers.get(at.name);
    receiver.add_credit(1);
    const { message } = await next(receiver, 'message');
    replyAddress = message.reply_to;
    return {
      ...bodyOf(message),
      properties: mapValues(message.application_properties, describe),
      id: message.message_id,
      correlationId: message.correlation_id,
      priority: message.priority ?? 4,
      timeToLive: message.ttl ?? 0,
    };
  },

  reply: (note) => send(connection, replyAddress, write(note)),

  async reset() {
    for (const receiver of receivers.values()) {
      receiver.close();
      await next(receiver, 'receiver_close');
    }
    receivers.clear();
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [method, ...args] = JSON.parse(line);
  console.log(JSON.stringify((await peer[method](...args)) ?? null));
}
connection.close();
