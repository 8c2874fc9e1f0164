// Keeps the token in local storage, which belongs to this port alone. A cookie would go to every port of the host.
// A public app has no token.

const KEY = "token";
const given = new URL(location).searchParams.get(KEY);
const token = given ?? localStorage.getItem(KEY);

export function keepToken() {
  if (token) localStorage.setItem(KEY, token);
}

export function fetchWithToken(address, options = {}) {
  return fetch(address, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} }).then(fromApp);
}

/** A proxy answers with a page of its own when the app behind it is down. */
function fromApp(response) {
  if ([502, 503, 504].includes(response.status)) throw new Error(response.statusText);
  return response;
}

/** Loads the whole page again. The browser adds no header of ours to that, so the token goes in the address. */
export function reloadWithToken() {
  const address = new URL(location);
  if (token) address.searchParams.set(KEY, token);
  location.replace(address);
}

// A bookmark or a reload arrives without the token, and is refused until this sends it.
if (document.body.dataset.refused === "401" && token && !given) reloadWithToken();
else document.body.hidden = false;
