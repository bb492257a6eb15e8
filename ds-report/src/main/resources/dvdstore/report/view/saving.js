// Saves charts and tables as files. Nothing is fetched, so this works from file:// under the page's policy.
const SAVED_WIDTH = 760;
const PNG_SCALE = 4;

function saveFile(title, ending, blob) {
  const name = title.toLowerCase().replace(/%/g, " percent").match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "report";
  const link = html("a", { href: URL.createObjectURL(blob), download: name + ending });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function svgFile({ element }) {
  return '<?xml version="1.0" encoding="UTF-8"?>\n' + new XMLSerializer().serializeToString(element) + "\n";
}

function saveSvg(title, drawing) {
  saveFile(title, ".svg", new Blob([svgFile(drawing)], { type: "image/svg+xml" }));
}

async function savePng(title, drawing) {
  const image = html("img", { src: "data:image/svg+xml," + encodeURIComponent(svgFile(drawing)) });
  await image.decode();
  const canvas = html("canvas", { width: drawing.width * PNG_SCALE, height: drawing.height * PNG_SCALE });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob(blob => saveFile(title, ".png", blob));
}

function delimited(rows, separator) {
  const quoted = cell => /[",;\t\r\n]/.test(cell) ? '"' + cell.replaceAll('"', '""') + '"' : cell;
  return rows.map(row => row.map(quoted).join(separator) + "\r\n").join("");
}

// Without the byte-order mark, Excel does not read UTF-8.
function saveCsv(title, rows) {
  saveFile(title, ".csv", new Blob(["\ufeff" + delimited(rows, ",")], { type: "text/csv" }));
}

// Unlike navigator.clipboard, this also works on a page that a lab serves over plain HTTP.
function copyTable(rows) {
  const table = html("table", {}, ...rows.map((row, n) => html("tr", {}, ...row.map(cell => html(n ? "td" : "th", {}, cell)))));
  const fill = event => {
    event.clipboardData.setData("text/plain", delimited(rows, "\t"));
    event.clipboardData.setData("text/html", table.outerHTML);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}
