// The form that checks runs.

import { changed, connect, fromText } from "./input.js";
import { addView, replyTo, state, update } from "./state.js";

const form = document.querySelector("#check-form");
const report = form.querySelector(".report");

function change(parts) {
  const input = changed(state.check?.input, parts);
  update({ check: { job: "check", input } });
}

change({ ...fromText(""), options: "" });
connect(form, () => state.check.input, change);
addView(() => {
  const { text = "", error = "", status = "" } = replyTo("check") ?? {};
  const shown = error || text.trimEnd();
  if (report.textContent !== shown) report.textContent = shown;
  report.dataset.status = status;
});
