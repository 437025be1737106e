// The class page: filters by problem and verdict, and the panel that shows one submission.
// Students wrote much of the text on this page, so nothing here turns a string into markup,
// but for the packed blocks, which the grader escaped like the rest of the page.

const drawer = byId("drawer");
const marksOf = (row) => [...row.cells].filter((cell) => cell.dataset.verdict);
const pressed = (id) => [...byId(id).querySelectorAll("[aria-pressed=true]")].map((it) => it.value);
const ownersOf = (row) => row.cells[0].textContent;
const idOf = (row) => row.cells[0].firstElementChild.textContent;
const FAILED = ["PE", "WA", "TLE", "MLE", "OLE", "RE", "CE"];

function sieve() {
  const problem = byId("problem").value;
  const chosen = pressed("verdicts");
  const verdicts = chosen.flatMap((it) => (it === "failed" ? FAILED : it));
  const set = byId("sets").querySelector("[aria-pressed=true]");
  const matches = (cell, at) =>
    (!problem || at === Number(problem)) &&
    (!verdicts.length || verdicts.includes(cell.dataset.verdict)) &&
    (!set || cell.dataset.fails.split(" ").includes(set.value));
  const keeps = (row) => {
    const hits = marksOf(row).map((cell, at) => !cell.classList.toggle("aside", !matches(cell, at)));
    // A homework that is all marked by hand has no cell that these filters could match.
    return hits.includes(true) || !hits.length;
  };
  return { keeps, labels: [problem && byId("problem").selectedOptions[0].text, chosen.join(" or "), set?.firstChild.textContent] };
}

function view() {
  return {
    problem: byId("problem").value,
    verdicts: pressed("verdicts").join(" "),
    set: pressed("sets").join(" "),
    ...(drawer.open && { open: idOf(current.parentElement), column: current.cellIndex }),
  };
}

function recall(view) {
  byId("problem").value = view.get("problem") ?? "";
  for (const [id, key] of [["verdicts", "verdicts"], ["sets", "set"]]) {
    const values = (view.get(key) ?? "").split(" ");
    byId(id).querySelectorAll("button").forEach((it) => press(it, values.includes(it.value)));
  }
}

function reopen(view) {
  const row = rows.find((it) => idOf(it) === view.get("open"));
  show(row && marksOf(row).find((cell) => cell.cellIndex === Number(view.get("column"))));
}

const KEYWORDS =
  "and as begin break case class const continue def do elif else end enum fn for from func " +
  "function if impl import in let loop match mut namespace new not or private procedure public " +
  "return static struct switch then typedef use using var while";

function highlight(source) {
  const code = source.querySelector("code");
  const text = code.textContent;
  if (text.length > 100000) return;
  const python = source.dataset.language.startsWith("py");
  const kinds = {
    comment: python ? /#.*/ : /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    // A lone quote in Rust starts a lifetime, so only Python has long strings in single quotes.
    string: python ? /"""[^]*?"""|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/ : /"(?:\\.|[^"\\\n])*"?|'\\?.'/,
    keyword: new RegExp(`\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b`),
    number: /\b\d\w*/,
  };
  const pattern = Object.entries(kinds).map(([kind, { source }]) => `(?<${kind}>${source})`);
  const lines = [...code.children];
  let [done, at] = [0, 0];
  lines.forEach((line) => line.replaceChildren());
  const put = (piece, kind) => {
    for (const part of piece.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const token = kind ? Object.assign(document.createElement("span"), { className: kind, textContent: part }) : part;
      lines[at].append(token);
      at += part.endsWith("\n");
    }
  };
  for (const match of text.matchAll(new RegExp(pattern.join("|"), "g"))) {
    put(text.slice(done, match.index));
    put(match[0], Object.keys(kinds).find((kind) => match.groups[kind]));
    done = match.index + match[0].length;
  }
  put(text.slice(done));
}

let current;

// The nearest cell above or below that the filters leave.
function neighbour(direction) {
  for (let row = current.parentElement[direction]; row; row = row[direction]) {
    const cell = row.cells[current.cellIndex];
    if (!row.hidden && !cell.classList.contains("aside")) return cell;
  }
}

async function unpack([block, place]) {
  const text = document.querySelectorAll("script[type]")[block].text;
  const bytes = new Response(Uint8Array.from(atob(text), (it) => it.charCodeAt(0))).body;
  const all = document.createElement("template");
  all.innerHTML = await new Response(bytes.pipeThrough(new DecompressionStream("deflate"))).text();
  return all.content.children[place];
}

async function show(cell) {
  if (!cell) return;
  current?.classList.remove("current");
  current = cell;
  cell.classList.add("current");
  const sheet = cell.querySelector("template") ?? (await unpack(cell.dataset.at.split(" ")).catch(() => null));
  if (cell !== current) return;
  layOut(laidOut, cell.parentElement);
  byId("who").textContent = ownersOf(cell.parentElement);
  byId("feedback").href = cell.parentElement.querySelector("a").getAttribute("href");
  byId("opened").replaceChildren(sheet?.content.cloneNode(true) ?? "This browser cannot unpack it; open the feedback page.");
  drawer.querySelectorAll(".source").forEach(highlight);
  byId("previous").disabled = !neighbour("previousElementSibling");
  byId("next").disabled = !neighbour("nextElementSibling");
  if (!drawer.open) drawer.showModal();
  // Space must scroll, and not press a button, unless the keyboard has gone to that button.
  if (!drawer.querySelector("button:focus-visible:enabled")) byId("opened").focus({ preventScroll: true });
  drawer.scrollTop = 0;
  showChosenTest();
  remember();
}

// The first failure's evidence is at the top already.
function showChosenTest() {
  const test = byId("sets").querySelector("[aria-pressed=true]")?.dataset.test;
  const row = [...drawer.querySelectorAll(".runs > tbody > tr")].find((it) => it.cells[0].textContent === test);
  const details = row?.querySelector("details");
  row?.classList.add("chosen");
  if (!details) return;
  details.open = true;
  row.scrollIntoView();
}

onButton(body, (button) => show(button.parentElement));
onButton(byId("verdicts"), (button) => {
  press(button, !isPressed(button));
  filter();
});
onButton(byId("sets"), (button) => {
  const was = isPressed(button);
  release(byId("sets"));
  press(button, !was);
  filter();
  byId("class").scrollIntoView({ block: "nearest" });
});
onButton(byId("previous"), () => show(neighbour("previousElementSibling")));
onButton(byId("next"), () => show(neighbour("nextElementSibling")));
onButton(byId("close"), () => drawer.close());
byId("problem").addEventListener("change", filter);
drawer.addEventListener("close", () => {
  focusOn(current.querySelector("button"));
  remember();
});
drawer.addEventListener("click", (event) => {
  if (event.target === drawer && event.clientX < drawer.getBoundingClientRect().left) drawer.close();
});
drawer.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (id && !event.altKey && !event.shiftKey && !event.metaKey) byId(id).click();
});
document.querySelector("[href='#hard']")?.addEventListener("click", (event) => {
  event.preventDefault();
  (byId("hard").querySelector("button") ?? byId("hard")).focus();
});
startGrid({ sieve, view, recall, reopen });
