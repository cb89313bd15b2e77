// Answers each query with a list of hits for each page. MiniSearch finds and ranks them.

import MiniSearch from "../minisearch/index.js";
import { pieces, termsOf } from "./words.js";

const RANKING = {
  boost: { title: 1.5, anchor: 1, text: 1, page: 0.5, code: 0.2 },
  prefix: (term) => term.length >= 4,
  fuzzy: (term) => term.length >= 5 && 0.2,
  boostDocument: (location, term, section) => section.weight,
};
const HITS_PER_PAGE = 3;
const TEASER = { before: 16, length: 70 }; // in words and gaps

const index = new MiniSearch({
  idField: "location",
  fields: Object.keys(RANKING.boost),
  storeFields: ["title", "text", "code", "page", "weight"],
  tokenize: pieces,
  processTerm: termsOf,
});
const loaded = fetch("../../search/sections.json")
  .then((reply) => reply.json())
  .then((sections) => index.addAll(sections));
loaded.catch(reportError);

onmessage = async ({ data: query }) => {
  await loaded;
  const pages = Map.groupBy(index.search(query, RANKING), (hit) => hit.id.split("#")[0]);
  postMessage({ query, pages: [...pages].map(hitsOfPage) });
};

// The top of the page, and then its best sections.
function hitsOfPage([page, hits]) {
  const best = hits.slice(0, HITS_PER_PAGE);
  const title = { id: page, title: hits[0].page, text: "", code: "", score: 0, terms: [] };
  const top = best.find((hit) => hit.id === page) ?? title;
  return [...new Set([top, ...best])].map((hit) => ({
    location: hit.id,
    score: hit.score,
    title: marked(hit.title, hit.terms).join(""),
    teaser: teaser(marked(`${hit.text} ${hit.code}`, hit.terms)),
  }));
}

// The pieces of the text as HTML, with each match in <mark>.
function marked(text, terms) {
  return pieces(text).map((piece) => {
    const html = piece.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return termsOf(piece).some((term) => terms.includes(term)) ? `<mark>${html}</mark>` : html;
  });
}

function teaser(parts) {
  const start = Math.max(0, parts.findIndex((part) => part.startsWith("<mark>")) - TEASER.before);
  const end = start + TEASER.length;
  return (start > 0 ? "…" : "") + parts.slice(start, end).join("") + (end < parts.length ? "…" : "");
}
