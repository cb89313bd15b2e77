// Copies the table's answer key, or a link to it.

import { toQuery } from "./link.js";
import { addView, replyTo, state, update } from "./state.js";

const MAX_LINK = 8000; // characters

const form = document.querySelector("#boost-form");
const { uncopied, round } = form.elements;

// If the browser refuses, a box shows the text for the reader to copy.
async function copy({ text, error }) {
  const { input } = state.boost;
  if (error) {
    update({ copied: { input, message: error } });
    return;
  }
  try {
    await navigator.clipboard.writeText(text);
    update({ copied: { input, message: "Copied." } });
  } catch {
    update({ copied: { input, message: "Copy the selected text.", text } });
  }
}

function link({ names, ...input }) {
  const text = new URL(`#${toQuery(input)}&round=${round.value}`, location).href;
  if (!names && text.length <= MAX_LINK) return { text };
  return { error: "A link can hold only a small table, typed or pasted." };
}

for (const button of form.querySelectorAll("[data-copy-as]")) {
  const format = button.dataset.copyAs;
  button.addEventListener("click", () => {
    const { input } = state.boost;
    update({ copied: null, export: format === "link" ? null : { job: "export", input, format } });
    if (format === "link") copy(link(input));
  });
}

addView(function deliver() {
  if (!state.export || state.answers.export?.request !== state.export) return;
  const reply = replyTo("export");
  update({ export: null });
  copy(reply);
});

addView(function draw() {
  const { message = "", text = "" } = state.copied?.input === state.boost.input ? state.copied : {};
  form.querySelector(".copied").textContent = message;
  uncopied.hidden = !text;
  if (uncopied.value === text) return;
  uncopied.value = text;
  if (text) uncopied.select();
});
