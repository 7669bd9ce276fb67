// Draws the lines of a shader. Text from the shader only ever becomes text nodes.
"use strict";

const LINE = 18; // pixels, as in the style sheet
const CONTEXT = 2; // lines around a change, when the others are folded
const MARKS = { made: "+", removed: "−", changed: "~", copied: "»", arrived: "↕", left: "«" };
const KEYWORDS = String.raw`\b(?:impl|if|else|loop|break|continue|return|call|phi)\b(?!#)`;
const TOKENS = new RegExp(String.raw`(\/\/.*|${NAME}|@\w+|${KEYWORDS})`, "u");
const RENAMED = new RegExp(String.raw`${NAME}|\bb(?:lock_)?\d+\b`, "gu");

const $ = (id) => document.getElementById(id);
let items = []; // what the code pane holds, one to a line: {row}, {fault, row} or {folded, row}
let opened = new Set(); // rows at which the reader has unfolded a run
let highlights = []; // {side, name, start, end}: the chosen value's name, and the rows in which it means that

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const link = (text, action) => Object.assign(make("button", "link", text), { onclick: action });
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const squeezed = (text) => text.replace(/\s+\/\/.*/, "").trim().replace(/\s+/g, " ");
const isSplit = () => $("split").checked && here.step > 0;

function coloured(text, side, place) {
  const holds = (one) => one.side === side && place?.step === here.step && place.row >= one.start && place.row < one.end;
  return text.split(TOKENS).map((part, position) => {
    if (position % 2 === 0) return part;
    if (!/^(%|ssa_)/.test(part)) return make("span", part[0] === "/" ? "comment" : "word", part);
    const value = make("span", highlights.some((one) => one.name === part && holds(one)) ? "value chosen" : "value", part);
    value.dataset.side = side;
    return value;
  });
}

// A changed line as its pieces: {before, after, differs}. A value that only got another number is no difference.
function pieces(before, after, renames) {
  const [old, now] = [before, after].map((text) => text.split(/(?<=\S)(?=\s)|(?<=\s)(?=\S)|(?=[,)])|(?<=\()/));
  const renamed = (word) => word.replace(RENAMED, (name) => (renames.has(name) ? renames.get(name) : name));
  const same = (a, b) => renamed(a) === b || !(a + b).trim();
  if (old.length === now.length) return old.map((word, at) => ({ before: word, after: now[at], differs: !same(word, now[at]) }));
  let [head, tail] = [0, 0];
  const shortest = Math.min(old.length, now.length);
  while (head < shortest && same(old[head], now[head])) head++;
  while (head + tail < shortest && same(old.at(-1 - tail), now.at(-1 - tail))) tail++;
  const piece = (cut, differs) => ({ before: cut(old).join(""), after: cut(now).join(""), differs });
  return [
    piece((words) => words.slice(0, head), false),
    piece((words) => words.slice(head, words.length - tail), true),
    piece((words) => words.slice(words.length - tail), false),
  ];
}

// One side of a row, or both in one line. `trim` shortens the text first.
function codeOf(place, sides, trim) {
  const row = shader.rowAt(place);
  const side = sides.findLast((one) => row[one] !== null);
  if (!side) return [];
  if (row.kind !== "changed") return coloured(trim(row[side]), side, place);
  return pieces(trim(row.before), trim(row.after), shader.renamesAt(place)).flatMap((piece) => {
    if (!piece.differs) return coloured(piece[side], side, place);
    return sides.map((one) => make(one === "before" ? "del" : "ins", "", ...coloured(piece[one], one, place)));
  });
}

function nameOf(place) {
  const text = textOf(shader.rowAt(place));
  return definedBy(text) ?? squeezed(text).match(/^(call \S+|\S*)/)[0];
}

// A few words at the end of a line, on where it came from or went.
function noteOn(place) {
  const { kind, id, origin, heirs } = shader.rowAt(place);
  const find = (other) => shader.find(place.step, other);
  const copies = shader.steps[place.step].copies.get(id);
  if (kind === "copied") return `copy of ${nameOf(find(origin))} in ${shader.functionAt(find(origin)).name}`;
  if (kind === "left" && !copies) return "moved away";
  if (kind === "left") return `lives on as ${copies.length > 1 ? `${copies.length} copies` : "a copy"} in ${shader.functionAt(find(copies[0])).name}`;
  if (kind === "arrived") return "moved here";
  if (!heirs.length) return "";
  const names = heirs.length > 3 ? counted(heirs.length, "instruction") : heirs.map((heir) => nameOf(find(heir))).join(", ");
  return kind === "removed" ? `replaced by ${names}` : `its uses go to ${names}`;
}

function rowElement(place, { line = "", isSplit = false, isCursor = false, indent = 0 }) {
  const row = shader.rowAt(place);
  const cell = (...sides) => {
    const isEmpty = sides.every((side) => row[side] === null);
    return make("span", isEmpty ? "text same" : "text", ...codeOf(place, sides, (text) => text.slice(indent)));
  };
  const cells = isSplit ? [cell("before"), cell("after")] : [cell("before", "after")];
  const note = noteOn(place);
  if (note) (cells.find((one) => one.matches(".same")) ?? cells.at(-1)).append(make("span", "note", note));
  const element = make("div", `row ${row.kind}`, make("span", "mark", `${line} ${MARKS[row.kind] ?? " "}`), ...cells);
  element.setAttribute("role", "option");
  if (isCursor) element.setAttribute("aria-selected", "true");
  if (isSplit) element.title = textOf(row).trim();
  element.onclick = ({ target }) => {
    if (!getSelection().isCollapsed) return; // the reader is copying text
    choose((target.matches(".value") && shader.definitionOf(target.textContent, target.dataset.side, place)) || place);
  };
  return element;
}

// In a step that copies or replaces the chosen value, both it and what takes its place light up.
function highlight() {
  const ids = new Set(life ? [life.ids[here.step], life.ids[here.step - 1]] : []);
  const places = [...ids].map((id) => shader.find(here.step, id)).filter(Boolean);
  highlights = places.flatMap((place) =>
    ["before", "after"].map((side) => ({ ...shader.functionAt(place), side, name: definedBy(shader.rowAt(place)[side]) })),
  );
}

function layOut() {
  const { rows, faults } = shader.steps[here.step];
  const messages = new Map();
  for (const [row, message] of faults) append(messages, row, message);
  const isFolding = $("only").checked && here.step > 0;
  const isWanted = (row) => rows[row] && (isChange(rows[row]) || row === here.row);
  let isOpen = false;
  items = [];
  rows.forEach((current, row) => {
    let isShown = !isFolding || messages.has(row) || FUNCTION.test(textOf(current));
    for (let near = row - CONTEXT; near <= row + CONTEXT; near++) isShown ||= isWanted(near);
    isOpen = !isShown && (isOpen || opened.has(row));
    if (isShown || isOpen) items.push({ row }, ...(messages.get(row) ?? []).map((fault) => ({ fault, row })));
    else if (items.at(-1)?.folded) items.at(-1).folded++;
    else items.push({ folded: 1, row });
  });
  $("sheet").style.height = `${items.length * LINE}px`;
}

function itemElement({ row, fault, folded }) {
  const place = { step: here.step, row };
  const plain = (kind, text, onclick) =>
    Object.assign(make("div", `row ${kind}`, make("span", "mark"), make("span", "", text)), { onclick });
  if (fault) return plain(`fault ${shader.steps[here.step].verdict}`, `↑ ${fault}`, () => choose(place));
  if (!folded) return rowElement(place, { line: shader.numbersOf(here.step)[row], isSplit: isSplit(), isCursor: row === here.row });
  return plain("fold", `⋯ ${counted(folded, "unchanged line")}`, () => {
    opened.add(row);
    layOut();
    drawCode();
  });
}

function drawCode() {
  const first = Math.max(Math.floor($("code").scrollTop / LINE) - 10, 0);
  const shown = items.slice(first, first + Math.ceil($("code").clientHeight / LINE) + 20);
  $("code").classList.toggle("split", isSplit());
  $("rows").style.top = `${first * LINE}px`;
  $("rows").replaceChildren(...shown.map(itemElement));
}

const cursorTop = () => items.findIndex((item) => item.row === here.row && !item.folded) * LINE;
