// The page of similar work: a search narrows the pairs too, and one pair is open at a time.

const flagged = byId("flagged");
const places = new Map(rows.map((row, place) => [row, String(place)]));
const openPair = () => document.querySelector(".pair[open]");

function narrow(found, isFiltered) {
  const sought = new Set(found.map((row) => places.get(row)));
  for (const it of document.querySelectorAll("[data-students]")) {
    it.hidden = isFiltered && !it.dataset.students.split(" ").some((place) => sought.has(place));
    if (it.hidden && it.open) it.open = false;
  }
}

function goTo(part) {
  if (part?.matches("details")) {
    part.open = true;
    part.hidden = false;
    markDifferences(part);
  }
  part?.scrollIntoView();
}

for (const pair of document.querySelectorAll("details.pair")) {
  pair.addEventListener("toggle", () => {
    if (pair.open) {
      // Older browsers do not close the others of its name.
      document.querySelectorAll(".pair[open]").forEach((it) => (it.open = it === pair));
      markDifferences(pair);
      if (pair.getBoundingClientRect().top < 0) pair.scrollIntoView();
    }
    remember();
  });
  onButton(pair, () => print());
}
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.lines) bringLevel(link);
  else goTo(byId(link.hash.slice(1)));
});
onButton(flagged, () => {
  press(flagged, !isPressed(flagged));
  filter();
});
startGrid({
  firstSort: `${headings.length - 1} descending`,
  sieve: () => ({
    keeps: (row) => !isPressed(flagged) || row.lastElementChild.dataset.score > 0,
    labels: [isPressed(flagged) && "flagged"],
  }),
  found: narrow,
  view: () => ({ flagged: isPressed(flagged) ? "only" : "", pair: openPair()?.id ?? "" }),
  recall: (view) => press(flagged, view.get("flagged") === "only"),
  reopen: (view) => goTo(byId(view.get("pair"))),
});
