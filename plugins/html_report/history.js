// One shader's steps, unpacked from their scripts, and the questions that the page asks of them.
// A row is a line as one step saw it: {kind, id, before, after, origin, heirs}. A side that it lacks is null,
// and `id` is 0 unless it is an instruction. A place is {step, row}, two indices.
"use strict";

const NAME = String.raw`%[\p{L}\p{N}_]+|\bssa_\d+`; // of a value, today and in the older syntax
const DEFINITION = new RegExp(String.raw`^\s*(?:(?:con|div|vec\d+|[\dx]+) +)*(${NAME})\S* = `, "u");
const LABEL = /^\s*(?:con |div )?block (\w+):/;
const FUNCTION = /^\s*impl (.*?) *\{/;

const textOf = (row) => row.after ?? row.before;
const isChange = (row) => row.kind !== "kept" && row.kind !== "read";
// A log may number a value anew in each dump, so a name holds on one side of a step only.
const definedBy = (text) => DEFINITION.exec(text ?? "")?.[1];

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
    Object.assign(step, { rows: [], counts: {}, otherLines: 0, copies: new Map(), replaces: new Map(), renames: new Map() });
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
    const opens = (at) => FUNCTION.test(textOf(rows[at]));
    let [start, end] = [row, row + 1];
    while (start > 0 && !opens(start)) start--;
    while (end < rows.length && !opens(end)) end++;
    return { start, end, name: FUNCTION.exec(textOf(rows[start]))?.[1] ?? "" };
  }

  definitionOf(name, side, near) {
    const { start, end } = this.functionAt(near);
    const found = this.steps[near.step].rows.slice(start, end).find((row) => row.id && definedBy(row[side]) === name);
    return found ? this.find(near.step, found.id) : null;
  }

  // What each value and block of the function around a place is called after the step; null if it has gone.
  renamesAt(place) {
    const { start, end } = this.functionAt(place);
    const step = this.steps[place.step];
    if (step.renames.has(start)) return step.renames.get(start);
    const nameIn = (text) => definedBy(text) ?? LABEL.exec(text ?? "")?.[1];
    const renames = new Map();
    for (const row of step.rows.slice(start, end).filter(({ before }) => nameIn(before))) {
      const { after } = row.id ? this.rowAt(this.find(place.step, row.id)) : row;
      renames.set(nameIn(row.before), nameIn(after) ?? null);
    }
    step.renames.set(start, renames);
    return renames;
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

  // The places where something happened to an instruction, one to a step.
  eventsOf(id) {
    const steps = new Set(this.events.get(id).map(({ step }) => step));
    this.steps.forEach(({ copies }, step) => copies.has(id) && steps.add(step));
    return [...steps].sort((a, b) => a - b).map((step) => this.find(step, id));
  }

  // What an instruction lives on as, if it does not last itself, and from which step. A function often stays for a
  // while after it was inlined, and so does a value whose uses have gone.
  heirOf(id) {
    const events = this.eventsOf(id);
    if (this.rowAt(events.at(-1)).after !== null) return null;
    const heirAt = (place) => this.steps[place.step].copies.get(id)?.[0] ?? this.rowAt(place).heirs.at(-1);
    const place = events.findLast(heirAt);
    return place && { id: heirAt(place), step: place.step };
  }

  // What an instruction is a copy of or was made in place of, and in which step.
  ancestorOf(id) {
    const [birth] = this.eventsOf(id);
    const { kind, origin } = this.rowAt(birth);
    const ancestor = kind === "copied" ? origin : this.steps[birth.step].replaces.get(id)?.[0];
    return ancestor && { id: ancestor, step: birth.step };
  }

  // The instruction at a place, through the whole history: `ids` has what stands for it in each step, and `events`
  // the places where something happened to it.
  lifeOf(place) {
    const ids = this.steps.map(() => this.rowAt(place).id);
    const walk = (direction, relativeOf, applies) => {
      let id = ids[place.step];
      let next = relativeOf(id);
      const seen = new Set([id]);
      for (let step = place.step + direction; this.steps[step]; step += direction) {
        while (next && applies(next, step) && !seen.has(next.id)) {
          seen.add((id = next.id));
          next = relativeOf(id);
        }
        ids[step] = id;
      }
    };
    walk(1, (id) => this.heirOf(id), (heir, step) => heir.step <= step);
    walk(-1, (id) => this.ancestorOf(id), (ancestor, step) => ancestor.step > step);
    const eventsById = new Map([...new Set(ids)].map((id) => [id, this.eventsOf(id)]));
    const event = (step) => eventsById.get(ids[step > place.step ? step - 1 : step]).find((at) => at.step === step);
    return { ids, events: ids.map((_, step) => event(step)).filter(Boolean) };
  }

  // The number of each row's line: in the log if the lines are its own, where a line that has gone has its old one.
  numbersOf(step) {
    const { rows, first_line } = this.steps[step];
    let [before, after] = [this.steps[step - 1]?.first_line, first_line || 1];
    return (this.steps[step].numbers ??= rows.map((row) => {
      const old = before && row.before !== null ? before++ : "";
      return row.after === null ? old : after++;
    }));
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
