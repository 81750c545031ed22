// The editor. Changes go one at a time, each made against the version that the last one left.
"use strict";

const editor = document.querySelector("[data-editor]");
// Controls whose `unsent` has an edit that the table has yet to save.
const edited = () => [...editor.querySelectorAll("[data-where]")].filter((each) => each.unsent);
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
      if (control?.unsent === fields) delete control.unsent;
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
  for (const control of edited()) {
    if (!control.unsent.queued) edit(Object.assign(control.unsent, { queued: "yes" }), control);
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

saved = flush;
editor.addEventListener("input", ({ target }) => {
  const { where, toggle, do: action } = target.dataset;
  const value = toggle ?? (target.type === "checkbox" ? target.checked : target.value);
  if (action) return flush(), edit({ action, value });
  if (!where) return;
  target.unsent = { action: toggle ? "toggle" : "set", where, value };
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
addEventListener("beforeunload", (event) => edited().length && event.preventDefault());
glance();
