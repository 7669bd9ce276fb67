// Draws a history, and answers the mouse and the keyboard. Text from the shader only ever becomes text nodes.
"use strict";

const LINE = 18; // pixels, as in the style sheet
const CONTEXT = 2; // lines around a change, when the others are folded
const LISTED = 8; // instructions named in a sentence, before the rest is counted
const MARKS = { made: "+", removed: "−", changed: "~", copied: "»", arrived: "↕", left: "«" };
const WORDS = { made: "made", removed: "removed", changed: "changed", copied: "copied", arrived: "moved" };
const TROUBLE = ["differs", "failed", "invalid"];
const TOKENS = /(\/\/.*|%[\p{L}\p{N}_]+|@\w+|\b(?:impl|if|else|loop|break|continue|return|call|phi)\b(?!#))/u;

const $ = (id) => document.getElementById(id);
let shaders; // as the Python side wrote them
let shader; // a ShaderHistory
let here; // the place of the cursor
let chosen = 0; // the instruction whose history is told
let chosenUses = { start: 0, end: 0 }; // the rows in which its name means it, and that name
let items = []; // what the code pane holds, one to a line: {row, line}, {fault} or {folded, row}
let opened = new Set(); // rows at which the reader has unfolded a run

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const squeezed = (text) => text.replace(/\s+\/\/.*/, "").trim().replace(/\s+/g, " ");
const isTrouble = (step) => TROUBLE.includes(step.verdict);

// Lines

function coloured(text, highlighted) {
  return text.split(TOKENS).map((part, position) => {
    if (position % 2 === 0) return part;
    if (part[0] === "%") return make("span", part === highlighted ? "value chosen" : "value", part);
    return make("span", part[0] === "/" ? "comment" : "word", part);
  });
}

// A changed line as its pieces: [what it was, what it is], which are equal where nothing differs.
function pieces(before, after) {
  const [old, now] = [before, after].map((text) => text.split(/(?<=\S)(?=\s)|(?<=\s)(?=\S)|(?=[,)])|(?<=\()/));
  const same = (a, b) => a === b || !(a + b).trim();
  const pair = (a, b) => (same(a, b) ? [b, b] : [a, b]);
  if (old.length === now.length) return old.map((word, at) => pair(word, now[at]));
  let [head, tail] = [0, 0];
  const shortest = Math.min(old.length, now.length);
  while (head < shortest && same(old[head], now[head])) head++;
  while (head + tail < shortest && same(old.at(-1 - tail), now.at(-1 - tail))) tail++;
  const middle = (words) => words.slice(head, words.length - tail).join("");
  const [start, end] = [now.slice(0, head).join(""), now.slice(now.length - tail).join("")];
  return [[start, start], [middle(old), middle(now)], [end, end]];
}

function codeOf(row, sides, highlighted) {
  if (row.kind !== "changed") return coloured(sides.map((side) => row[side]).findLast((text) => text !== null) ?? "", highlighted);
  return pieces(row.before, row.after).flatMap(([before, after]) => {
    if (before === after) return coloured(after, highlighted);
    const marked = { before: make("del", "", ...coloured(before)), after: make("ins", "", ...coloured(after, highlighted)) };
    return sides.map((side) => marked[side]);
  });
}

function nameOf(place) {
  const row = shader.rowAt(place);
  return valueOf(row) ?? squeezed(textOf(row)).match(/^(call \S+|\S+)/)[0];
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
  const { kind, before, after } = shader.rowAt(place);
  const row = { kind, before: before && before.slice(indent), after: after && after.slice(indent) };
  const isNear = place.step === here.step && place.row >= chosenUses.start && place.row < chosenUses.end;
  const cell = (...sides) => {
    const isEmpty = sides.every((side) => row[side] === null);
    return make("span", isEmpty ? "text same" : "text", ...codeOf(row, sides, isNear && chosenUses.name));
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
    choose((target.matches(".value") && shader.definitionOf(target.textContent, place)) || place);
  };
  return element;
}

// The code pane

function layOut() {
  const { rows, faults } = shader.steps[here.step];
  const messages = new Map();
  for (const [row, message] of faults) append(messages, row, message);
  const isFolding = $("only").checked && here.step > 0;
  const isWanted = (row) => rows[row] && (isChange(rows[row]) || row === here.row);
  let line = 0;
  let isOpen = false;
  items = [];
  rows.forEach((current, row) => {
    const own = current.after === null ? "" : ++line;
    let isShown = !isFolding || messages.has(row) || textOf(current).startsWith("impl ");
    for (let near = row - CONTEXT; near <= row + CONTEXT; near++) isShown ||= isWanted(near);
    isOpen = !isShown && (isOpen || opened.has(row));
    if (isShown || isOpen) items.push({ row, line: own }, ...(messages.get(row) ?? []).map((fault) => ({ fault })));
    else if (items.at(-1)?.folded) items.at(-1).folded++;
    else items.push({ folded: 1, row });
  });
  $("sheet").style.height = `${items.length * LINE}px`;
}

function itemElement({ row, line, fault, folded }) {
  const plain = (kind, text) => make("div", `row ${kind}`, make("span", "mark"), make("span", "", text));
  if (fault) return plain("fault", `↑ ${fault}`);
  if (!folded) return rowElement({ step: here.step, row }, { line, isSplit: isSplit(), isCursor: row === here.row });
  const element = plain("fold", `⋯ ${counted(folded, "unchanged line")}`);
  element.onclick = () => {
    opened.add(row);
    layOut();
    drawCode();
  };
  return element;
}

const isSplit = () => $("split").checked && here.step > 0;

function drawCode() {
  const first = Math.max(Math.floor($("code").scrollTop / LINE) - 10, 0);
  const shown = items.slice(first, first + Math.ceil($("code").clientHeight / LINE) + 20);
  $("code").classList.toggle("split", isSplit());
  $("rows").style.top = `${first * LINE}px`;
  $("rows").replaceChildren(...shown.map(itemElement));
}

const cursorTop = () => items.findIndex((item) => item.row === here.row && !item.folded) * LINE;

// The list of passes

function countsOf(step, withWords) {
  const counts = Object.keys(WORDS).filter((kind) => step.counts[kind]).map((kind) => {
    const count = step.counts[kind].toLocaleString("en");
    return make("span", `count ${kind}`, withWords ? `${MARKS[kind]} ${count} ${WORDS[kind]}` : MARKS[kind] + count);
  });
  const other = step.otherLines ? counted(step.otherLines, "line") : "no change";
  return counts.length || step === shader.steps[0] ? counts : [make("span", "count", other)];
}

const verdictOf = (step) => (step.verdict ? [make("span", `verdict ${step.verdict}`, step.verdict)] : []);

function drawPasses() {
  const sizeOf = (step) => Object.keys(WORDS).reduce((sum, kind) => sum + (step.counts[kind] ?? 0), 0);
  const largest = shader.steps.reduce((most, step) => Math.max(most, sizeOf(step)), 1);
  const buttons = shader.steps.map((step, index) => {
    const bar = make("span", "bar");
    bar.style.width = `${90 * Math.sqrt(sizeOf(step) / largest)}%`;
    const button = make("button", "", make("span", "title", step.title), ...countsOf(step), ...verdictOf(step), bar);
    button.title = step.title;
    button.onclick = () => {
      const event = chosen && shader.lifeOf(chosen).find((place) => place.step === index);
      if (event) go(event);
      else choose(shader.entryOf(index));
    };
    return button;
  });
  $("passes").replaceChildren(...buttons);
}

function drawStep(life) {
  const step = shader.steps[here.step];
  [...$("passes").children].forEach((button, index) => {
    button.classList.toggle("touches", life.some((place) => place.step === index));
    button.ariaCurrent = index === here.step ? "step" : null;
  });
  $("passes").children[here.step].scrollIntoView({ block: "nearest" });
  $("step").textContent = step.title;
  const idle = make("span", "title quiet", step.idle.length ? `Then no change: ${step.idle.join(", ")}` : "");
  idle.title = idle.textContent;
  const size = make("span", "count", `${counted(step.instructions, "instruction")}${here.step ? " after it" : ""}`);
  size.hidden = step.verdict === "invalid" && !step.instructions; // text that could not be read is not counted
  $("legend").replaceChildren(...verdictOf(step), ...countsOf(step, true), size, idle);
  Object.assign($("details"), { textContent: step.details, hidden: !step.details, className: step.verdict });
}

// The history of the chosen instruction

function link(text, action) {
  return Object.assign(make("button", "link", text), { onclick: action });
}

function linksTo(step, ids) {
  const places = ids.slice(0, LISTED).map((id) => shader.find(step, id));
  const links = places.flatMap((place) => {
    const { after, before } = shader.rowAt(place);
    const text = ids.length > 1 ? nameOf(place) : squeezed((after ?? before).replace(/^\s*(con |div )?[\dx]+ +%/, "%"));
    return [", ", link(make("code", "", text), () => choose(place))];
  });
  return [...links.slice(1), ids.length > LISTED ? ` and ${ids.length - LISTED} more` : ""];
}

function sentenceOn(place) {
  const { title, copies, replaces } = shader.steps[place.step];
  const row = shader.rowAt(place);
  const pass = link(title, () => go(place));
  const to = (ids) => linksTo(place.step, ids);
  const within = (at) => (shader.functionAt(at).name ? [" in ", make("code", "", shader.functionAt(at).name)] : []);
  const taken = row.heirs.length ? ["; its uses went to ", ...to(row.heirs)] : [];
  const copied = copies.has(row.id) ? [" as ", ...to(copies.get(row.id)), ...within(shader.find(place.step, copies.get(row.id)[0]))] : [];
  const alsoCopied = copied.length ? ["; also copied", ...copied] : [];
  switch (row.kind) {
    case "read":
      return ["Read from the ", link("input", () => go(place)), ...within(place)];
    case "made":
      if (replaces.has(row.id)) return ["Made by ", pass, " in place of ", ...to(replaces.get(row.id))];
      return ["Made by ", pass, ...(row.origin ? [" for ", ...to([row.origin])] : [])];
    case "copied":
      return ["Copied by ", pass, " from ", ...to([row.origin]), ...within(shader.find(place.step, row.origin))];
    case "changed":
      const change = codeOf({ kind: "changed", before: squeezed(row.before), after: squeezed(row.after) }, ["before", "after"]);
      return ["Changed by ", pass, ": ", make("code", "", ...change), ...taken, ...alsoCopied];
    case "arrived":
      return ["Moved by ", pass, ...alsoCopied];
    case "left":
      return ["Copied by ", pass, ...copied, ", where it lives on"];
    case "removed":
      return ["Removed by ", pass, ...(row.heirs.length ? [", and replaced by ", ...to(row.heirs)] : [])];
    default:
      return copied.length ? ["Copied by ", pass, ...copied] : ["Left unused by ", pass, ...taken];
  }
}

function drawStory(life) {
  if (!chosen) {
    const keys = ["↑ ↓ choose a line", "← → the same place in the previous or next step", "n p the next or previous change"];
    const help = keys.map((line) => make("p", "quiet", make("kbd", "", line.slice(0, 3)), line.slice(3)));
    return $("story").replaceChildren(make("p", "", "Choose an instruction, or a value that it reads, for its history."), ...help);
  }
  const sentences = life.map((place) => make("li", place.step === here.step ? "now" : "", ...sentenceOn(place), "."));
  if (shader.rowAt(life.at(-1)).after !== null) sentences.push(make("li", "", "It is still there at the end."));
  const shown = shader.rowAt(shader.find(here.step, chosen) ?? life.at(-1));
  $("story").replaceChildren(make("h3", "", make("code", "", squeezed(textOf(shown)))), make("ol", "", ...sentences));
}

function neighbour(label, step) {
  if (!shader.steps[step]) return make("div", "", make("h3", "quiet", `${label}: none`));
  const { title, rows } = shader.steps[step];
  const place = shader.follow(here, step);
  const near = [-2, -1, 0, 1, 2].map((offset) => place.row + offset).filter((row) => rows[row]);
  // Deep nesting would push the lines out of so narrow a pane.
  const texts = near.flatMap((row) => [rows[row].before, rows[row].after]).filter(Boolean);
  const indent = Math.min(...texts.map((text) => text.search(/\S|$/)));
  const code = make("div", "code", ...near.map((row) => rowElement({ step, row }, { isCursor: row === place.row, indent })));
  return make("div", "", make("h3", "", `${label}: `, link(title, () => go(place))), code);
}

// Moving about

// Put the cursor at a place. It stays at its height on the screen if it changes step, and else comes into sight.
function go(place) {
  const [code, earlier] = [$("code"), here];
  const height = earlier ? cursorTop() - code.scrollTop : -1;
  const isNewStep = earlier?.step !== place.step;
  here = place;
  if (isNewStep) opened = new Set();
  const own = chosen && shader.find(place.step, chosen);
  chosenUses = own ? { ...shader.functionAt(own), name: valueOf(shader.rowAt(own)) } : { start: 0, end: 0 };
  const life = chosen ? shader.lifeOf(chosen) : [];
  drawStep(life);
  layOut();
  const isInSight = (top) => top >= 0 && top <= code.clientHeight - 2 * LINE;
  if (isNewStep || !isInSight(cursorTop() - code.scrollTop)) {
    const isAdjacent = !isNewStep && Math.abs(earlier.row - place.row) <= 1;
    const keepsHeight = isInSight(height) && (isAdjacent || (isNewStep && height < code.clientHeight / 2));
    code.scrollTop = cursorTop() - (keepsHeight ? height : code.clientHeight / 4);
  }
  drawCode();
  drawStory(life);
  $("neighbours").replaceChildren(neighbour("Step before", here.step - 1), neighbour("Step after", here.step + 1));
}

function choose(place) {
  if (!place) return;
  chosen = shader.rowAt(place).id;
  go(place);
}

function openShader(index) {
  $("shaders").selectedIndex = index;
  shader = shaders[index].history ??= new ShaderHistory(shaders[index].steps);
  [here, chosen] = [null, 0];
  drawPasses();
  const trouble = shader.steps.findIndex(isTrouble);
  choose(shader.entryOf(trouble >= 0 ? trouble : Math.min(1, shader.steps.length - 1)));
}

function moveBy(lines) {
  const shown = items.filter((item) => !item.folded && !item.fault).map((item) => item.row);
  const at = Math.min(Math.max(shown.indexOf(here.row) + lines, 0), shown.length - 1);
  choose({ step: here.step, row: shown[at] });
}

function stepBy(direction) {
  const step = here.step + direction;
  if (shader.steps[step]) go((chosen && shader.find(step, chosen)) || shader.follow(here, step));
}

function search(direction) {
  const { rows } = shader.steps[here.step];
  const order = rows.map((_, distance) => (here.row + (distance + 1) * direction + rows.length) % rows.length);
  const row = order.find((at) => textOf(rows[at]).includes($("find").value));
  $("find").setCustomValidity(row === undefined ? "Not in this step" : "");
  if ($("find").reportValidity()) choose({ step: here.step, row });
}

const KEYS = {
  ArrowDown: () => moveBy(1),
  ArrowUp: () => moveBy(-1),
  PageDown: () => moveBy(25),
  PageUp: () => moveBy(-25),
  End: () => moveBy(Infinity),
  Home: () => moveBy(-Infinity),
  ArrowRight: () => stepBy(1),
  ArrowLeft: () => stepBy(-1),
  n: () => choose(shader.nextChange(here, 1)),
  p: () => choose(shader.nextChange(here, -1)),
  c: () => $("only").click(),
  s: () => $("split").click(),
  "/": () => $("find").select(),
};

function onKey(event) {
  if (event.target === $("find")) {
    $("find").setCustomValidity("");
    if (event.key === "Enter") search(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") $("code").focus();
  } else if (KEYS[event.key] && !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, pre"))) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

async function start() {
  const packed = Uint8Array.from(atob($("data").textContent), (character) => character.charCodeAt(0));
  shaders = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  if (!shaders.length) return $("step").append("There was no shader to show.");
  const troubleIn = ({ steps }) => steps.find(isTrouble)?.verdict;
  for (const one of shaders) $("shaders").add(new Option(troubleIn(one) ? `${one.title} (${troubleIn(one)})` : one.title));
  $("shaders").onchange = () => openShader($("shaders").selectedIndex);
  $("next").onclick = KEYS.n;
  $("previous").onclick = KEYS.p;
  $("only").onchange = $("split").onchange = () => go(here);
  $("code").onscroll = window.onresize = drawCode;
  document.onkeydown = onKey;
  openShader(Math.max(shaders.findIndex(troubleIn), 0));
  $("code").focus();
}

start();
