// Requests to the server, and the little that the parts of the page share.

export const $ = (selector, within = document) => within.querySelector(selector);

// The token comes in the link's fragment, which browsers never send, and leaves the address bar at once.
function takeToken() {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!given) return false;
  sessionStorage.token = given;
  history.replaceState(null, "", location.pathname);
  return true;
}
takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());

/** `body` is a file, or a value to send as JSON. A refusal is thrown with the server's message. */
export async function call(method, path, { query = {}, body, signal } = {}) {
  const headers = sessionStorage.token ? { Authorization: `Bearer ${sessionStorage.token}` } : {};
  if (body && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const reply = await fetch(`${path}?${new URLSearchParams(query)}`, { method, headers, body, signal }).catch(() => {
    throw new Error("The server did not answer. Check that whyso serve is still running.");
  });
  if (reply.ok) return reply;
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server failed with status ${reply.status}. Its terminal has the details.`);
}

export const json = async (...request) => (await call(...request)).json();

/** The only place where text becomes markup, and the server has escaped all of it. */
export async function fill(element, ...request) {
  element.innerHTML = await (await call(...request)).text();
}

/** `kind` is "busy", "fault" or "". */
export function say(line, message = "", kind = "") {
  line.textContent = message;
  line.className = `status ${kind}`;
}

export function showProgress(bar, line, { step, done, total }) {
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  say(line, total ? `${step}: ${Math.floor((100 * done) / total)}%` : `${step}…`);
}

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const pause = () => new Promise((resume) => setTimeout(resume, 300));

/** Handle clicks on elements that have the attribute data-NAME, including those that arrive later. */
export function onClick(name, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(`[data-${name}]`);
    if (element) handle(element.dataset[name], element);
  });
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(form)));
  });
}
