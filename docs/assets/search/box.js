// The theme's search box, answered by worker.js. The theme itself listens only for keys, and so
// would miss a paste or an input method.

const RETRY = 2000; // ms
const ROOT = new URL("../../", import.meta.url);

const box = document.querySelector(".md-search__input");
const message = document.querySelector(".md-search-result__meta");
const list = document.querySelector(".md-search-result__list");

let worker = null; // it starts on the first query

function search() {
  if (!box.value.trim()) {
    show("Type to start searching");
    return;
  }
  worker ??= start();
  worker.postMessage(box.value);
}

function start() {
  show("Loading the search…");
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data: { query, pages } }) => {
    if (query === box.value) show(`Matching pages: ${pages.length || "none"}`, pages);
  };
  // A worker remembers an import that failed, so only a new one can try again.
  started.onerror = (event) => {
    event.preventDefault();
    started.terminate();
    worker = null;
    show("The search could not be downloaded. Trying again…");
    setTimeout(search, RETRY);
  };
  return started;
}

function show(text, pages = []) {
  message.textContent = text;
  list.innerHTML = pages.map(pageHtml).join("");
}

function pageHtml(hits) {
  return `<li class="md-search-result__item">${hits.map(hitHtml).join("")}</li>`;
}

// Enter follows the link with the highest `data-md-score`.
function hitHtml({ location, title, teaser, score }) {
  const heading = location.includes("#") ? `<h2>${title}</h2>` : `<h1>${title}</h1>`;
  return `<a class="md-search-result__link" href="${new URL(location, ROOT)}" tabindex="-1"
    ><article class="md-search-result__article md-typeset" data-md-score="${score}"
    >${heading}${teaser}</article></a>`;
}

message.role = "status";
box.addEventListener("input", search);
box.addEventListener("focus", search); // the browser or the address may have filled the box
box.form.addEventListener("reset", () => setTimeout(search));
search();
