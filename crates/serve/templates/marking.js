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

  const fields = () => [...document.querySelectorAll("textarea.saved, input.saved, #on-a-line [id][name]")];
  const values = () => new Map(fields().map((it) => [it.id, it.value]));

  /** Puts the box for a comment under the line that it names, and under that line's comments. */
  const moveBox = () => {
    let above = document.querySelector(`[data-file="${byId("file").value}"] [data-line="${CSS.escape(byId("line").value)}"]`);
    while (above?.nextElementSibling?.matches(".said")) above = above.nextElementSibling;
    above?.after(byId("on-a-line"));
  };

  /** `sent` is what the fields held when the request left. What was typed since then stays. */
  const show = (page, address, sent) => {
    const typed = [...values()].filter(([id, value]) => sent.get(id) !== value);
    const { selectionStart, selectionEnd } = document.activeElement;
    const isAtALine = byId("on-a-line")?.closest(".source");
    const place = isAtALine ? [...values()].filter(([id]) => id === "file" || id === "line") : [];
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
    for (const [id, value] of [...place, ...typed]) if (byId(id)) byId(id).value = value;
    if (isAtALine && byId("on-a-line")) moveBox();
    scrollTo(0, down);
    // A field that lost the focus would turn the rest of a sentence into commands.
    const own = [...fields(), ...document.querySelectorAll(".item")].find((it) => it.id === focus);
    if (own) own.focus({ preventScroll: true });
    if (own && selectionStart != null) own.setSelectionRange(selectionStart, selectionEnd);
  };

  const send = async (form, command) => {
    const [body, sent] = [new URLSearchParams(new FormData(form)), values()];
    if (command) body.set("do", command);
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (reply.ok && !studentOf(page)) {
      if (byId("text")) byId("text").value = "";
      return location.assign(reply.url);
    }
    // What was typed stays in its field, to be put right.
    if (!studentOf(page) || reply.status === 422) {
      return refuse((page.getElementById("errors") ?? page.querySelector("main")).firstElementChild.textContent);
    }
    if (!reply.ok) turn += 1;
    if (!reply.ok || command !== "fields") return show(page, reply.url, sent);
    // The marker has gone on to another field or button, which must stay as it is.
    byId("refused").replaceChildren();
    for (const part of page.querySelectorAll("[data-live]")) byId(part.id)?.replaceChildren(...part.childNodes);
  };

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.closest("main")) return;
    event.preventDefault();
    if (submitter?.dataset.question && !confirm(submitter.dataset.question)) return;
    if (form.id === "marks") pause = clearTimeout(pause);
    inTurn(() => (form.id === "marks" ? send(byId("marks"), submitter?.value ?? "save") : send(form)));
  });

  let pause;
  const saveFields = () => {
    clearTimeout(pause);
    pause = null;
    inTurn(() => send(byId("marks"), "fields"));
  };
  addEventListener("change", ({ target }) => target.matches(".saved") && saveFields());
  addEventListener("input", ({ target }) => {
    if (target.matches("textarea.saved")) {
      clearTimeout(pause);
      pause = setTimeout(saveFields, 1000);
    }
    if (target.id === "carries") delete target.dataset.own;
    if (target.id !== "text") return;
    // An earlier comment's item goes again once the words differ from it.
    const [earlier, carries] = [[...target.list.options].find((it) => it.value === target.value), byId("carries")];
    carries.dataset.own ??= carries.value;
    carries.value = earlier?.dataset.carries ?? carries.dataset.own;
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
    const move = () => {
      const { file } = line.parentElement.dataset;
      [byId("file").value, byId("line").value] = [file, line.dataset.line];
      moveBox();
      byId("text").focus();
    };
    if (!byId("text").value || !byId("line").value) return move();
    // What was typed for another line is saved there first.
    byId("text").focus();
    inTurn(() => send(byId("marks"), "save"));
    inTurn(move);
  });

  addEventListener("beforeunload", (event) => (pause || byId("text")?.value) && event.preventDefault());

  addEventListener("popstate", () => location.reload());
}

// The front page's list has names too.
document.querySelector("[type=checkbox][name=blind]")?.addEventListener("change", ({ target }) => {
  const choices = new URLSearchParams(new FormData(target.form));
  choices.delete("key");
  location.search = choices;
});
