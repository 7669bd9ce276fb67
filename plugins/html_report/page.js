// The reader's place, and what moves it: the mouse, the keyboard and the page's address.
"use strict";

let shaders; // as the Python side wrote them
const stepsByKey = new Map(); // {shader, step}, two indices
let shaderIndex;
let shader; // its ShaderHistory
let here; // the place of the cursor
let chosen; // the place at which an instruction was chosen, if one is
let life; // of that instruction
let isFollowing; // whether the reader chose it, and not the page as it opened a step
let addressTimer;

const chosenAt = (step) => (life ? shader.find(step, life.ids[step]) : null);

// Put the cursor at a place. It stays at its height on the screen if it changes step, and else comes into sight.
function go(place) {
  const [code, earlier] = [$("code"), here];
  const height = earlier ? cursorTop() - code.scrollTop : -1;
  const isNewStep = earlier?.step !== place.step;
  here = place;
  if (isNewStep) {
    opened = new Set();
    drawDetails(shader.steps[place.step]);
  }
  drawStep();
  highlight();
  layOut();
  const isInSight = (top) => top >= 0 && top <= code.clientHeight - 2 * LINE;
  if (isNewStep || !isInSight(cursorTop() - code.scrollTop)) {
    const isAdjacent = !isNewStep && Math.abs(earlier.row - place.row) <= 1;
    const keepsHeight = isInSight(height) && (isAdjacent || (isNewStep && height < code.clientHeight / 2));
    code.scrollTop = cursorTop() - (keepsHeight ? height : code.clientHeight / 4);
  }
  drawCode();
  drawStory();
  $("neighbours").replaceChildren(neighbour("Step before", here.step - 1), neighbour("Step after", here.step + 1));
  // Browsers ignore a page that changes its address at the pace of a held key.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 100);
}

function setChosen(place, follows) {
  chosen = place && shader.rowAt(place).id ? place : null;
  life = chosen && shader.lifeOf(chosen);
  isFollowing = Boolean(chosen && follows);
}

function choose(place, follows = true) {
  if (!place) return;
  setChosen(place, follows);
  go(place);
}

// A value that the reader chose is followed there. Otherwise the step opens at its fault or its first change.
function openStep(step) {
  if (isFollowing) go(chosenAt(step) ?? shader.entryOf(step));
  else if (!shader.steps[step].faults.length && life?.events.some((place) => place.step === step)) go(chosenAt(step));
  else choose(shader.entryOf(step), false);
}

function loadShader(index) {
  shaderIndex = index;
  shader = shaders[index].history ??= new ShaderHistory(shaders[index].steps);
  here = null;
  drawPasses();
}

function openShader(index, step) {
  if (!shaders[index]) return;
  loadShader(index);
  const trouble = troubleIn(shader.steps);
  step ??= trouble ? shader.steps.findIndex(({ verdict }) => verdict === trouble) : Math.min(1, shader.steps.length - 1);
  choose(shader.entryOf(step), false);
}

function writeAddress() {
  const address = new URLSearchParams({ shader: shaderIndex, step: here.step, row: here.row });
  if (isFollowing) address.set("follow", `${chosen.step}.${chosen.row}`);
  history.replaceState(null, "", `#${address}`);
}

// An address may be from an earlier page of this name, so whatever part of it fits is used.
function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [index, step, row] = ["shader", "step", "row"].map((name) => Number(address.get(name) ?? NaN));
  if (!shaders[index]) {
    const trouble = troubleIn(shaders.flatMap(({ steps }) => steps));
    return openShader(shaders.findIndex(({ steps }) => troubleIn(steps) === trouble));
  }
  openShader(index, shaders[index].steps[step] && step);
  const exists = (place) => shader.steps[place.step]?.rows[place.row];
  if (!exists({ step, row })) return;
  const [fromStep, fromRow] = (address.get("follow") ?? "").split(".").map(Number);
  const followed = { step: fromStep, row: fromRow };
  if (exists(followed)) setChosen(followed, true);
  else setChosen({ step, row }, false);
  go({ step, row });
}

function moveBy(lines) {
  const shown = items.filter((item) => !item.folded && !item.fault).map((item) => item.row);
  const at = Math.min(Math.max(shown.indexOf(here.row) + lines, 0), shown.length - 1);
  choose({ step: here.step, row: shown[at] });
}

function stepBy(direction) {
  const step = here.step + direction;
  if (shader.steps[step]) go(chosenAt(step) ?? shader.follow(here, step));
}

// Each fault of each shader, as [shader, step, row]. A step whose trouble has no line has the row -1.
function faultPlaces() {
  const rowsOf = ({ faults }) => (faults.length ? [...new Set(faults.map(([row]) => row))].sort((a, b) => a - b) : [-1]);
  return shaders.flatMap(({ steps }, index) =>
    steps.flatMap((step, at) => (isTrouble(step) ? rowsOf(step).map((row) => [index, at, row]) : [])),
  );
}

function nextFault(direction) {
  const places = direction > 0 ? faultPlaces() : faultPlaces().reverse();
  const distance = ([index, step, row]) => index - shaderIndex || step - here.step || (row < 0 ? 0 : row - here.row);
  const [index, step, row] = places.find((place) => distance(place) * direction > 0) ?? places[0] ?? [];
  if (index === undefined) return;
  if (index !== shaderIndex) loadShader(index);
  choose(row < 0 ? shader.entryOf(step) : { step, row }, false);
}

// Spacing and case do not count, but a space at the end stands for the end of a word.
function patternFor(typed) {
  const tokens = (typed.match(/\w+|\S/gu) ?? []).map((token) => token.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  return new RegExp(tokens.join("\\s*") + (/\w\s+$/.test(typed) ? "\\b" : ""), "i");
}

function search(direction) {
  const { rows } = shader.steps[here.step];
  const pattern = patternFor($("find").value);
  const order = rows.map((_, distance) => (here.row + (distance + 1) * direction + rows.length) % rows.length);
  const row = order.find((at) => pattern.test(textOf(rows[at])));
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
  Escape: () => {
    setChosen(null);
    go(here);
  },
  n: () => choose(shader.nextChange(here, 1), false),
  p: () => choose(shader.nextChange(here, -1), false),
  e: () => nextFault(1),
  E: () => nextFault(-1),
  "]": () => openShader(shaderIndex + 1),
  "[": () => openShader(shaderIndex - 1),
  c: () => $("only").click(),
  s: () => $("split").click(),
  "/": () => $("find").select(),
};

function onKey(event) {
  if (event.target === $("find")) {
    $("find").setCustomValidity("");
    if (event.key === "Enter") search(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") $("code").focus();
  } else if (KEYS[event.key] && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

async function start() {
  const packed = Uint8Array.from(atob($("data").textContent), (character) => character.charCodeAt(0));
  shaders = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  if (!shaders.length) return $("step").append("There was no shader to show.");
  shaders.forEach(({ steps }, index) => steps.forEach(({ key }, step) => stepsByKey.set(key, { shader: index, step })));
  drawShaders();
  $("next").onclick = KEYS.n;
  $("previous").onclick = KEYS.p;
  Object.assign($("fault"), { onclick: KEYS.e, hidden: !faultPlaces().length });
  $("only").onchange = $("split").onchange = () => go(here);
  $("code").onscroll = window.onresize = drawCode;
  document.onkeydown = onKey;
  window.onhashchange = readAddress;
  readAddress();
  $("code").focus();
}

start();
