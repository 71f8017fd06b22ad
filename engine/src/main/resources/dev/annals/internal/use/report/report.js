"use strict";
// Filters the map, and draws a variable when it is opened. Text from the store only ever becomes
// text nodes and attribute values.

const KINDS = ["valid", "invalid", "missing"];
const MOST_OPENED = 200;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child !== null && child !== undefined));
  return made;
}

// A count is a number, or else the weight to draw and the text to show.
const weight = (count) => (Array.isArray(count) ? count[0] : count);
const shown = (count) => (Array.isArray(count) ? count[1] : count.toLocaleString("en-US"));
const isSome = (count) => shown(count) !== "0" && shown(count) !== "hidden";
const described = (counts) => KINDS.map((kind, i) => `${kind} ${shown(counts[i])}`).join(", ");

function bar(counts, when) {
  const piece = (kind, count) => {
    const look = { class: kind, style: `flex-grow:${weight(count)}` };
    return kind === "invalid"
      ? element("button", { ...look, type: "button", "aria-label": `Invalid cells, ${when}: ${shown(count)}` })
      : element("i", look);
  };
  const pieces = KINDS.map((kind, i) => (isSome(counts[i]) ? piece(kind, counts[i]) : null));
  return element("div", { class: "bar", role: "group", title: `${when}: ${described(counts)}` }, pieces);
}

function table(headings, rows) {
  const style = (cell) => (typeof cell === "number" || Array.isArray(cell) ? { class: "number" } : {});
  const cell = (value) => element("td", style(value), style(value).class ? shown(value) : value);
  const heading = (text, i) => element("th", { scope: "col", ...style(rows.find((row) => i in row)?.[i]) }, text);
  return element("div", { class: "scroll" },
    element("table", {},
      element("tr", {}, headings.map(heading)),
      rows.map((row) => element("tr", {}, row.map(cell)))));
}

function facts(detail) {
  return element("dl", { class: "facts" }, detail.facts.map(([heading, ...lines]) =>
    element("div", {}, element("dt", {}, heading), lines.map((line) => element("dd", {}, line)))));
}

function cells(detail, axis) {
  const stacks = detail.years.map((year, i) => (year ? bar(year, axis.names[i]) : element("div", {})));
  return element("section", {},
    element("div", { class: "line" },
      element("div", { class: "overall" },
        element("h3", {}, "Cells"),
        bar(detail.cells, "all years"),
        element("p", { class: "quiet" }, described(detail.cells))),
      element("div", { class: "stacks years" }, stacks)),
    element("div", { class: "line" }, element("span", {}), axis.copy()));
}

function heat(count, valid, largest, where) {
  if (count <= 0) {
    return count < 0 ? element("i", { title: `${where}: not among the commonest` }, "·") : element("i", {});
  }
  const percent = (100 * count) / valid;
  const ink = 0.08 + (0.82 * count) / valid / largest;
  const text = percent < 1 ? "<1" : Math.round(percent);
  return element("i", { role: "img", title: `${where}: ${shown(count)}, ${text}%`, style: `--share:${ink}` }, text);
}

function distribution({ title, lines }, detail, axis) {
  const valid = detail.years.map((year) => (year ? year[0] : 0));
  const largest = Math.max(...lines.flatMap((line) => line.years.map((n, i) => (n > 0 ? n / valid[i] : 0))));
  const most = Math.max(1, ...lines.map((line) => line.all));
  const row = (line) =>
    element("div", { class: "line share" },
      element("div", { class: "total" },
        element("div", { class: "value", title: `${line.value} ${line.label ?? ""}` },
          line.value, line.label ? element("span", {}, line.label) : null),
        element("span", {}, line.all < 0 ? "·" : shown(line.all)),
        element("i", { style: `width:${(100 * Math.max(0, line.all)) / most}%` })),
      element("div", { class: "heat years" },
        line.years.map((n, i) => heat(n, valid[i], largest, `${line.value} in ${axis.names[i]}`))));
  return element("section", {},
    element("div", { class: "line" },
      element("h3", {}, title),
      element("span", { class: "share quiet" }, "% of each year's valid cells")),
    lines.map(row));
}

function byYear(detail, axis) {
  const rows = detail.years.flatMap((year, i) =>
    year ? [[axis.names[i], year[3], ...year.slice(0, 3), ...year.slice(4)]] : []);
  const headings = ["Year", "Name", "Valid", "Invalid", "Missing", "Distinct", "Min", "Max"];
  return element("details", {},
    element("summary", {}, "Names and figures, year by year"),
    table(headings.slice(0, Math.max(...rows.map((row) => row.length))), rows));
}

function step({ text, commands }, attributes) {
  const command = (line) =>
    element("div", { class: "command" },
      element("code", {}, line),
      element("button", { type: "button", class: "plain copy" }, "Copy"));
  return element("div", attributes, element("p", {}, text), commands.map(command));
}

function remedies({ values, steps }) {
  return element("section", { class: "remedies", tabindex: -1, "aria-label": "Invalid values", hidden: "" },
    element("div", {},
      element("h3", {}, "Invalid values"),
      values.length ? table(["Value", "Cells", "Years"], values) : element("p", { class: "quiet" }, "Left out.")),
    element("div", {},
      element("h3", {}, "What to do"),
      steps.map((one) => step(one, {}))));
}

function drawn(variable) {
  const detail = JSON.parse(variable.querySelector("template").content.textContent);
  const years = variable.closest(".map").querySelector(".axis");
  const axis = { names: [...years.children].map((year) => year.textContent), copy: () => years.cloneNode(true) };
  const list = element("button", { type: "button", class: "plain list-invalid" }, "List the invalid values");
  return element("div", { class: "detail" },
    facts(detail),
    detail.edits.map((one) => step(one, { class: "edit" })),
    cells(detail, axis),
    detail.invalid ? [element("p", {}, list), remedies(detail.invalid)] : null,
    detail.distributions.map((one) => distribution(one, detail, axis)),
    byYear(detail, axis));
}

function setOpen(variable, open) {
  if (open === variable.classList.contains("open")) {
    return;
  }
  variable.classList.toggle("open", open);
  variable.querySelector(".name").setAttribute("aria-expanded", open);
  if (open) {
    variable.append(drawn(variable));
  } else {
    variable.querySelector(".detail").remove();
  }
}

function listInvalid(variable) {
  setOpen(variable, true);
  const list = variable.querySelector(".remedies");
  if (list) {
    variable.querySelector(".list-invalid").parentElement.hidden = true;
    list.hidden = false;
  }
  return list;
}

// Where the clipboard is refused, the command is left selected.
async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
const search = document.getElementById("search");
const attention = document.getElementById("attention");
const openAll = document.getElementById("open-all");
const results = document.getElementById("variables");
const maps = [...document.querySelectorAll(".map")];
const variables = [...document.querySelectorAll(".variable")].map((row) => ({
  row,
  text: folded([row.dataset.names, ...[...row.querySelectorAll(".name :not(.tag)")].map((e) => e.textContent)].join(" ")),
  tagged: row.querySelector(".tag") !== null,
}));
const isFiltered = () => attention.checked || search.value.trim() !== "";
const visible = () => variables.map(({ row }) => row).filter((row) => !row.hidden);
const allOpen = () => visible().length > 0 && visible().every((row) => row.classList.contains("open"));

function refreshToolbar() {
  const count = visible().length;
  const of = count === variables.length ? "" : `${shown(count)} of `;
  document.getElementById("shown").textContent =
    `${of}${shown(variables.length)} variable${variables.length === 1 ? "" : "s"}`;
  openAll.textContent = allOpen() ? "Close those shown" : "Open those shown";
  openAll.hidden = count === 0 || count > MOST_OPENED;
}

function filter() {
  const words = folded(search.value).split(/\s+/);
  for (const { row, text, tagged } of variables) {
    row.hidden = (attention.checked && !tagged) || !words.every((word) => text.includes(word));
  }
  for (const chunk of document.querySelectorAll(".chunk")) {
    const rows = chunk.querySelectorAll(".variable:not([hidden])").length;
    chunk.hidden = rows === 0;
    chunk.style.setProperty("--rows", rows);
  }
  for (const map of maps) {
    map.hidden = isFiltered() && map.querySelector(".variable:not([hidden])") === null;
  }
  document.querySelectorAll(".merges").forEach(filterMerges);
  document.getElementById("nothing").hidden = !isFiltered() || visible().length > 0;
  results.classList.toggle("filtered", isFiltered());
  refreshToolbar();
}

// Keeps the merges of the variables that are shown.
function filterMerges(section) {
  const names = (within, selector) => [...within.querySelectorAll(selector)].map((name) => name.textContent);
  const matching = new Set(names(document.getElementById(section.dataset.map), ".variable:not([hidden]) .name b"));
  for (const merge of section.querySelectorAll(".merge")) {
    merge.hidden = isFiltered() && !names(merge, "b").some((name) => matching.has(name));
  }
  section.hidden = section.querySelector(".merge:not([hidden])") === null;
}

function filterAndScroll() {
  filter();
  scrollTo(0, results.offsetTop);
}

// A link's target may be one that the filter hides.
function clearFilter() {
  search.value = "";
  attention.checked = false;
  filter();
}

search.addEventListener("input", filterAndScroll);
attention.addEventListener("change", filterAndScroll);

// Opens the variable that a finding links to.
function reveal(link) {
  const name = [...document.querySelectorAll(`${link.hash} .name`)]
    .find((one) => one.querySelector("b").textContent === link.dataset.variable);
  if (name) {
    setOpen(name.closest(".variable"), true);
    name.closest(".variable").scrollIntoView();
    name.focus();
  }
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const variable = target.closest(".variable");
  if (target.matches(".copy")) {
    copy(target);
  } else if (target.matches("button.invalid, .list-invalid")) {
    listInvalid(variable).focus();
  } else if (target.closest(".title")) {
    setOpen(variable, !variable.classList.contains("open"));
  } else if (target.matches("a[data-variable]")) {
    event.preventDefault();
    clearFilter();
    reveal(target);
  } else if (target.closest("a")) {
    clearFilter();
  } else if (target === openAll) {
    const close = allOpen();
    visible().forEach((row) => (close ? setOpen(row, false) : listInvalid(row)));
  }
  refreshToolbar();
});

document.addEventListener("keydown", (event) => {
  const variable = event.target.closest(".variable");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== search) {
    search.focus();
  } else if (event.key === "Escape" && variable) {
    variable.querySelector(".name").focus();
    setOpen(variable, false);
    refreshToolbar();
  } else if (step && (event.target === search || event.target.matches(".name"))) {
    const rows = visible();
    (rows[rows.indexOf(variable) + step]?.querySelector(".name") ?? event.target).focus();
  } else {
    return;
  }
  event.preventDefault();
});

filter();
