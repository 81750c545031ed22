// Importing: a paste, a chosen file or a dropped one is sent as it is.
"use strict";

const importer = byId("importer");

// A backup is told by its first bytes, since it has a route with a higher limit.
async function upload(content, name) {
  const start = typeof content === "string" ? "" : await content.slice(0, 6).text();
  const query = new URLSearchParams({ name, rules: importer.ruleset.value });
  const url = start === "SQLite" ? importer.dataset.restore : `${importer.action}?${query}`;
  byId("found").replaceChildren();
  await send(importer, url, content);
  byId("found").scrollIntoView({ block: "nearest" });
}

const take = ([file]) => file && upload(file, file.name);

importer.addEventListener("submit", (event) => {
  event.preventDefault();
  upload(importer.text.value, "Pasted text");
});
importer.querySelector("[type=file]").addEventListener("change", ({ target }) => {
  take(target.files);
  target.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files);
});
