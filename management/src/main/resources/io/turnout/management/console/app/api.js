// The HTTP API, and the login that goes with each request. The login lasts as long as the tab.

const LOGIN = "turnout.login";

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** A number that is sent as it was typed, since a JavaScript number holds neither a long nor the point of 5.0. */
export class Numeral {
  constructor(text) {
    this.text = text;
  }
}

/** Tells of `signedout` when the broker stops accepting the login. */
export const session = new EventTarget();

export async function signIn(name, password) {
  const bytes = new TextEncoder().encode(`${name}:${password}`);
  const login = `Basic ${btoa(String.fromCharCode(...bytes))}`;
  await send("GET", "whoami", undefined, login);
  sessionStorage.setItem(LOGIN, login);
}

export function signOut() {
  sessionStorage.removeItem(LOGIN);
  session.dispatchEvent(new Event("signedout"));
}

export function isSignedIn() {
  return sessionStorage.getItem(LOGIN) !== null;
}

/** Joins names into a path below /api. */
export function path(...names) {
  // A browser resolves these even when they are encoded, and the request would go to another route.
  if (names.some((name) => ["", ".", ".."].includes(name))) {
    throw new ApiError(400, 'A browser cannot address a name that is empty, "." or "..". Use the turnout commands.');
  }
  return names.map(encodeURIComponent).join("/");
}

export async function get(route, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const response = await call("GET", given.length > 0 ? `${route}?${new URLSearchParams(given)}` : route);
  return response.json();
}

export async function post(route, body) {
  return (await call("POST", route, body)).json();
}

export async function call(method, route, body) {
  const login = sessionStorage.getItem(LOGIN);
  if (login === null) {
    throw new ApiError(401, "Signed out");
  }
  try {
    return await send(method, route, body, login);
  } catch (error) {
    // A missing permission is a 401 too. Polling on with a dead login would get this address throttled.
    if (error.status === 401) {
      await send("GET", "whoami", undefined, login).catch((again) => again.status === 401 && signOut());
    }
    throw error;
  }
}

async function send(method, route, body, login) {
  const response = await fetch(`api/${route}`, {
    method,
    body: body === undefined ? undefined : encode(body),
    credentials: "omit",
    headers: { Authorization: login, "Content-Type": "application/json", "X-Requested-With": "console" },
    signal: method === "GET" ? AbortSignal.timeout(60_000) : undefined,
  }).catch(() => {
    throw new ApiError(0, "The broker does not answer.");
  });
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({}));
    throw new ApiError(response.status, refusal.reason ?? `The broker answered with status ${response.status}.`);
  }
  return response;
}

function encode(value) {
  if (value instanceof Numeral) {
    return value.text;
  }
  if (value === null || typeof value !== "object" || Array.isArray(value)) {
    return JSON.stringify(value);
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${encode(field)}`).join(",")}}`;
}
