// Follows links and sends forms without reloading, and keeps the address and the history in step.
//
//   data-native    on a link: let the browser follow it
//   data-replace   on a link or form: replace the history entry instead of adding one
//   data-repeats   on a link or button, with a name: each of several quick taps counts
//   data-resumes   on a link to another screen: go to the question that was last asked there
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
let unanswered = null; // the address that was asked for when the server was lost
let typing = null; // the request that carries what was last typed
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
  sessionStorage.setItem(location.pathname, location.search);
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
  document.getElementById("toast").addEventListener("click", () => getSelection().isCollapsed && say(""));
  afterDrawing();
  document.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
}

/** Sends a form. The page that comes back is not shown before the promise `notBefore` has settled. */
export function send(form, submitter = null, notBefore = null) {
  const [given, fields] = [new FormData(form, submitter), new URLSearchParams()];
  for (const name of given.keys()) {
    const values = given.getAll(name);
    // Among several boxes of one name, a blank one keeps its place.
    if (values.some(Boolean)) fields.set(name, values.map((value) => value || "-").join(" "));
  }
  const address = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  const replaces = "replace" in form.dataset;
  if (form.getAttribute("method") === "post") return load(address, { body: fields, replaces, notBefore, form });
  address.search = fields;
  return load(address, { replaces, form });
}

/** Sends a form whose field has changed. If that is refused, the fields go back to the answer that is shown. */
export async function sendChange(field) {
  const sending = send(field.form);
  if (field.type === "text") typing = sending;
  if ((await sending) === false) field.form?.reset();
}

/** Waits until the page's links hold what was typed. Returns whether this one is still there. */
export async function isUpToDate(link) {
  if (document.activeElement.type === "text") document.activeElement.blur(); // a tap on a phone leaves it focused
  await typing;
  return link.isConnected;
}

/** Asks the last question again, unless something else is already on its way. */
export function refresh() {
  if (!current) return load(unanswered ?? location.href, { replaces: !unanswered, keepsInput: true });
}

/** Fetches a page and draws it. Gives false if the request has failed and will not be sent again. */
export async function load(address, { body, replaces = false, keepsInput = false, notBefore, form } = {}) {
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
  unanswered = response || body ? null : address;
  if (!response) {
    reportLostServer();
    return !body;
  }
  if (isLost()) say("");
  if (response.status === 204) return refresh();
  if (response.ok) return draw(text, response.url, replaces, keepsInput);
  sayRefusal(text, response.status === 400 ? form : null);
  // A page that was waiting for a bot or a job tries again, since nothing else would move it on.
  if (document.querySelector("[data-after], [data-job]")) retryTimer = setTimeout(refresh, RETRY_MILLISECONDS);
  return false;
}

export function say(text, isLasting = false) {
  document.getElementById("toast").textContent = text;
  clearTimeout(toastTimer);
  if (!isLasting) toastTimer = setTimeout(() => say(""), TOAST_MILLISECONDS + 40 * text.length);
}

/** Says why a request was refused: beside the text that is at fault in its `form`, or else in the toast. */
export function sayRefusal(json, form) {
  const { message, field } = JSON.parse(json);
  const boxes = [...(form?.querySelectorAll(".field :is(textarea, input:not([type]))") ?? [])];
  const box = boxes.find((each) => each.name === field) ?? boxes.findLast((each) => each.value !== each.defaultValue);
  document.getElementById("refusal")?.remove();
  if (!box) return say(message);
  const error = Object.assign(errorNotice(message), { id: "refusal" });
  showBeside(box, error);
  error.scrollIntoView({ block: "nearest" });
}

export function errorNotice(textContent) {
  return Object.assign(document.createElement("p"), { className: "notice bad", role: "alert", textContent });
}

export function showBeside(field, error) {
  (field.closest(".fields") ?? field.closest(".field, .menu-row, .switch")).after(error);
  field.closest("details")?.setAttribute("open", "");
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

async function followLink(event) {
  const link = event.target.closest("a[href]");
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (event.defaultPrevented || !link || !isPlainClick || link.matches("[data-native], [data-download], [target], [href^='#']")) return;
  event.preventDefault();
  if (!(await isUpToDate(link))) return;
  const resumes = "resumes" in link.dataset && link.pathname !== location.pathname;
  const question = (resumes && sessionStorage.getItem(link.pathname)) || "";
  load(link.getAttribute("href") + question, { replaces: "replace" in link.dataset });
}

function draw(html, address, replaces, keepsInput) {
  const wanted = new DOMParser().parseFromString(html, "text/html");
  const isNewScreen = new URL(address).pathname !== new URL(shownAddress).pathname;
  const [focused, revealed] = [document.activeElement, document.querySelector("[data-reveal]")?.id];
  // Safari refuses more than 100 of these calls in 30 seconds, so an address that stays makes none.
  if (address !== withoutFragment(location.href)) history[replaces ? "replaceState" : "pushState"](null, "", address);
  shownAddress = address;
  sessionStorage.setItem(location.pathname, location.search);
  if (wanted.documentElement.lang !== document.documentElement.lang) return reloadWithToken();
  document.title = wanted.title;
  if (isNewScreen) document.getElementById("main").replaceChildren();
  patch(document.getElementById("page"), wanted.getElementById("page"), keepsInput);
  if (isNewScreen) scrollTo(0, 0);
  afterDrawing();
  // When what was scrolled to has gone, the table comes back into sight.
  const target = document.querySelector("[data-reveal]") ?? (revealed && document.querySelector(".table"));
  if (target && target.id !== revealed) target.scrollIntoView({ block: "nearest", behavior: "smooth" });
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
