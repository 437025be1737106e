// Every page works without this. It keeps the live parts fresh, and lets files be dropped.
"use strict";

const SLOWEST = 5000;

/** Fetches this page again, and replaces those of its live parts that have changed. */
async function refresh(known, wait) {
  await new Promise((resolve) => setTimeout(resolve, wait));
  let next = Math.min(wait * 1.3, SLOWEST);
  try {
    const reply = document.hidden ? null : await fetch(location.href);
    if (reply?.redirected) return location.reload();
    if (reply?.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      const usual = Number(page.body.dataset.refresh);
      for (const part of page.querySelectorAll("[data-live]")) {
        const own = document.getElementById(part.id);
        if (!own || known.get(part.id) === part.innerHTML) continue;
        known.set(part.id, part.innerHTML);
        const focused = own.contains(document.activeElement) && document.activeElement.href;
        own.replaceChildren(...part.childNodes);
        [...own.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
        next = usual;
      }
      if (!usual) return delete document.body.dataset.refresh;
    }
  } catch {
    // The server may be starting again.
  }
  refresh(known, next);
}

if (document.body.dataset.refresh) {
  const parts = [...document.querySelectorAll("[data-live]")];
  refresh(new Map(parts.map((part) => [part.id, part.innerHTML])), Number(document.body.dataset.refresh));
}

const answer = document.getElementById("answer");
if (answer) {
  const { file, language } = answer.elements;
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    answer.classList.add("dropping");
  });
  addEventListener("dragleave", () => answer.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    answer.classList.remove("dropping");
    file.files = event.dataTransfer.files;
    file.focus();
  });
  const last = [...(language?.options ?? [])].find((it) => it.value === localStorage.getItem("language"));
  if (last && !language.value) last.selected = true;
  answer.addEventListener("submit", (event) => {
    // A second click would cost a second attempt.
    if (answer.dataset.sent) return event.preventDefault();
    answer.dataset.sent = "yes";
    setTimeout(() => delete answer.dataset.sent, SLOWEST);
    if (language?.value) localStorage.setItem("language", language.value);
  });
  addEventListener("pageshow", () => delete answer.dataset.sent);
}
