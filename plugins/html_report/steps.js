// Draws the tree of shaders, the list of passes, and what is said of the current step.
"use strict";

const WORDS = { made: "made", removed: "removed", changed: "changed", copied: "copied", arrived: "moved" };
const TROUBLE = ["differs", "failed", "invalid"]; // the gravest first

const isTrouble = (step) => TROUBLE.includes(step.verdict);
const troubleIn = (steps) => TROUBLE.find((verdict) => steps.some((step) => step.verdict === verdict));
const badge = (word) => (word ? [make("span", `verdict ${word}`, word)] : []);

// A real link, so that it can be copied or opened in another tab.
function entry(address, action, ...children) {
  const element = make("a", "entry", ...children);
  element.href = `#${new URLSearchParams(address)}`;
  element.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    action();
  };
  return element;
}

function drawShaders() {
  shaders.forEach(({ title, steps, group, is_variant }, index) => {
    const size = make("span", "count", counted(steps.length - 1, "step"));
    const element = entry({ shader: index }, () => openShader(index), make("span", "title", title), size, ...badge(troubleIn(steps)));
    element.classList.toggle("variant", is_variant);
    if (group && group !== shaders[index - 1]?.group) $("shaders").append(make("h3", "quiet", group));
    $("shaders").append(element);
  });
}

function countsOf(step, withWords) {
  const counts = Object.keys(WORDS).filter((kind) => step.counts[kind]).map((kind) => {
    const count = step.counts[kind].toLocaleString("en");
    return make("span", `count ${kind}`, withWords ? `${MARKS[kind]} ${count} ${WORDS[kind]}` : MARKS[kind] + count);
  });
  const other = step.otherLines ? counted(step.otherLines, "line") : "no change";
  return counts.length || step === shader.steps[0] ? counts : [make("span", "count", other)];
}

function markCurrent(list, index) {
  const entries = list.querySelectorAll(".entry");
  entries.forEach((element, at) => (element.ariaCurrent = at === index ? "true" : null));
  entries[index].scrollIntoView({ block: "nearest" });
  return entries;
}

function drawPasses() {
  const sizeOf = (step) => Object.keys(WORDS).reduce((sum, kind) => sum + (step.counts[kind] ?? 0), 0);
  const largest = shader.steps.reduce((most, step) => Math.max(most, sizeOf(step)), 1);
  const entries = shader.steps.map((step, index) => {
    const bar = make("span", "bar");
    bar.style.width = `${90 * Math.sqrt(sizeOf(step) / largest)}%`;
    const facts = make("span", "facts", ...countsOf(step), ...badge(step.is_link && "linked"), ...badge(step.verdict));
    return entry({ shader: shaderIndex, step: index }, () => openStep(index), make("span", "title", step.title), facts, bar);
  });
  $("passes").replaceChildren(...entries);
  markCurrent($("shaders"), shaderIndex);
}

function relatedStep([relation, key]) {
  const target = stepsByKey.get(key);
  if (!target) return make("p", "", `${relation} ${key}`);
  const { title, steps } = shaders[target.shader];
  return make("p", "", `${relation} `, link(`${title}, ${steps[target.step].title}`, () => openShader(target.shader, target.step)));
}

function command([purpose, line]) {
  const code = make("code", "", line);
  const copy = link("copy", () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(line);
  });
  return make("p", "command", `${purpose} (`, copy, "): ", code);
}

function drawDetails(step) {
  const faults = step.faults.map(([row, message]) => {
    const line = link(`Line ${shader.numbersOf(here.step)[row] || "that has gone"}`, () => choose({ step: here.step, row }));
    return make("p", "located", line, `: ${message}`);
  });
  const leads = [...faults, ...step.links.map(relatedStep), ...step.commands.map(command)];
  const parts = [...(leads.length ? [make("div", "", ...leads)] : []), ...(step.details ? [make("pre", "", step.details)] : [])];
  $("details").replaceChildren(...parts);
  Object.assign($("details"), { hidden: !parts.length, className: step.verdict });
}

function drawStep() {
  const step = shader.steps[here.step];
  const touched = new Set(life?.events.map((place) => place.step));
  markCurrent($("passes"), here.step).forEach((element, index) => element.classList.toggle("touches", touched.has(index)));
  $("step").textContent = step.title;
  $("step").href = `#${new URLSearchParams({ shader: shaderIndex, step: here.step })}`;
  const idle = make("span", "idle quiet", step.idle.length ? `Then no change: ${step.idle.join(", ")}` : "");
  idle.title = idle.textContent;
  const size = make("span", "count", `${counted(step.instructions, "instruction")}${here.step ? " after it" : ""}`);
  size.hidden = step.verdict === "invalid" && !step.instructions; // text that could not be read is not counted
  $("legend").replaceChildren(...badge(step.verdict), ...countsOf(step, true), size, idle);
}
