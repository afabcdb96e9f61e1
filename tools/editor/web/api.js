// Calls to the server, and its one stream of events.

const RETRY_MS = 1000;

/** A call that the server turned down. Its message is for the user. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 409 if a file has changed on disk; 0 if there was no answer
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// The token leaves the address bar and the history, and lasts as long as the tab.
async function takeToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, '', location.pathname);
  const ticket = fragment.get('ticket');
  const bought = ticket && (await request('token', {}, ticket).catch(() => null));
  const token = bought ? await bought.json() : fragment.get('token');
  if (token) sessionStorage.setItem('token', token);
  return Boolean(token);
}
await takeToken();
addEventListener('hashchange', async () => (await takeToken()) && location.reload());

/**
 * @param {string} route
 * @param {RequestInit} options
 */
async function request(route, options, token = sessionStorage.getItem('token')) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`api/${route}`, { ...options, headers }).catch(() => {
    throw new ApiError('The editor has stopped. Run earshot edit again.', 0);
  });
  if (!response.ok) throw new ApiError((await response.json()).error, response.status);
  return response;
}

/**
 * Gives the route's JSON, or an ArrayBuffer if it answers in bytes. An ApiError that nothing
 * catches is shown as a toast.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(route, body = {}) {
  const response = await request(route, { method: 'POST', body: JSON.stringify(body) });
  const isJson = response.headers.get('Content-Type') === 'application/json';
  return isJson ? response.json() : response.arrayBuffer();
}

const topics = new EventTarget();

/**
 * Hears what the server publishes. There are also `connected`, after which any of that may have
 * been missed, and `disconnected`, with a message.
 * @param {string} topic
 * @param {(data: any) => void} hear
 * @returns {() => void} what stops it
 */
export function listen(topic, hear) {
  const listener = (/** @type {Event} */ event) => hear(/** @type {CustomEvent} */ (event).detail);
  topics.addEventListener(topic, listener);
  return () => topics.removeEventListener(topic, listener);
}

/**
 * @param {string} topic
 * @param {unknown} [detail]
 */
function tell(topic, detail) {
  topics.dispatchEvent(new CustomEvent(topic, { detail }));
}

async function readEvents() {
  const { body } = await request('events', {});
  const reader = /** @type {ReadableStream} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  tell('connected');
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines.filter(Boolean)) {
      const [topic, data] = JSON.parse(line);
      tell(topic, data);
    }
  }
}

/** Starts the stream, and keeps it going. */
export async function connect() {
  for (;;) {
    await readEvents().catch((error) => {
      if (error instanceof ApiError) tell('disconnected', error.message);
    });
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
