// What a page does by itself.
//
//   data-job     on a progress bar: the address to poll. Polling is what keeps the job running.
//   data-after   on a form: send it, and show the answer after this many milliseconds

import { refresh, reportLostServer, send } from "./navigation.js";
import { fetchWithToken } from "./token.js";

const polls = new Map(); // an AbortController for each address that is being polled

export function followJobs() {
  const wanted = new Map([...document.querySelectorAll("[data-job]")].map((bar) => [bar.dataset.job, bar]));
  for (const [address, poll] of polls) if (!wanted.has(address)) poll.abort();
  for (const [address, bar] of wanted) if (!polls.has(address)) follow(address, bar);
}

// The server holds each request for a moment, so this needs no timer, which a hidden tab would slow down.
async function follow(address, bar) {
  const poll = new AbortController();
  polls.set(address, poll);
  try {
    for (let isRunning = true; isRunning; ) {
      const response = await fetchWithToken(address, { signal: poll.signal });
      const { changed, done, total } = await response.json();
      if (total) Object.assign(document.getElementById(bar.id) ?? bar, { max: total, value: done });
      isRunning = response.ok && !changed;
    }
    refresh();
  } catch {
    if (!poll.signal.aborted) reportLostServer();
  } finally {
    polls.delete(address);
  }
}

export function scheduleMove() {
  const form = document.querySelector("form[data-after]");
  if (form) send(form, null, new Promise((resolve) => setTimeout(resolve, Number(form.dataset.after))));
}
