// Controls that need more than HTML gives.
//
//   data-live        on a form: send it whenever a field changes
//   data-pick        on a form: how many of its checkboxes to tick, and no more. Its `data-when-picked` button waits
//                    for that, its `data-sum` adds up their `data-worth`, and with no such button it is then sent.
//   data-not-for     on an option: the values of its form's `level` that rule it out
//   data-beside      on an error: the field under which to show it. Without one, that is the field changed last.
//   data-arrows      the arrow keys move between the controls inside
//   data-key         the key that presses this control
//   data-copy        on a button: the text to copy
//   data-upload      on a file input: where to post the file
//   data-download    on a link: save what it leads to, or say why that failed

import { errorNotice, isUpToDate, load, reportLostServer, say, sayRefusal, sendChange, showBeside } from "./navigation.js";
import { fetchWithToken } from "./token.js";

let lastChange = {};

export function startControls() {
  document.addEventListener("change", onChange);
  document.addEventListener("keydown", onKey);
  document.addEventListener("error", explainBrokenPictures, true);
  explainBrokenPictures();
  document.addEventListener("click", (event) => {
    const [copier, link] = ["[data-copy]", "[data-download]"].map((each) => event.target.closest(each));
    if (copier) copy(copier);
    if (link && !event.defaultPrevented) {
      event.preventDefault();
      save(link);
    }
  });
}

export function placeErrors() {
  for (const error of document.querySelectorAll("[data-beside]")) {
    const named = (name) => document.querySelector(`:is(.field, .menu-row, .switch) [name="${name}"]`);
    const field = named(error.dataset.beside) ?? (lastChange.path === location.pathname ? named(lastChange.name) : null);
    if (field) showBeside(field, error);
    else document.querySelector(".form-first > .panel")?.prepend(error);
  }
}

export function updateControls() {
  for (const menu of document.querySelectorAll("select:has([data-not-for])")) {
    const options = [...menu.options];
    for (const option of options) option.disabled = option.dataset.notFor.split(" ").includes(menu.form.level.value);
    if (menu.selectedOptions[0].disabled) options.findLast((option) => !option.disabled).selected = true;
  }
  for (const form of document.querySelectorAll("form[data-pick]")) {
    const sum = ticked(form).reduce((total, box) => total + Number(box.dataset.worth ?? 0), 0);
    form.querySelectorAll("[data-sum]").forEach((output) => (output.value = sum));
    form.querySelectorAll("[data-when-picked]").forEach((button) => (button.disabled = !isPicked(form)));
  }
}

function ticked(form) {
  return [...form.elements].filter((element) => element.type === "checkbox" && element.checked);
}

function isPicked(form) {
  return ticked(form).length === Number(form.dataset.pick);
}

function onChange({ target }) {
  if (target.dataset.upload) return upload(target);
  const form = target.form;
  if (!form) return;
  lastChange = { name: target.name, path: location.pathname };
  if (ticked(form).length > Number(form.dataset.pick ?? Infinity)) {
    target.checked = false;
    return;
  }
  updateControls();
  const sendsItself = form.dataset.pick && isPicked(form) && !form.querySelector("[data-when-picked]");
  if ("live" in form.dataset || sendsItself) sendChange(target);
}

function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=file])")) return;
  const group = target.closest("[data-arrows]");
  const pressed = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (group && key.startsWith("Arrow")) neighbour(group, target, key)?.focus();
  else if (key === "Enter" && group && target.type === "checkbox" && !isPicked(target.form)) target.click();
  else if (pressed && !event.repeat) pressed.click();
  else return;
  event.preventDefault();
}

/** Left and right go through the controls in order; up and down keep to a column of a grid. */
function neighbour(group, control, key) {
  let controls = [...group.querySelectorAll(":is(button, input):not(:disabled)")];
  const column = (each) => Math.round(each.getBoundingClientRect().left / 4);
  if (key === "ArrowUp" || key === "ArrowDown") controls = controls.filter((each) => column(each) === column(control));
  return controls[controls.indexOf(control) + (key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1)];
}

/** Puts the server's reason in the place of each figure that could not be drawn. */
async function explainBrokenPictures() {
  for (const picture of document.querySelectorAll("img.picture")) {
    const address = picture.src;
    if (!picture.complete || picture.naturalWidth) continue;
    const response = await fetch(address).catch(reportLostServer);
    if (!response || response.ok) continue;
    const { message } = await response.json();
    if (picture.src === address) picture.replaceWith(errorNotice(message));
  }
}

async function upload(input) {
  const [file] = input.files;
  if (file) await load(`${input.dataset.upload}?${new URLSearchParams({ name: file.name })}`, { body: file });
  input.value = "";
}

async function copy(button) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    // A phone reaches the app without encryption, and browsers then withhold the clipboard.
    const box = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, className: "unseen" });
    button.after(box);
    box.select();
    isCopied = document.execCommand("copy");
    box.remove();
    button.focus();
  }
  say(isCopied ? button.dataset.copied : `${button.dataset.failed}\n${button.dataset.copy}`, !isCopied);
}

async function save(link) {
  if (!(await isUpToDate(link))) return;
  const response = await fetchWithToken(link.href).catch(reportLostServer);
  if (!response) return;
  if (!response.ok) return sayRefusal(await response.text());
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
