// Follows links and sends forms without reloading, and keeps the address and the history in step.
//
//   data-native    on a link: let the browser follow it
//   data-replace   on a link or form: replace the history entry instead of adding one
//   data-repeats   on a link or button, with a name: each of several quick taps counts
//   data-reveal    on an element with an id: scroll to it when it first appears
//   data-focus     where the keyboard goes when the focused control has gone
//   data-announce  text for screen readers to say when it changes

import { patch } from "./patch.js";
import { fetchWithToken, keepToken, reloadWithToken } from "./token.js";

const RETRY_MILLISECONDS = 2000;
const TOAST_MILLISECONDS = 7000;
const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 24;

let afterDrawing;
let lastTap = {};
let repeats = []; // the names of the controls that were pressed again before their page had come
let current = null; // the AbortController of the request that will next be drawn
let shownAddress = "";
let usesKeyboard = false;
let toastTimer, retryTimer;

export function startNavigation(callback) {
  afterDrawing = callback;
  keepToken();
  const address = new URL(location);
  ["token", "lang"].forEach((name) => address.searchParams.delete(name)); // both are remembered
  history.replaceState(null, "", address);
  shownAddress = withoutFragment(location.href);
  document.addEventListener("click", screenTap);
  document.addEventListener("click", followLink);
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, event.submitter);
  });
  document.addEventListener("keydown", () => (usesKeyboard = true));
  document.addEventListener("pointerdown", () => (usesKeyboard = false));
  addEventListener("popstate", () => {
    if (withoutFragment(location.href) !== shownAddress) load(location.href, { replaces: true });
  });
  document.getElementById("toast").addEventListener("click", () => say(""));
  document.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
  afterDrawing();
}

/** Sends a form. The page that comes back is not shown before the promise `notBefore` has settled. */
export function send(form, submitter = null, notBefore = null) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, submitter)) {
    if (value) fields.set(name, fields.has(name) ? `${fields.get(name)} ${value}` : value);
  }
  const address = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  const replaces = "replace" in form.dataset;
  if (form.getAttribute("method") === "post") return load(address, { body: fields, replaces, notBefore });
  address.search = fields;
  return load(address, { replaces });
}

/** Draws the same address again, unless something else is already on its way. */
export function refresh() {
  if (!current) return load(location.href, { replaces: true, keepsInput: true });
}

export async function load(address, { body, replaces = false, keepsInput = false, notBefore } = {}) {
  current?.abort();
  const request = (current = new AbortController());
  clearTimeout(retryTimer);
  document.body.classList.toggle("loading", !notBefore);
  let response, text;
  try {
    response = await fetchWithToken(address, { method: body ? "POST" : "GET", body, signal: request.signal });
    text = await response.text();
    await notBefore;
  } catch {
    response = null;
  }
  if (request !== current) return;
  current = null;
  document.body.classList.remove("loading");
  if (!response?.ok) repeats = [];
  if (!response) return reportLostServer();
  if (isLost()) say("");
  if (response.status === 204) return refresh();
  if (response.ok) return draw(text, response.url, replaces, keepsInput);
  sayRefusal(text);
  // A page that was waiting for a bot or a job tries again, since nothing else would move it on.
  if (document.querySelector("[data-after], [data-job]")) retryTimer = setTimeout(refresh, RETRY_MILLISECONDS);
}

export function say(text, isLasting = false) {
  document.getElementById("toast").textContent = text;
  clearTimeout(toastTimer);
  if (!isLasting) toastTimer = setTimeout(() => say(""), TOAST_MILLISECONDS + 40 * text.length);
}

export function sayRefusal(json) {
  say(JSON.parse(json).message);
}

export function reportLostServer() {
  if (!isLost()) say(document.getElementById("toast").dataset.lost, true);
  clearTimeout(retryTimer);
  retryTimer = setTimeout(refresh, RETRY_MILLISECONDS);
}

function isLost() {
  const toast = document.getElementById("toast");
  return toast.textContent === toast.dataset.lost;
}

// The first tap of a double tap can bring another control under the finger, which the second must not press.
// A control that repeats takes every tap, each on the page that the one before leads to.
function screenTap(event) {
  const control = event.target.closest("a, button");
  const { clientX: x, clientY: y, timeStamp: time, detail: isTap } = event; // a key press has no detail
  const name = control?.dataset.repeats;
  const isNear = Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PIXELS;
  const isSecond = isTap && isNear && time - lastTap.time < DOUBLE_TAP_MILLISECONDS;
  if (control && isSecond && !(name && name === lastTap.name)) return event.preventDefault();
  if (isTap || !control) lastTap = { x, y, time, name };
  if (name && current) {
    event.preventDefault();
    repeats.push(name);
  }
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (event.defaultPrevented || !link || !isPlainClick || link.matches("[data-native], [data-download], [target], [href^='#']")) return;
  event.preventDefault();
  load(link.getAttribute("href"), { replaces: "replace" in link.dataset });
}

function draw(html, address, replaces, keepsInput) {
  const wanted = new DOMParser().parseFromString(html, "text/html");
  const isNewScreen = new URL(address).pathname !== new URL(shownAddress).pathname;
  const [focused, revealed] = [document.activeElement, document.querySelector("[data-reveal]")?.id];
  history[replaces || address === shownAddress ? "replaceState" : "pushState"](null, "", address);
  shownAddress = address;
  if (wanted.documentElement.lang !== document.documentElement.lang) return reloadWithToken();
  document.title = wanted.title;
  if (isNewScreen) document.getElementById("main").replaceChildren();
  patch(document.getElementById("page"), wanted.getElementById("page"), keepsInput);
  if (isNewScreen) scrollTo(0, 0);
  const target = document.querySelector("[data-reveal]");
  if (target && target.id !== revealed) target.scrollIntoView({ block: "nearest", behavior: "smooth" });
  afterDrawing();
  restoreFocus(focused, isNewScreen);
  announce();
  const again = document.querySelector(`[data-repeats="${repeats.shift()}"]`);
  if (again) again.click();
  else repeats = [];
}

function restoreFocus(focused, isNewScreen) {
  const main = document.getElementById("main");
  const isGone = !focused.isConnected || focused.disabled || focused === main || focused === document.body;
  if (!isNewScreen && !isGone) return;
  const control = ":is(a, button, input):not(:disabled)";
  const next = usesKeyboard && main.querySelector(`[data-focus] ${control}, ${control}[data-focus]`);
  (next || main).focus({ preventScroll: true });
}

function announce() {
  const text = [...document.querySelectorAll("[data-announce]")].map((each) => each.textContent).join(" ");
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

function withoutFragment(address) {
  return address.split("#")[0];
}
