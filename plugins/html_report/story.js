// Tells the history of the chosen instruction, and shows its place in the neighbouring steps.
"use strict";

const LISTED = 8; // instructions named in a sentence, before the rest is counted
const HELP = [
  ["↑ ↓", "choose a line"],
  ["← →", "follow it into the previous or next step"],
  ["n p", "the next or previous change"],
  ["[ ]", "the previous or next shader"],
];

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
      return ["Read from the ", link(shader.steps[0].key ? "first dump" : "input", () => go(place)), ...within(place)];
    case "made":
      if (replaces.has(row.id)) return ["Made by ", pass, " in place of ", ...to(replaces.get(row.id))];
      return ["Made by ", pass, ...(row.origin ? [" for ", ...to([row.origin])] : [])];
    case "copied":
      return ["Copied by ", pass, " from ", ...to([row.origin]), ...within(shader.find(place.step, row.origin))];
    case "changed":
      const change = codeOf(place, ["before", "after"], squeezed);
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

function drawStory() {
  if (!life) {
    const help = HELP.map(([keys, action]) => make("p", "quiet", make("kbd", "", keys), ` ${action}`));
    return $("story").replaceChildren(make("p", "", "Choose an instruction, or a value that it reads, for its history."), ...help);
  }
  const sentences = life.events.map((place) => make("li", place.step === here.step ? "now" : "", ...sentenceOn(place), "."));
  const last = chosenAt(shader.steps.length - 1);
  if (last && shader.rowAt(last).after !== null) sentences.push(make("li", "", "It is still there at the end."));
  const current = chosenAt(here.step);
  const heading = make("h3", "", make("code", "", squeezed(textOf(shader.rowAt(current ?? chosen)))));
  if (!current) heading.append(make("span", "note", "not in this step"));
  if (isFollowing) heading.append(make("span", "note", "a click on a pass follows it; ", make("kbd", "", "Esc"), " lets go"));
  $("story").replaceChildren(heading, make("ol", "", ...sentences));
}

function neighbour(label, step) {
  if (!shader.steps[step]) return make("div", "", make("h3", "quiet", `${label}: none`));
  const { title, rows } = shader.steps[step];
  const place = chosenAt(step) ?? shader.follow(here, step);
  const near = [-2, -1, 0, 1, 2].map((offset) => place.row + offset).filter((row) => rows[row]);
  // Deep nesting would push the lines out of so narrow a pane.
  const texts = near.flatMap((row) => [rows[row].before, rows[row].after]).filter(Boolean);
  const indent = Math.min(...texts.map((text) => text.search(/\S|$/)));
  const code = make("div", "code", ...near.map((row) => rowElement({ step, row }, { isCursor: row === place.row, indent })));
  return make("div", "", make("h3", "", `${label}: `, link(title, () => go(place))), code);
}
