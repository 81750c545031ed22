// What the GM's pages add: menus, printing, copying, progress, and watching the seats fill.
"use strict";

const textAt = (url) => fetch(url).then((it) => (it.ok ? it.text() : ""), () => "");

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button")?.dataset ?? {};
  if ("print" in button) print();
  if (button.copy) {
    // The clipboard API is missing over plain http on a local network.
    byId(button.copy).select();
    if (document.execCommand("copy")) byId("copied").textContent = "Copied.";
  }
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

setInterval(async () => {
  for (const form of document.querySelectorAll("[data-progress]")) {
    const words = form.ariaBusy && (await textAt(form.dataset.progress));
    if (!form.ariaBusy) delete form.dataset.done;
    else if (words) form.dataset.done = words;
  }
}, 250);

if (byId("seated")) {
  setInterval(async () => {
    const page = new DOMParser().parseFromString(await textAt(location.href), "text/html");
    const fresh = page.getElementById("seated");
    if (fresh) patch(byId("seated"), fresh);
  }, 2000);
}

// Forms that send themselves take turns, and give way to whatever the GM is waiting for.
const unasked = [...document.querySelectorAll("form[data-auto]")];
function askNext() {
  if (!document.querySelector("form[aria-busy=true]")) unasked.shift()?.requestSubmit();
  if (unasked.length) setTimeout(askNext, 500);
}
askNext();
