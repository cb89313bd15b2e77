// What counts as a word, in English, Japanese and formulas, and which words are the same.

import { stemmer } from "../stemmer/index.js";

const SPELLINGS = new Map([
  ["α", "alpha"],
  ["β", "beta"],
  ["γ", "gamma"],
  ["ε", "epsilon"],
  ["η", "eta"],
  ["ln", "log"],
  ["sklearn", "scikit"],
  ["1/2", "half"],
  ["1⁄2", "half"], // what ½ is normalised to
  ["0.5", "half"],
]);
const ENGLISH_FILLER = new Set(
  `a an and are as at be by can do does for from get how i if in is it me my of on or should that
  the this to vs what when where which with`.split(/\s+/),
);
const JAPANESE_FILLER = /^\p{sc=Hiragana}{1,2}$/u;

const JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/u;
const LATIN = /\p{sc=Latin}[\p{sc=Latin}\d]*(?:_[a-z\d]{2,})*/u;
const NUMBER = /½|1\/2(?!\d)|\p{Nd}+(?:[.．]\p{Nd}+)?/u;
const WORD = RegExp(`(${NUMBER.source}|\\p{sc=Greek}|${LATIN.source}|${JAPANESE.source})`, "u");
const ACCENTS = /[\u0300-\u036f]/g;
const BRITISH_S = /(?<=..[iy])s(?=e|ing|ation)/;
const SEGMENTER = new Intl.Segmenter("ja", { granularity: "word" });

// The text cut into words and the gaps between them.
export function pieces(text) {
  const japanese = (run) => [...SEGMENTER.segment(run)].map((word) => word.segment);
  return text.split(WORD).flatMap((piece) => (JAPANESE.test(piece) ? japanese(piece) : piece));
}

// What a piece is indexed under. A name such as staged_predict also counts as its parts.
export function termsOf(piece) {
  if (!WORD.test(piece)) return [];
  const word = piece.normalize("NFKD").replace(ACCENTS, "").normalize().toLowerCase();
  return [...new Set([word, ...word.split("_")])]
    .filter((part) => !ENGLISH_FILLER.has(part) && !JAPANESE_FILLER.test(part))
    .map((part) => SPELLINGS.get(part) ?? stemmer(part.replace(BRITISH_S, "z")));
}
