// What both forms have: a box for text, examples, files that are chosen or dropped, and options.

import { contentsOf, contentsOfText } from "./files.js";
import { start } from "./python.js";
import { addView, state, update } from "./state.js";

const PAUSE = 300; // ms of no typing before a job starts
const MAX_CHARACTERS = 20_000; // a browser takes many seconds to lay out a long table in a box

let lastId = 0;
let pauseTimer;

// A new input. Python knows it by its `id`.
export function changed(input, changes) {
  return { ...input, ...changes, id: ++lastId };
}

// The parts of an input that hold its data.
export function fromText(text) {
  return { text, names: "", contents: contentsOfText(text) };
}

function fromFiles(sources) {
  const names = sources.map(({ name }) => name).join(", ");
  return { text: "", names, contents: contentsOf(sources) };
}

export function holdJobsWhileTyping() {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(update, PAUSE, { typing: false });
  update({ typing: true });
}

// Setting the value that a field already has would move its caret.
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

// `current` gives the form's input, and `change` takes new parts for it.
export function connect(form, current, change) {
  const { text, example, open, file: chooser, options } = form.elements;

  function onTyping(field, parts) {
    field.addEventListener("input", () => {
      holdJobsWhileTyping();
      change(parts(field.value));
    });
  }
  onTyping(text, fromText);
  onTyping(options, (value) => ({ options: value }));

  text.addEventListener("beforeinput", (event) => {
    const { value, selectionStart, selectionEnd } = text;
    const whole = value.slice(0, selectionStart) + (event.data ?? "") + value.slice(selectionEnd);
    if (whole.length <= Math.max(MAX_CHARACTERS, value.length) || !event.cancelable) return;
    event.preventDefault();
    change(fromFiles([new File([whole], "the pasted text")]));
  });
  example.addEventListener("change", () => {
    const { value, dataset } = example.selectedOptions[0];
    change({ ...fromText(value), options: dataset.options ?? "" });
  });
  open.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files.length > 0) change(fromFiles([...chooser.files]));
    chooser.value = ""; // so that the same file can be chosen again
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  form.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  form.addEventListener("drop", (event) => {
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    if (items.length === 0) return;
    event.preventDefault();
    change(fromFiles(items.map(folderOrFile)));
    start();
  });

  addView(() => {
    const input = current();
    form.querySelector("fieldset").disabled = state.python === "off";
    setValue(text, input.text);
    setValue(options, input.options);
    text.placeholder = input.names && `Using ${input.names}`;
    example.value = input.text; // no example is selected unless it has this text
  });
}

function folderOrFile(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? entry : item.getAsFile();
}
