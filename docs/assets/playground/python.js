// Has the worker answer the state's requests, and draws the bar that starts and stops it.

import { JOBS, addView, replyTo, state, unanswered, update } from "./state.js";

const SLOW = 400; // ms; a quicker job is not announced
const LONG = 2000; // ms; a longer job that nobody waits for is worth a new start of Python

const bar = document.querySelector("#python");
const startButton = bar.querySelector("#start");
const stopButton = bar.querySelector("#stop");
const progress = bar.querySelector("progress");
const status = bar.querySelector("[role=status]");

let worker = null;
let timers = [];

export function start() {
  if (!worker) load();
}

function schedule() {
  const { python, running, runningFor, typing } = state;
  const [next] = typing ? [] : unanswered();
  if (running) {
    if (runningFor >= LONG && running.input !== state[running.job]?.input) load();
  } else if (next && python === "ready") {
    run(next);
  } else if (next && python === "halted") {
    load();
  }
}

// Python cannot be interrupted from outside, so the only way to end a job is to end its worker.
function endWorker() {
  timers.forEach(clearTimeout);
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = null;
}

function load() {
  endWorker();
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => halt(`Python could not start. ${event.message ?? ""}`);
  worker.postMessage({ page: location.href, archives: JSON.parse(bar.dataset.archives) });
  update({ python: "loading", downloaded: 0, running: null, runningFor: 0 });
}

async function run(request) {
  timers = [SLOW, LONG].map((runningFor) => setTimeout(update, runningFor, { runningFor }));
  update({ running: request });
  const { id, options, flipped, contents } = request.input;
  const { paths, files, error } = await contents;
  if (state.running !== request) return;
  const input = { id, paths, options, flipped };
  if (error) receive({ reply: { error } });
  else worker.postMessage({ request: { ...request, input }, files });
}

function receive({ downloaded, failure, reply }) {
  if (downloaded) {
    update({ downloaded });
  } else if (failure) {
    halt(`Python failed: ${failure.trim().split("\n").at(-1)}`);
  } else if (reply) {
    timers.forEach(clearTimeout);
    update({ answers: answered([state.running], reply), running: null, runningFor: 0 });
  } else {
    update({ python: "ready" });
  }
}

// What was under way gets the reason as its answer. Any other request starts a new worker.
function halt(whyHalted) {
  endWorker();
  const requests = unanswered().filter(({ job }) => !state.running || job === state.running.job);
  const answers = answered(requests, { error: whyHalted, halted: true });
  update({ python: "halted", whyHalted, answers, running: null, runningFor: 0 });
}

function answered(requests, reply) {
  const entries = requests.map((request) => [request.job, { request, reply }]);
  return { ...state.answers, ...Object.fromEntries(entries) };
}

function draw() {
  const { python, downloaded, runningFor } = state;
  const isWaiting = python === "loading" || runningFor >= SLOW;
  const isWanted = !worker || JOBS.some((job) => replyTo(job)?.halted);
  const message = {
    off: "",
    loading: downloaded < progress.max ? "Downloading Python…" : "Starting Python…",
    ready: isWaiting ? "Working…" : "Python is ready.",
    halted: state.whyHalted,
  }[python];

  if (status.textContent !== message) status.textContent = message;
  bar.ariaBusy = python === "loading" || (python !== "off" && unanswered().length > 0);
  progress.hidden = python !== "loading";
  progress.value = downloaded;
  startButton.disabled = false;
  startButton.hidden = isWaiting || !isWanted;
  if (python !== "off" && isWanted) startButton.textContent = "Run again";
  if (!isWaiting && document.activeElement === stopButton) startButton.focus();
  stopButton.hidden = !isWaiting;
}

startButton.addEventListener("click", () => {
  const kept = Object.entries(state.answers).filter(([, { reply }]) => !reply.halted);
  update({ answers: Object.fromEntries(kept) });
  start();
});
stopButton.addEventListener("click", () => halt("Stopped."));
addView(schedule);
addView(draw);
