// Changes a part of the page into a new version of itself, keeping the elements that are in both, so that
// focus, scrolling and animations carry on. Children are paired by id, or else in order.

/** With `keepsInput`, what the user has typed or ticked stays, unless the server has ticked a box anew.
 * The text in a box with `data-keeps` always stays. */
export function patch(shown, wanted, keepsInput) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  const { checked, value } = wanted;
  const isTickedAnew = shown.defaultChecked !== wanted.defaultChecked;
  patchAttributes(shown, wanted);
  patchChildren(shown, wanted, keepsInput);
  if ((keepsInput && !isTickedAnew) || "keeps" in shown.dataset) return;
  if (shown.matches("[type=checkbox], [type=radio]")) shown.checked = checked;
  else if (shown.matches("select")) shown.value = value;
  else if (shown.matches("input:not([type=file]), textarea") && shown !== document.activeElement) {
    shown.value = value;
  }
}

function patchAttributes(shown, wanted) {
  for (const { name } of [...shown.attributes]) {
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value && name !== "open") shown.setAttribute(name, value);
  }
}

function patchChildren(shown, wanted, keepsInput) {
  const unpaired = [...shown.childNodes];
  const pairs = [...wanted.childNodes].map((child) => {
    const place = unpaired.findIndex((each) => identity(each) === identity(child));
    return [place < 0 ? null : unpaired.splice(place, 1)[0], child];
  });
  unpaired.forEach((child) => child.remove());
  let next = shown.firstChild;
  for (const [old, child] of pairs) {
    if (old) patch(old, child, keepsInput);
    if (old && old === next) next = next.nextSibling;
    else shown.insertBefore(old ?? child, next);
  }
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const [id, type, name] = ["id", "type", "name"].map((attribute) => node.getAttribute(attribute));
  return [node.nodeName, id, type, name, node.classList[0]].join();
}
