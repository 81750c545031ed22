// Pages come from the server. This sends forms, follows a game's stream, and patches the page.
"use strict";

const byId = (id) => document.getElementById(id);
const notice = byId("notice");
const dialog = document.querySelector("dialog");
const editor = document.querySelector("[data-editor]");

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
  if (have.matches(":is(input, select, textarea)[data-where]") && !unsent.has(have)) {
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
  if (regions.keypad && !dialog.open) dialog.showModal();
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

async function send(form, url, body) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  say("");
  const watching = form.dataset.progress && setInterval(showProgress, 250, form);
  try {
    await flush();
    const answer = await post(url, body);
    if (answer.go) return location.assign(answer.go);
    if ("reload" in form.dataset) return location.reload();
    if (!answer.regions.keypad) {
      dialog?.close();
      if ("clear" in form.dataset) form.reset();
    }
    draw(answer.regions);
  } catch (error) {
    say(error.message);
  } finally {
    clearInterval(watching);
    delete form.dataset.done;
    form.ariaBusy = null;
  }
}

async function showProgress(form) {
  const words = await fetch(form.dataset.progress).then((it) => (it.ok ? it.text() : ""), () => "");
  if (form.ariaBusy) form.dataset.done = words;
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
  event.preventDefault();
  const { target: form, submitter } = event;
  if ("upload" in form.dataset) return upload(form, form.text.value, "Pasted text");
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
  const button = target.closest("button")?.dataset ?? {};
  if (target === notice) say("");
  if ("close" in button) dialog.close();
  if ("print" in button) print();
  if (button.copy) {
    // The clipboard API is missing over plain http on a local network.
    byId(button.copy).select();
    document.execCommand("copy");
  }
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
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

// The GM watches the seats fill.
if (byId("seated")) {
  setInterval(async () => {
    const html = await fetch(location.href).then((page) => page.text(), () => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("seated");
    if (fresh) patch(byId("seated"), fresh);
  }, 2000);
}

// The editor. Changes go one at a time, each made against the version that the last one left.
const unsent = new Map();
let queue = Promise.resolve();
let lastField, typing, looks = 0;

function edit(fields, control) {
  queue = queue.then(async () => {
    const amend = fields.action === "set" && fields.where === lastField ? "yes" : "";
    const stamp = byId("stamp").textContent;
    try {
      const answer = await post(editor.dataset.editor, new URLSearchParams({ ...fields, stamp, amend }));
      const changed = answer.regions.stamp !== stamp;
      if (changed) lastField = fields.action === "set" ? fields.where : null;
      if (control && unsent.get(control) === fields) unsent.delete(control);
      const before = new Set(editor.querySelectorAll(".item, .keyed"));
      draw(answer.regions);
      say("");
      const added = [...editor.querySelectorAll(".item, .keyed")].find((each) => !before.has(each));
      if (added && ["add", "copy"].includes(fields.action)) {
        added.open = true;
        added.querySelector("input")?.focus();
      }
      glance();
    } catch (error) {
      say(error.message);
    }
  });
}

function flush() {
  clearTimeout(typing);
  for (const [control, fields] of unsent) {
    if (!fields.queued) edit(Object.assign(fields, { queued: "yes" }), control);
  }
  return queue;
}

async function glance() {
  const url = editor.dataset.glance;
  const look = ++looks;
  if (!url || editor.querySelector("[data-unsound]")) return;
  try {
    const first = await post(url, "");
    if (look === looks) draw(first.regions);
    if (first.rough) await new Promise((done) => setTimeout(done, 600));
    if (!first.rough || look !== looks) return;
    const finer = await post(url, new URLSearchParams({ fine: "yes" }));
    if (look === looks) draw(finer.regions);
  } catch (error) {
    if (look === looks) byId("glance").textContent = error.message;
  }
}

if (editor) {
  editor.addEventListener("input", ({ target }) => {
    const { where, toggle, do: action } = target.dataset;
    const value = toggle ?? (target.type === "checkbox" ? target.checked : target.value);
    if (action) return flush(), edit({ action, value });
    if (!where) return;
    unsent.set(target, { action: toggle ? "toggle" : "set", where, value });
    clearTimeout(typing);
    typing = setTimeout(flush, target.matches("select, [type=checkbox]") ? 0 : 90);
  });
  editor.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-do]");
    if (!button) return;
    const named = button.closest(".adding")?.querySelector("input, select");
    flush();
    edit({ action: button.dataset.do, where: button.dataset.where ?? "", value: named?.value ?? "" });
    if (named?.matches("input")) named.value = "";
  });
  // Whatever was typed before this script arrived.
  for (const field of editor.querySelectorAll(":is(input:not([type]), textarea)[data-where]")) {
    if (field.value !== field.defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());
  glance();
}

// Importing. A backup is told by its first bytes, since it has a route with a higher limit.
async function upload(form, content, name) {
  const start = typeof content === "string" ? "" : await content.slice(0, 6).text();
  const query = new URLSearchParams({ name, rules: form.rules.value });
  byId("found").replaceChildren();
  send(form, start === "SQLite" ? form.dataset.restore : `${form.action}?${query}`, content);
}

for (const form of document.querySelectorAll("[data-upload]")) {
  const take = ([file]) => file && upload(form, file, file.name);
  form.querySelector("[type=file]").addEventListener("change", ({ target }) => {
    take(target.files);
    target.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files);
  });
}

for (const form of document.querySelectorAll("form[data-auto]")) form.requestSubmit();
