// A table of students that sorts, is searched, is walked by the arrow keys, and is as it was left
// on the way back. A page calls `startGrid` with what it adds to that.

const byId = (id) => document.getElementById(id);
const grid = byId("grid");
const box = grid.parentElement;
const body = grid.tBodies[0];
const headings = [...grid.tHead.rows[0].cells];
const rows = [...body.rows];
const names = new Map(rows.map((row) => [row, [...row.cells[0].children].map((it) => folded(it.textContent))]));
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
const press = (button, is) => button.setAttribute("aria-pressed", is);
const release = (parent) => parent.querySelectorAll("[aria-pressed]").forEach((it) => press(it, false));

const page = {
  firstSort: "0 ascending",
  // Which rows its own filters keep, and those filters in words.
  sieve: () => ({ keeps: () => true, labels: [] }),
  // Takes the rows that are sought: those named in full, or else all that are shown.
  found() {},
  // Its part of the address, and the way back from that: before the rows are filtered, and after.
  view: () => ({}),
  recall() {},
  reopen() {},
};

function onButton(parent, act) {
  parent.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) act(button);
  });
}

let sorted = rows;

function sortBy(heading, descending) {
  const column = heading.cellIndex;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const keyed = rows.map((row, place) => {
    const key = column === 0 ? place : parseFloat(row.cells[column].dataset.score);
    // What has no score comes last either way.
    return { row, key: Number.isNaN(key) ? Number.MAX_VALUE : descending ? -key : key };
  });
  sorted = keyed.sort((a, b) => a.key - b.key).map(({ row }) => row);
}

// Laying out thousands of rows takes seconds, so the far ones wait until they are scrolled to.
const STEP = Number(grid.dataset.rows);
let laidOut;

function layOut(count, wanted) {
  const shown = [...body.rows].filter((row) => !row.hidden);
  laidOut = Math.max(count, shown.indexOf(wanted) + 1);
  shown.forEach((row, at) => row.classList.toggle("far", at >= laidOut));
}

function filter() {
  const query = byId("search").value.trim();
  const { keeps, labels } = page.sieve();
  const fit = fitOf(query);
  const fits = new Map(rows.map((row) => [row, fit(names.get(row))]));
  rows.forEach((row) => (row.hidden = !keeps(row) || fits.get(row) === FIT.none));
  const order = [...sorted].sort((a, b) => fits.get(b) - fits.get(a));
  if ([...body.rows].some((row, at) => row !== order[at])) body.replaceChildren(...order);
  layOut(STEP);
  box.scrollTop = 0;

  const shown = order.filter((row) => !row.hidden);
  const filters = [query && `“${query}”`, ...labels].filter(Boolean);
  byId("shown").value = `${shown.length} of ${rows.length}`;
  byId("nobody").hidden = shown.length > 0;
  byId("clear").hidden = byId("filters").hidden = !filters.length;
  byId("filters").textContent = `Showing ${shown.length} of ${rows.length}: ${filters.join(" · ")}`;
  enterAt(body.querySelector("tr:not([hidden]) [tabindex]"));
  const named = shown.filter((row) => fits.get(row) === FIT.whole);
  page.found(named.length ? named : shown, filters.length > 0);
  remember();
}

// The view is kept in the address, and how far it is scrolled in the history.
function remember() {
  const heading = grid.tHead.querySelector("[aria-sort]");
  const sort = `${heading.cellIndex} ${heading.getAttribute("aria-sort")}`;
  const view = new URLSearchParams({ find: byId("search").value, ...page.view(), sort });
  history.replaceState({ laidOut, box: [box.scrollLeft, box.scrollTop], window: [scrollX, scrollY] }, "", `#${view}`);
}

// The grid is one stop for the Tab key, and the arrow keys move inside it.
let entrance;

function enterAt(control) {
  entrance?.setAttribute("tabindex", -1);
  entrance = control;
  entrance?.setAttribute("tabindex", 0);
}

function step(cell, key) {
  if (key === "ArrowLeft") return cell.previousElementSibling;
  if (key === "ArrowRight") return cell.nextElementSibling;
  const direction = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[key];
  let row = direction && cell.parentElement[direction];
  while (row?.hidden) row = row[direction];
  return row?.cells[cell.cellIndex];
}

// The headings, the names and the totals lie over the other cells, so scrolling must allow for them.
function focusOn(control) {
  layOut(laidOut, control.closest("tr"));
  const [first, last] = [headings[0], headings.at(-1)];
  box.style.scrollPadding = `${first.offsetHeight + 4}px ${last.offsetWidth}px 4px ${first.offsetWidth}px`;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function startGrid(own) {
  Object.assign(page, own);
  const [view, left] = [new URLSearchParams(location.hash.slice(1)), history.state];
  const [column, direction] = (view.get("sort") ?? page.firstSort).split(" ");
  byId("search").value = view.get("find") ?? "";
  sortBy(headings[parseInt(column)] ?? headings[0], direction === "descending");
  page.recall(view);
  filter();
  page.reopen(view);
  if (!left) return;
  layOut(left.laidOut);
  box.scrollTo(...left.box);
  scrollTo(...left.window);
  remember();
}

onButton(grid.tHead, ({ parentElement: heading }) => {
  const was = heading.getAttribute("aria-sort");
  sortBy(heading, was ? was === "ascending" : heading.cellIndex > 0);
  filter();
});
onButton(byId("clear"), () => {
  document.querySelectorAll(".tools :is(input, select)").forEach((it) => (it.value = ""));
  release(document);
  filter();
});
byId("search").addEventListener("input", filter);
box.addEventListener("scroll", () => {
  if (box.scrollTop + 2 * box.clientHeight > box.scrollHeight) layOut(laidOut + STEP);
});
// A browser takes only so many changes to its history in a second.
let resting;
addEventListener("scroll", () => (clearTimeout(resting), (resting = setTimeout(remember, 400))), true);
addEventListener("click", ({ target }) => target.closest("a") && (clearTimeout(resting), remember()));
body.addEventListener("focusin", ({ target }) => target.hasAttribute("tabindex") && enterAt(target));
body.addEventListener("keydown", (event) => {
  let cell = event.target.closest("th, td");
  do cell = step(cell, event.key);
  while (cell && !cell.querySelector("[tabindex]"));
  if (!cell || event.altKey) return;
  event.preventDefault();
  focusOn(cell.querySelector("[tabindex]"));
});
