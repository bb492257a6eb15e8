// Gives each table its buttons, and makes it fit a printed page.
// On A4, a table of this many em gets letters of about 6.5 points.
const WIDEST_PRINTED_EMS = 78;

for (const grid of document.querySelectorAll(".grid")) {
  const rows = () => JSON.parse(grid.dataset.cells);
  const status = html("span", { role: "status" });
  const copy = () => {
    status.textContent = copyTable(rows()) ? "Copied." : "The browser refused to copy.";
    setTimeout(() => status.textContent = "", 3000);
  };
  grid.prepend(html("div", { className: "tools" }, status, button("Copy", copy), button("Save CSV", () => saveCsv(grid.dataset.name, rows()))));
}

function columnEms(table) {
  table.style.width = "min-content";
  const em = parseFloat(getComputedStyle(table).fontSize);
  const widths = [...table.rows[0].cells].map(cell => cell.getBoundingClientRect().width / em);
  table.style.width = "";
  return widths;
}

// The style sheet makes the letters small enough for the page. A table too wide for that is cut into several, each of
// which repeats the columns of text.
function printedParts(table) {
  const ems = columnEms(table);
  const width = columns => columns.reduce((sum, column) => sum + ems[column], 0);
  const columns = [...ems.keys()];
  const names = columns.filter(column => !table.rows[0].cells[column].matches(".figure"));
  const parts = [[...names]];
  for (const column of columns.slice(names.length)) {
    const full = width([...parts.at(-1), column]) > Math.max(WIDEST_PRINTED_EMS, width(names) + 30);
    if (full && parts.at(-1).length > names.length) parts.push([...names]);
    parts.at(-1).push(column);
  }
  return parts.map(kept => {
    const part = table.cloneNode(true);
    for (const row of part.rows) row.replaceChildren(...kept.map(column => row.cells[column]));
    part.style.setProperty("--ems", Math.max(...parts.map(width)) * 1.04);
    return part;
  });
}

const undoPrint = [];
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("section details:not([open])")) {
    details.open = true;
    undoPrint.push(() => details.open = false);
  }
  const tables = [...document.querySelectorAll(".grid table")];
  tables.map(printedParts).forEach((parts, n) => {
    const holder = tables[n].parentElement;
    holder.replaceChildren(...parts);
    undoPrint.push(() => holder.replaceChildren(tables[n]));
  });
});
addEventListener("afterprint", () => undoPrint.splice(0).reverse().forEach(undo => undo()));
