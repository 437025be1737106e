// Scenarios for browser.rs. They go by what is on screen, not by the page's own variables.

const one = (selector) => document.querySelector(selector);
const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent.trim());
const errors = [];
addEventListener("error", (event) => errors.push(event.message));

function report(scenario) {
  let seen;
  try {
    seen = { ...scenario(), errors };
  } catch (error) {
    seen = { errors: [error.stack] };
  }
  const output = document.createElement("xmp");
  output.textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(output);
}

function students() {
  const links = [...document.querySelectorAll("#grid tbody th a")].filter((it) => it.offsetParent);
  return links.map((link) => link.textContent.replace("student-", "")).join(" ");
}

function press(selector) {
  one(selector).click();
  return students();
}

function enter(selector, value, event) {
  one(selector).value = value;
  one(selector).dispatchEvent(new Event(event));
  return students();
}

function teacher() {
  const seen = { atFirst: students() };
  seen.bestFirst = press("#grid thead th:last-child button");
  seen.worstFirst = press("#grid thead th:last-child button");
  seen.byProblem = press("#grid thead th:nth-child(2) button");
  seen.byStudent = press("#grid thead th:first-child button");
  seen.searched = enter("#search", "生甲", "input");
  seen.searchedForNobody = [enter("#search", "zzz", "input"), one("#nobody").offsetHeight > 0];
  press("#clear");
  seen.wrongAnswers = press("#verdicts [value=WA]");
  seen.wrongOrMissing = press("#verdicts [value=missing]");
  seen.onOneProblem = [enter("#problem", "1", "change"), one("#shown").textContent];
  press("#clear");
  seen.failHardestTest = press("#hard button");
  press("#clear");
  press("#grid tbody tr:nth-child(2) .mark");
  seen.opened = [one("#drawer").open, ...texts("#who, #opened .score")];
  seen.diff = texts("#opened .sheet > .diff tr");
  seen.times = texts("#opened .time");
  seen.source = one("#opened .source code").textContent;
  seen.comment = one("#opened .comment").textContent;
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  seen.next = one("#who").textContent;
  press("#close");
  seen.closed = !one("#drawer").open;
  return seen;
}

function hostile() {
  press("#grid .mark");
  return {
    images: document.images.length,
    title: document.title,
    who: one("#who").textContent,
    source: one("#opened .source code").textContent,
    diff: one("#opened .diff").textContent,
  };
}
