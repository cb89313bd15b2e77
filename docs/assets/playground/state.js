// Everything that the page knows. An event changes it with `update`, and the views draw it.
//
// A form's input is never changed, only replaced. A request names its input, and an answer names
// its request, so a view can always tell whether a result belongs to what the form now holds.

export const JOBS = ["export", "boost", "check"];

export let state = {
  boost: null, // for each job, the request that the reader wants answered: { job, input, ... }
  export: null,
  check: null,
  answers: {}, // for each job, the latest { request, reply }
  typing: false,
  cursor: null, // on the plane, for the keyboard
  copied: null, // { input, message, text }
  python: "off", // or "loading", "ready" or "halted"
  whyHalted: "",
  downloaded: 0, // bytes
  running: null, // a request
  runningFor: 0, // ms, at least
};

const views = [];
let isDrawn = true;

export function addView(draw) {
  views.push(draw);
}

// The views run once, after all the changes that an event makes.
export function update(changes) {
  state = { ...state, ...changes };
  if (isDrawn) queueMicrotask(drawAll);
  isDrawn = false;
}

function drawAll() {
  isDrawn = true;
  for (const draw of views) draw();
}

// The latest reply for the job's present input, if there is one.
export function replyTo(job) {
  const answer = state.answers[job];
  return answer?.request.input === state[job]?.input ? answer?.reply : undefined;
}

export function unanswered() {
  const requests = JOBS.map((job) => state[job]).filter((request) => request && !isBlank(request));
  return requests.filter((request) => state.answers[request.job]?.request !== request);
}

// A checker with nothing in it has nothing to say.
function isBlank({ job, input }) {
  return job === "check" && !input.names && !input.text.trim();
}
