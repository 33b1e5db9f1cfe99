import { once } from 'node:events';
import rhea from 'rhea';

/** The context of an endpoint's next event of that name. */
export async function next(endpoint, event) {
  const [context] = await once(endpoint, event, { signal: AbortSignal.timeout(10_000) });
  return context;
}

export async function connect(url) {
  const { hostname: host, port } = new URL(url);
  const connection = rhea.connect({ host, port, username: 'guest', password: 'guest', reconnect: false });
  await next(connection, 'connection_open');
  return connection;
}

/** Sends on a link of its own, and waits until the broker has accepted. With no address the link is anonymous. */
export async function send(connection, address, message) {
  const sender = connection.open_sender({ target: { address } });
  await next(sender, 'sendable');
  sender.send(message);
  await next(sender, 'accepted');
  sender.close();
  await next(sender, 'sender_close');
}
