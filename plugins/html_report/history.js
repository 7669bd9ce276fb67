// One shader's steps, unpacked from their scripts, and the questions that the page asks of them.
// A row is a line as one step saw it: {kind, id, before, after, origin, heirs}. A side that it lacks is null,
// and `id` is 0 unless it is an instruction. A place is {step, row}, two indices.
"use strict";

const DEFINITION = /^\s*(?:con |div )?[\dx]+ +(%[\p{L}\p{N}_]+)\S* = /u;

const textOf = (row) => row.after ?? row.before;
const isChange = (row) => row.kind !== "kept" && row.kind !== "read";
const valueOf = (row) => DEFINITION.exec(textOf(row))?.[1];

function append(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

class ShaderHistory {
  constructor(steps) {
    this.steps = steps;
    this.events = new Map(); // by instruction, the places where something happened to it
    let lines = [];
    steps.forEach((step, index) => (lines = this.unpack(step, index, lines)));
  }

  unpack(step, index, earlier) {
    const lines = [];
    let taken = 0;
    Object.assign(step, { rows: [], counts: {}, otherLines: 0, copies: new Map(), replaces: new Map() });
    for (const entry of step.script) {
      if (typeof entry === "number") {
        for (const end = taken + entry; taken < end; taken++) {
          step.rows.push(earlier[taken]);
          lines.push(earlier[taken]);
        }
        continue;
      }
      const [kind, id, after, origin = 0, ...heirs] = entry;
      const before = ["kept", "changed", "removed", "left"].includes(kind) ? earlier[taken++].after : null;
      const row = { kind, id, before, after, origin, heirs };
      if (id && (kind !== "kept" || heirs.length)) append(this.events, id, { step: index, row: step.rows.length });
      if (kind === "copied") append(step.copies, origin, id);
      for (const heir of heirs) append(step.replaces, heir, id);
      if (isChange(row) && id) step.counts[kind] = (step.counts[kind] ?? 0) + 1;
      else if (isChange(row)) step.otherLines++;
      step.rows.push(row);
      if (after !== null) lines.push({ kind: "kept", id, before: after, after, origin: 0, heirs: [] });
    }
    step.instructions = lines.filter((line) => line.id).length;
    return lines;
  }

  rowAt({ step, row }) {
    return this.steps[step].rows[row];
  }

  // Where an instruction stands in a step, if it does. One that moved is found where it arrived.
  find(step, id) {
    const { rows } = this.steps[step];
    const places = (this.steps[step].places ??= rows.reduce(
      (found, row, at) => (row.id && (row.after !== null || !found.has(row.id)) ? found.set(row.id, at) : found),
      new Map(),
    ));
    return places.has(id) ? { step, row: places.get(id) } : null;
  }

  // The rows of the function around a place, as [start, end), and its name.
  functionAt({ step, row }) {
    const { rows } = this.steps[step];
    const opens = (at) => textOf(rows[at]).startsWith("impl ");
    let [start, end] = [row, row + 1];
    while (start > 0 && !opens(start)) start--;
    while (end < rows.length && !opens(end)) end++;
    return { start, end, name: opens(start) ? textOf(rows[start]).slice("impl ".length, -" {".length) : "" };
  }

  definitionOf(name, near) {
    const { start, end } = this.functionAt(near);
    const found = this.steps[near.step].rows.slice(start, end).find((row) => row.id && valueOf(row) === name);
    return found ? this.find(near.step, found.id) : null;
  }

  // The same place in another step: the instruction itself, what it became or came from, or else the nearest line.
  follow(place, step) {
    while (place.step !== step) place = this.hop(place, Math.sign(step - place.step));
    return place;
  }

  hop(place, direction) {
    const [side, otherSide] = direction > 0 ? ["after", "before"] : ["before", "after"];
    const { rows, copies, replaces } = this.steps[place.step];
    const { id, origin, heirs } = rows[place.row];
    const relatives = direction > 0 ? [...heirs, ...(copies.get(id) ?? [])] : [origin, ...(replaces.get(id) ?? [])];
    const step = place.step + direction;
    for (const relative of [id, ...relatives]) {
      const found = this.find(step, relative);
      if (found) return found;
    }
    let line = rows.slice(0, place.row).filter((row) => row[side] !== null).length;
    const row = this.steps[step].rows.findIndex((other) => other[otherSide] !== null && line-- === 0);
    return { step, row: row < 0 ? this.steps[step].rows.length - 1 : row };
  }

  // All that happened to an instruction, and before that to what it is a copy of.
  lifeOf(id) {
    const own = this.events.get(id).filter((place) => {
      const hasMoved = this.rowAt(place).kind === "left" && this.find(place.step, id).row !== place.row;
      return !hasMoved;
    });
    this.steps.forEach(({ copies }, step) => {
      if (copies.has(id) && !own.some((place) => place.step === step)) own.push(this.find(step, id));
    });
    own.sort((a, b) => a.step - b.step);
    const { kind, origin } = this.rowAt(own[0]);
    return kind === "copied" ? [...this.lifeOf(origin).filter((place) => place.step < own[0].step), ...own] : own;
  }

  // The next run of changes, in this step or a later one. With a direction of -1, the previous run.
  nextChange(from, direction) {
    for (let step = from.step; this.steps[step]; step += direction) {
      const leads = this.leadsOf(step).filter((row) => step !== from.step || (row - from.row) * direction > 0);
      if (leads.length) return { step, row: leads.at(direction > 0 ? 0 : -1) };
    }
    return null;
  }

  // Where each run of changes is entered: at its first instruction. Runs of labels and declarations alone only follow
  // from the others, so they count where a step has no others.
  leadsOf(step) {
    const { rows } = this.steps[step];
    const leads = [];
    rows.forEach((row, at) => {
      if (!isChange(row)) return;
      if (!at || !isChange(rows[at - 1])) leads.push(at);
      else if (row.id && !rows[leads.at(-1)].id) leads[leads.length - 1] = at;
    });
    const atInstructions = leads.filter((at) => rows[at].id);
    return atInstructions.length ? atInstructions : leads;
  }

  // Where a step is opened: at its first fault, or else its first changed instruction, or line.
  entryOf(step) {
    const { rows, faults } = this.steps[step];
    if (faults.length) return { step, row: faults[0][0] };
    const candidates = [(row) => isChange(row) && row.id && row.kind !== "left", isChange, (row) => row.id];
    return { step, row: candidates.map((test) => rows.findIndex(test)).find((row) => row >= 0) ?? 0 };
  }
}
