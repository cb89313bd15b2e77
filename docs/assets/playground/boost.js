// The form that boosts a table. Python computes everything that it shows.

import { connectPlanes } from "./drawing.js";
import { changed, connect, fromText, holdJobsWhileTyping, setValue } from "./input.js";
import { fromQuery, fromShell, keep, kept, toQuery } from "./link.js";
import { optionFields, valueIn, withValue } from "./options.js";
import { addView, replyTo, state, update } from "./state.js";

const LAST_ROUND = 2 ** 31 - 1;
const NO_RUN = { slots: {}, rounds: 0 };
const NOT_STARTED = { slots: { notice: "Start Python to run this table." } };

const form = document.querySelector("#boost-form");
const fields = form.elements;
const slots = [...form.querySelectorAll("[data-slot]")];
const shownHtml = new Map(slots.map((slot) => [slot, slot.innerHTML]));

const current = () => state.boost.input;

function request(parts, round = state.boost.round) {
  const input = changed(current(), parts);
  keep(input.names ? "" : toQuery(input));
  update({ boost: { job: "boost", input, round }, export: null });
}

// New data start at their last round, with no flip. Their `origin` lasts until they are replaced,
// whatever is set or drawn.
function change(parts) {
  if (!parts.contents) {
    request(parts);
    return;
  }
  const exercise = fromShell(parts.text);
  const unpacked = exercise && { ...exercise, ...fromText(exercise.text) };
  request({ flipped: [], origin: Symbol(), ...parts, ...unpacked }, LAST_ROUND);
}

function restore(query) {
  const { round = LAST_ROUND, ...parts } = fromQuery(query) ?? {};
  if (parts.text === undefined || query === toQuery(current())) return;
  request({ ...parts, ...fromText(parts.text), origin: Symbol() }, round);
}

// The address gives up its table, or a reload would undo what the reader has done since.
function followLink() {
  const query = location.hash.slice(1);
  if (!fromQuery(query)) return;
  restore(query);
  history.replaceState(null, "", location.pathname);
}

function isSameTable() {
  return state.answers.boost?.request.input.origin === current().origin;
}

function canDraw() {
  return isSameTable() && Boolean(state.answers.boost.reply.canDraw) && !current().names;
}

function draw() {
  const { input, round } = state.boost;
  const reply = replyTo("boost") ?? (state.python === "off" ? NOT_STARTED : null);
  // Until the reply comes, the last one holds the layout open, unseen.
  const view = { ...NO_RUN, ...(reply ?? state.answers.boost?.reply) };
  form.ariaBusy = !reply;
  form.classList.toggle("no-run", !view.rounds);
  form.classList.toggle("no-key", !view.slots.working);
  form.querySelector(".error").textContent = reply?.error ?? "";
  for (const slot of slots) {
    const html = view.slots[slot.dataset.slot] ?? "";
    if (shownHtml.get(slot) !== html) slot.innerHTML = html;
    shownHtml.set(slot, html);
  }

  for (const field of optionFields) {
    const value = valueIn(input.options, field);
    if (field.type === "checkbox") field.checked = value === "true";
    else setValue(field, value);
  }
  fields.round.max = view.rounds || 1;
  fields.round.value = Math.min(round, view.rounds);
  fields.flip.checked = input.flipped.includes(fields.round.valueAsNumber);
  fields.flip.disabled = !(view.canFlip && isSameTable());
  fields.unflip.hidden = input.flipped.length === 0;
  fields.unflip.textContent = `Undo the flips (round ${input.flipped.join(", ")})`;
}

function goToRound(round) {
  const isLast = round >= Number(fields.round.max);
  update({ boost: { ...state.boost, round: isLast ? LAST_ROUND : Math.max(1, round) } });
}

for (const field of optionFields) {
  field.addEventListener("input", () => {
    const value = String(field.type === "checkbox" ? field.checked : field.value);
    if (field.type === "number") holdJobsWhileTyping();
    change({ options: withValue(current().options, field, value) });
  });
}
fields.round.addEventListener("input", () => goToRound(fields.round.valueAsNumber));
for (const button of form.querySelectorAll("[data-step]")) {
  const step = Number(button.dataset.step);
  button.addEventListener("click", () => goToRound(fields.round.valueAsNumber + step));
}
fields.flip.addEventListener("input", () => {
  const round = fields.round.valueAsNumber;
  const others = current().flipped.filter((other) => other !== round);
  change({ flipped: fields.flip.checked ? [...others, round] : others });
});
fields.unflip.addEventListener("click", () => change({ flipped: [] }));
addEventListener("hashchange", followLink);

// The page comes with the first example and its result.
const settings = { options: fields.options.defaultValue, flipped: [], origin: Symbol() };
const input = changed(fromText(fields.text.defaultValue), settings);
const first = { job: "boost", input, round: LAST_ROUND };
const firstSlots = Object.fromEntries(slots.map((slot) => [slot.dataset.slot, slot.innerHTML]));
const reply = { ...JSON.parse(form.dataset.view), slots: firstSlots };
update({ boost: first, answers: { boost: { request: first, reply } } });

connect(form, current, change);
addView(draw);
connectPlanes(form, canDraw, (text) => change({ ...fromText(text), origin: current().origin }));
restore(kept());
followLink();
