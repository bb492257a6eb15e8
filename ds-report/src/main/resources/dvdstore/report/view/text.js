// Elements, and the text in them.
const FONT = "Arial, Helvetica, sans-serif";
const FONT_SIZE = 12;
const LINE_HEIGHT = 15;
const INK = "#1d2430";
const GREY = "#5d6878";
const RULER = document.createElement("canvas").getContext("2d");

function html(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

function button(label, onclick) {
  return html("button", { type: "button", onclick }, label);
}

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(key, typeof value === "number" ? rounded(value) : value);
  }
  element.append(...children);
  return element;
}

// XML cannot hold control characters, and a name can.
function svgText(text, attributes) {
  return svg("text", attributes, text.replace(/[\0-\x1f\ufffe\uffff]/g, " "));
}

function rounded(position) {
  return Math.round(position * 100) / 100;
}

function textWidth(text, font = FONT_SIZE + "px") {
  RULER.font = font + " " + FONT;
  return RULER.measureText(text).width;
}

// Breaks at blanks only, so a long word makes a line that is too wide.
function wrapped(text, width, font) {
  const lines = [];
  for (const word of text.split(" ")) {
    const fits = lines.length > 0 && textWidth(lines.at(-1) + " " + word, font) <= width;
    lines.push(fits ? lines.pop() + " " + word : word);
  }
  return lines;
}

// Cuts out the middle: names such as URLs differ at their ends.
function shortened(text, width) {
  const letters = [...text];
  let short = text;
  for (let kept = Math.min(letters.length >> 1, 150); kept > 1 && textWidth(short) > width; kept--) {
    short = letters.slice(0, kept).join("") + "…" + letters.slice(-kept).join("");
  }
  return short;
}

function figureText(value) {
  const size = Math.abs(value);
  return value.toLocaleString("en-US", { maximumFractionDigits: size < 1 ? 3 : size < 100 ? 2 : 0 });
}

function clock(seconds) {
  const whole = Math.abs(Math.floor(seconds));
  const two = part => String(Math.floor(part)).padStart(2, "0");
  const front = whole >= 3600 ? Math.floor(whole / 3600) + ":" + two(whole / 60 % 60) : Math.floor(whole / 60);
  return (seconds < 0 ? "-" : "") + front + ":" + two(whole % 60);
}
