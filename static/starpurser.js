// The little that pages need beyond htmx: the dialog, redrawing after an action, and form rows.
"use strict";

const find = (selector) => document.querySelector(selector);
const on = (name, handler) => document.body.addEventListener(name, handler);

let toastTimer;
function say(text, { failure = false } = {}) {
  const toast = find("#toast");
  // An open dialog covers everything outside it.
  (find("dialog[open]") ?? document.body).append(toast);
  toast.textContent = text;
  toast.className = failure ? "failure" : "";
  clearTimeout(toastTimer);
  if (!failure) toastTimer = setTimeout(() => (toast.textContent = ""), 3500);
}

on("changed", async ({ detail }) => {
  if (!detail.report) find("#dialog").close();
  if (detail.url && detail.url !== location.pathname) return location.assign(detail.url);
  const page = find("#page");
  page.setAttribute("aria-busy", "true");
  const draft = draftsOutside(lastSubmitted);
  const opener = document.activeElement.getAttribute("hx-get");
  const hadFocus = page.contains(document.activeElement);
  await htmx.ajax("GET", location.href, { source: page, target: page, select: "#page", swap: "outerHTML" });
  for (const [id, value] of draft) if (document.getElementById(id)) document.getElementById(id).value = value;
  // The keyboard carries on from the button that it pressed, or else from the top of the page.
  if (hadFocus && document.activeElement === document.body) {
    const again = opener && find(`#page [hx-get="${CSS.escape(opener)}"]`);
    (again || find("#main")).focus({ preventScroll: true });
  }
  showCurrentTabs();
  say(detail.summary);
});

// In a narrow window a row of tabs slides sideways.
function showCurrentTabs() {
  for (const tab of document.querySelectorAll(".tabs > [aria-current]")) {
    tab.parentNode.scrollLeft = tab.offsetLeft - (tab.parentNode.clientWidth - tab.offsetWidth) / 2;
  }
}
showCurrentTabs();

// What a player has unfolded stays open as their page refreshes.
let unfolded = [];
const summaries = (selector) => [...document.querySelectorAll(`#live ${selector} > summary`)];
on("htmx:beforeSwap", () => (unfolded = summaries("details[open]").map((line) => line.textContent)));
on("htmx:afterSwap", () => {
  for (const line of summaries("details")) if (unfolded.includes(line.textContent)) line.parentNode.open = true;
});

// What is half typed in another form survives the redraw.
let lastSubmitted;
on("submit", (event) => {
  if (!event.target.closest("dialog")) lastSubmitted = event.target;
});
function draftsOutside(submitted) {
  return [...document.querySelectorAll("#page form input[id]:not([type])")]
    .filter((input) => input.form !== submitted && input.value !== input.defaultValue)
    .map((input) => [input.id, input.value]);
}

on("htmx:afterSwap", ({ detail }) => {
  const dialog = find("#dialog");
  if (detail.target.id === "dialog-body" && !dialog.open) {
    dialog.showModal();
    [...dialog.querySelectorAll("[aria-required], input.die")].find((input) => !input.value)?.focus();
  }
  if (detail.xhr?.status === 422) {
    const scope = dialog?.open ? dialog : document;
    scope.querySelector("[aria-invalid]")?.focus();
    scope.querySelector(".error")?.scrollIntoView({ block: "nearest" });
  }
});

// Typing a face asks for a new preview a moment later; it must not overtake a press of Confirm.
on("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  if (triggeringEvent?.type === "submit") elt.dataset.sent = "yes";
  if (triggeringEvent?.type === "input" && elt.dataset.sent) event.preventDefault();
});
on("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status >= 400) delete detail.elt.dataset.sent;
});

// Kept dice and files belong to one use of the dialog.
find("#dialog")?.addEventListener("close", ({ target }) => {
  document.body.append(find("#toast"));
  if (target.open) return;
  find("#dialog-body").replaceChildren();
  // A report's page was redrawn behind it, and the button that opened it has gone.
  if (document.activeElement === document.body) find("#main").focus({ preventScroll: true });
});

on("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 404 && detail.target.id === "live") return location.reload();
  // The page's own subject has just been undone.
  if (detail.xhr.status === 404 && detail.target.id === "page") return location.assign(document.body.dataset.home);
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  say(page.querySelector("#failure")?.textContent ?? "That did not work. Reload and try again.", { failure: true });
});
on("htmx:sendError", () => {
  find("#page")?.removeAttribute("aria-busy");
  say("Starpurser is not answering. Is it still running?", { failure: true });
});
on("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && find("#toast").className) say("");
});

document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(document.body, "wake"));

on("click", ({ target }) => {
  if (target.closest("[data-close]")) find("#dialog").close();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-add-row]")) addRow(target.closest("[data-rows]"));
  if (target.closest("[data-remove-row]")) {
    const row = target.closest("tr");
    if (row.parentNode.rows.length === 1) addRow(target.closest("[data-rows]"));
    row.remove();
  }
});

on("click", async ({ target }) => {
  const box = document.getElementById(target.closest("[data-copy]")?.dataset.copy);
  if (!box) return;
  box.select();
  // Browsers offer no clipboard to a page that is reached over plain HTTP on the local network.
  const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  say(copied ? "Copied" : "It is selected: copy it with Ctrl-C.");
});

let rowsAdded = 10000;
function addRow(table) {
  const body = table.querySelector("tbody");
  const row = body.lastElementChild.cloneNode(true);
  const prefix = `${table.dataset.rows}.`;
  const renumber = (name) => prefix + name.slice(prefix.length).replace(/^\d+/, rowsAdded);
  rowsAdded += 1;
  row.querySelectorAll(".error, datalist").forEach((extra) => extra.remove());
  row.querySelectorAll("[data-rows]").forEach((inner) => (inner.dataset.rows = renumber(inner.dataset.rows)));
  for (const input of row.querySelectorAll("[name]")) {
    input.name = renumber(input.name);
    if (input.type === "text") input.value = "";
  }
  body.append(row);
  row.querySelector("input:not([type=hidden]), select").focus();
}

// A box with `data-lookup` asks the server what to suggest.
async function suggest({ target }) {
  if (!target.dataset?.lookup) return;
  const typed = target.value;
  const address = new URL(target.dataset.lookup, location.href);
  address.searchParams.set("search", typed);
  const response = await fetch(address).catch(() => null);
  const options = response?.ok && !response.redirected ? await response.text() : "";
  if (target.value === typed && target.list) target.list.innerHTML = options;
}
on("input", suggest);
on("focusin", suggest);
