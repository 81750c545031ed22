// Pages come from the server. This sends forms, follows a game's stream, and patches the page.
// It is all that a phone loads. The GM's scripts build on it.
"use strict";

const byId = (id) => document.getElementById(id);
const notice = byId("notice");
const dialog = document.querySelector("dialog");

function say(text) {
  (dialog?.open ? dialog : document.body).append(notice);
  notice.textContent = text;
}

// Patching in place keeps the focus, what is open, and whatever is being typed.
const keyOf = (node) => node.dataset?.key;

function patch(old, fresh) {
  let at = old.firstChild;
  const dropNext = () => {
    const gone = at;
    at = at.nextSibling;
    gone.remove();
  };
  for (const want of [...fresh.childNodes]) {
    let have = at;
    while (keyOf(want) && have && keyOf(have) !== keyOf(want)) have = have.nextSibling;
    if (!have || have.nodeName !== want.nodeName || keyOf(have) !== keyOf(want)) {
      old.insertBefore(want, at);
      continue;
    }
    while (at !== have) dropNext();
    at = have.nextSibling;
    if (have.nodeType === Node.ELEMENT_NODE) patchElement(have, want);
    else if (have.data !== want.data) have.data = want.data;
  }
  while (at) dropNext();
}

function patchElement(have, want) {
  const { value, checked } = want;
  for (const name of new Set([...have.getAttributeNames(), ...want.getAttributeNames()])) {
    const wanted = want.getAttribute(name);
    if (name === "open" && !want.hasAttribute("data-insist")) continue;
    if (wanted === null) have.removeAttribute(name);
    else if (have.getAttribute(name) !== wanted) have.setAttribute(name, wanted);
  }
  patch(have, want);
  if (have.matches(":is(input, select, textarea)[data-where]") && !have.unsent) {
    if (have !== document.activeElement) have.value = value;
    have.checked = checked;
  }
}

function draw(regions) {
  const within = document.activeElement?.closest("form");
  for (const [id, html] of Object.entries(regions)) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    if (id === "keypad") byId(id).replaceChildren(fresh.content);
    else if (byId(id)) patch(byId(id), fresh.content);
  }
  if (regions.keypad) {
    if (!dialog.open) dialog.showModal();
    // A field with the focus would raise a phone's keyboard over the keys.
    if (dialog.querySelector(".keys")) dialog.querySelector("h2").focus();
  }
  if (regions.prompt?.includes("<button")) {
    byId("prompt").scrollIntoView({ block: "nearest" });
    // The question itself takes the focus, so that a key still held down answers nothing.
    if (!document.activeElement.matches("input, select")) byId("prompt").firstElementChild.focus();
  } else if (within && document.activeElement === document.body) {
    const next = byId("actions") ?? within;
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }
}

async function post(url, body) {
  let response;
  try {
    response = await fetch(url, { method: "POST", body });
  } catch {
    throw new Error("The table cannot be reached. Check that hotsim is running, and try again.");
  }
  const answer = response.headers.get("content-type")?.includes("json")
    ? await response.json()
    : { error: await response.text() };
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// What must be saved before a form is sent, and whether this screen waits for a result of its own.
let saved = async () => {};
let acted = false;

async function send(form, url, body) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  say("");
  acted = true;
  try {
    await saved();
    const answer = await post(url, body);
    if (answer.go) return location.assign(answer.go);
    if ("reload" in form.dataset) return location.reload();
    if (!answer.regions.keypad) {
      dialog?.close();
      if ("clear" in form.dataset) form.reset();
    }
    if (Object.keys(answer.regions).length) acted = false;
    draw(answer.regions);
  } catch (error) {
    acted = false;
    say(error.message);
  } finally {
    form.ariaBusy = null;
  }
}

// A second tap this soon after the first is a slip, even if the screen has been redrawn.
const DOUBLE_TAP = 350;
let lastTap = { time: -DOUBLE_TAP };
document.addEventListener("click", (event) => {
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  if (!document.body.dataset.stream || !event.detail || !event.target.closest("button")) return;
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 12;
  if (near && tap.time - lastTap.time < DOUBLE_TAP) event.preventDefault();
  else lastTap = tap;
});

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const { target: form, submitter } = event;
  const fields = new URLSearchParams(new FormData(form, submitter));
  if (!fields.has("revision") && byId("revision")) fields.set("revision", byId("revision").textContent);
  if (byId("real")?.checked && form.id !== "keypad") fields.set("real", "yes");
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  send(form, url ?? form.closest("[data-action]")?.dataset.action ?? location.href, fields);
});

// Enter in a field means the button beside it, not the form's first.
document.addEventListener("keydown", (event) => {
  const beside = event.target.closest?.(".row")?.querySelector("[data-default], [data-do=add]");
  if (event.key === "Enter" && beside && event.target.matches("input")) {
    event.preventDefault();
    beside.click();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target === notice) say("");
  if (target.closest("[data-close]")) dialog.close();
  const verb = target.closest("summary")?.closest(".verb");
  if (verb && !verb.open) requestAnimationFrame(() => verb.scrollIntoView({ block: "nearest" }));
});
dialog?.addEventListener("close", () => document.body.append(notice));

if (byId("real")) {
  byId("real").checked ||= localStorage.real === "true";
  byId("real").addEventListener("change", ({ target }) => {
    localStorage.real = target.checked;
    follow();
  });
}

// The stream. A hidden page lets go of it, and the first message after waking has everything.
let stream;
function follow() {
  stream?.close();
  if (document.hidden) return;
  const real = Boolean(byId("real")?.checked);
  const source = (stream = new EventSource(`${document.body.dataset.stream}?real=${real}`));
  source.onmessage = ({ data }) => {
    const regions = JSON.parse(data);
    byId("link").textContent = "";
    if ("revision" in regions) byId("advice")?.replaceChildren();
    draw(regions);
    if (acted && regions.log && !byId("prompt").querySelector("button")) {
      // On a small screen the result of a tap would land below a long list of actions.
      byId("log").firstElementChild.scrollIntoView({ block: "nearest" });
      acted = false;
    }
  };
  source.addEventListener("gone", () => location.reload());
  source.onerror = async () => {
    byId("link").textContent = "Reconnecting to the table…";
    if (source.readyState !== EventSource.CLOSED) return;
    const page = await fetch(location.href).catch(() => null);
    if (page?.status === 403) location.reload();
    else setTimeout(() => source === stream && follow(), 2000);
  };
}
if (document.body.dataset.stream) {
  follow();
  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
}
