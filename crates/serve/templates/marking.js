// The marking page works without this too. It adds the keys, and saves with no reload.
if (document.getElementById("marks")) {
  const byId = (id) => document.getElementById(id);
  const studentOf = (page) => page.getElementById("marks")?.dataset.student;
  let last = Promise.resolve();
  // It rises with each new student or refusal, so that no key that was meant for before lands after.
  let turn = 0;

  /** Each waits for the one before, whose reply has what its form must carry. */
  const inTurn = (act) => {
    const own = turn;
    document.body.dataset.busy = Number(document.body.dataset.busy ?? 0) + 1;
    last = last
      .then(() => own === turn && act())
      .catch(() => refuse(byId("refused").dataset.unsent))
      .then(() => --document.body.dataset.busy || delete document.body.dataset.busy);
  };

  const refuse = (text) => {
    turn += 1;
    const note = Object.assign(document.createElement("p"), { className: "note cause", role: "alert", textContent: text });
    byId("refused").replaceChildren(note);
  };

  const show = (page, address) => {
    const isSame = studentOf(page) === studentOf(document);
    const [focus, down, side, isOpen] = [document.activeElement.id, scrollY, byId("side").scrollTop, byId("editor").open];
    document.querySelector("main").replaceWith(page.querySelector("main"));
    document.title = page.title;
    if (!isSame) {
      turn += 1;
      history.pushState(null, "", address);
      return scrollTo(0, 0);
    }
    byId("editor").open = isOpen;
    byId("side").scrollTop = side;
    scrollTo(0, down);
    if (focus.startsWith("item")) byId(focus)?.focus({ preventScroll: true });
  };

  const send = async (form, command) => {
    const body = new URLSearchParams(new FormData(form));
    if (command) body.set("do", command);
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (reply.ok && !studentOf(page)) return location.assign(reply.url);
    // What was typed stays in its field, to be put right.
    if (!studentOf(page) || reply.status === 422) {
      return refuse((page.getElementById("errors") ?? page.querySelector("main")).firstElementChild.textContent);
    }
    if (!reply.ok) turn += 1;
    if (!reply.ok || command !== "fields") return show(page, reply.url);
    // The marker has gone on to another field or button, which must stay as it is.
    byId("refused").replaceChildren();
    for (const part of page.querySelectorAll("[data-live]")) byId(part.id)?.replaceChildren(...part.childNodes);
  };

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.closest("main")) return;
    event.preventDefault();
    inTurn(() => (form.id === "marks" ? send(byId("marks"), submitter?.value ?? "save") : send(form)));
  });

  let pause;
  const saveFields = () => {
    clearTimeout(pause);
    inTurn(() => send(byId("marks"), "fields"));
  };
  addEventListener("change", ({ target }) => target.matches(".saved") && saveFields());
  addEventListener("input", ({ target }) => {
    if (target.matches("textarea.saved")) {
      clearTimeout(pause);
      pause = setTimeout(saveFields, 1000);
    }
    const earlier = target.id === "text" && [...target.list.options].find((it) => it.value === target.value);
    if (earlier) byId("carries").value = earlier.dataset.carries;
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") return event.target.blur();
    if (event.target.matches("input, textarea, select") || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = [...document.querySelectorAll("[data-key]:not(:disabled)")].find((it) => it.dataset.key === event.key);
    if (!control) return;
    event.preventDefault();
    if (control.matches("button")) return control.click();
    inTurn(() => (control.href ? location.assign(control.href) : byId(control.id).focus()));
  });

  addEventListener("click", ({ target }) => {
    const [line, box] = [target.closest("[data-line]"), byId("on-a-line")];
    if (!line || !box || !getSelection().isCollapsed) return;
    byId("file").value = line.parentElement.dataset.file;
    byId("line").value = line.dataset.line;
    line.after(box);
    byId("text").focus();
  });

  addEventListener("popstate", () => location.reload());
}
