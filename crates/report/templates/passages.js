// The matching passages of two programs side by side: what differs in them, and bringing them level.
// A passage begins at a link to its match, which says how many lines it has.

const matchOf = (link) => document.getElementById(link.hash.slice(1));

function linesOf(link) {
  const lines = [link.parentElement];
  while (lines.length < link.dataset.lines && lines.at(-1).nextElementSibling) lines.push(lines.at(-1).nextElementSibling);
  return lines;
}

// How many pairs of tokens are compared for two programs, which takes some 50 ms.
const MOST_STEPS = 1e7;

// Sets `isShared` on a longest sequence of tokens that both have.
function align(one, other) {
  const width = other.length + 1;
  const longest = new Uint16Array((one.length + 1) * width);
  const from = (i, j) => longest[i * width + j];
  for (let i = one.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      longest[i * width + j] = one[i].text === other[j].text ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  for (let [i, j] = [0, 0]; i < one.length && j < other.length; ) {
    if (one[i].text === other[j].text) one[i++].isShared = other[j++].isShared = true;
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
}

// For passages too long for that: a token is shared if the other has it anywhere.
function alignRoughly(one, other) {
  for (const [own, theirs] of [[one, other], [other, one]]) {
    const texts = new Set(theirs.map((it) => it.text));
    own.forEach((it) => (it.isShared ||= texts.has(it.text)));
  }
}

function markDifferences(pair) {
  if (pair.dataset.marked) return;
  pair.dataset.marked = "yes";
  // Two passages can meet on one line, so each line is cut into tokens once.
  const tokens = new Map();
  const tokensOf = (line) => {
    const text = line.lastChild instanceof Text ? line.lastChild.data : "";
    if (!tokens.has(line)) tokens.set(line, [...text.matchAll(/[\p{L}\p{N}_]+|\S/gu)].map((it) => ({ text: it[0], at: it.index })));
    return tokens.get(line);
  };
  let steps = 0;
  for (const link of pair.querySelector(".side").querySelectorAll("a")) {
    if (!matchOf(link)) continue;
    const [one, other] = [link, matchOf(link)].map((it) => linesOf(it).flatMap(tokensOf));
    steps += one.length * other.length;
    (steps > MOST_STEPS ? alignRoughly : align)(one, other);
  }
  for (const [line, own] of tokens) {
    const node = line.lastChild;
    for (const { text, at } of own.filter((it) => !it.isShared).reverse()) {
      const token = node.splitText(at);
      token.splitText(text.length);
      const mark = document.createElement("mark");
      token.replaceWith(mark);
      mark.append(token);
    }
  }
}

// Only the two sides scroll, never the window. One that cannot scroll so far gets room to.
function bringLevel(link) {
  if (!matchOf(link)) return;
  const passages = [link, matchOf(link)].map(linesOf);
  const sides = passages.map(([line]) => line.closest(".side"));
  const rect = (it) => it.getBoundingClientRect();
  const height = Math.max(...passages.map((lines) => rect(lines.at(-1)).bottom - rect(lines[0]).top));
  const highest = Math.max(0, ...sides.map((it) => rect(it).top)) + 8;
  const lowest = Math.min(innerHeight, rect(sides[0]).bottom) - height - 8;
  const level = Math.max(highest, Math.min(rect(passages[0][0]).top, lowest));

  document.querySelectorAll(".followed").forEach((it) => it.classList.remove("followed"));
  sides.forEach((side, at) => {
    passages[at].forEach((line) => line.classList.add("followed"));
    side.style.cssText = "";
    const wanted = side.scrollTop + rect(passages[at][0]).top - level;
    side.style.setProperty("--above", `${Math.max(0, -wanted)}px`);
    const lacking = wanted - (side.scrollHeight - side.clientHeight);
    if (lacking > 0) {
      side.style.setProperty("--height", `${side.clientHeight}px`);
      side.style.setProperty("--below", `${lacking + 1}px`);
    }
    side.scrollTop = wanted;
  });
}
