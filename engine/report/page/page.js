"use strict";
const byID = id => document.getElementById(id);
const [search, shown, more] = ["search", "shown", "more"].map(byID);
const menus = ["stage", "action", "cause"].map(byID);
const [stage] = menus;
const boxes = [...document.querySelectorAll(".box")];
const sections = [...document.querySelectorAll("main > section")];
const atOnce = Number(document.querySelector("main").dataset.atOnce);
const options = menus.flatMap((menu, index) => [...menu.options].map(option => ({option, menu: index, label: option.text})));
// A row's values are what each menu would have to say to pick it.
const rows = sections.flatMap((section, index) => {
  const title = section.querySelector("h3 span").textContent;
  return [...section.querySelectorAll(".row")].map(element => ({
    element, title, text: null,
    values: [String(index), element.classList[1], element.classList.contains("hand") ? "hand" : "model"],
  }));
});
let limit = atOnce;

const changes = count => `${count} ${count === 1 ? "change" : "changes"}`;
const add = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1);

// Only the first matches are laid out, which keeps a large plan quick.
function show() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const picks = menus.map(menu => menu.value);
  // Each option counts what it would show, with the search and the other menus as they are.
  const offered = menus.map(() => new Map());
  const tallies = sections.map(() => new Map());
  const visible = new Set();
  let found = 0;
  for (const row of rows) {
    const hasWords = words.every(word => (row.text ??= `${row.title} ${row.element.textContent}`.toLowerCase()).includes(word));
    const misses = picks.map((pick, menu) => pick !== "" && pick !== row.values[menu]);
    const missed = misses.filter(Boolean).length;
    offered.forEach((counts, menu) => {
      if (hasWords && missed === Number(misses[menu])) [row.values[menu], ""].forEach(value => add(counts, value));
    });
    const matches = hasWords && missed === 0;
    if (matches) add(tallies[row.values[0]], row.values[1]);
    const shows = matches && ++found <= limit;
    if (shows) visible.add(Number(row.values[0]));
    if (row.element.hidden === shows) row.element.hidden = !shows;
  }
  for (const {option, menu, label} of options) option.text = `${label} (${offered[menu].get(option.value) ?? 0})`;
  sections.forEach((section, index) => {
    const count = offered[0].get(String(index)) ?? 0;
    section.hidden = !visible.has(index);
    section.querySelector("h3 small").textContent = [...tallies[index]].map(([action, number]) => `${number} to ${action}`).join(", ");
    boxes[index].querySelector(".count").textContent = changes(count);
    boxes[index].classList.toggle("empty", count === 0);
    boxes[index].setAttribute("aria-pressed", stage.value === String(index));
  });
  shown.textContent = found > limit ? `the first ${limit} of ${changes(found)}` : changes(found);
  more.hidden = found <= limit;
  byID("nothing").hidden = found > 0;
}

function filter() {
  limit = atOnce;
  show();
  if (byID("list").getBoundingClientRect().top < 0) byID("changes").scrollIntoView();
}

function pick(index) {
  stage.value = stage.value === String(index) ? "" : index;
  filter();
}

function searchFor(text) {
  search.value = text;
  for (const menu of menus) menu.value = "";
  filter();
}

// A link such as plan.html#tn-prod opens the page with that search.
function followLink() {
  searchFor(new URLSearchParams("q=" + location.hash.slice(1).replaceAll("&", "%26")).get("q"));
  if (search.value) byID("changes").scrollIntoView();
}

// The address keeps the search, so that it can be shared and survives Back.
const keepSearch = () => history.replaceState(null, "", "#" + encodeURIComponent(search.value));

for (const control of [search, ...menus]) control.addEventListener("input", filter);
search.addEventListener("change", keepSearch);
byID("clear").addEventListener("click", () => { searchFor(""); keepSearch(); });
more.addEventListener("click", () => {
  const waiting = rows.filter(row => row.element.hidden);
  limit += 5 * atOnce;
  show();
  const first = waiting.find(row => !row.element.hidden).element;
  first.tabIndex = -1;
  first.focus();
});
boxes.forEach((box, index) => {
  box.addEventListener("click", () => pick(index));
  box.addEventListener("keydown", event => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick(index);
  });
});
addEventListener("hashchange", followLink);
followLink();
