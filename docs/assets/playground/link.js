// A table and its settings as text. A link holds it after "#", which is never sent to a server.

import { optionFields, withValue } from "./options.js";

export function toQuery({ text, options, flipped }) {
  return String(new URLSearchParams({ table: text, options, flipped }));
}

// Null if the query has no table.
export function fromQuery(query) {
  const parts = new URLSearchParams(query);
  if (!parts.has("table")) return null;
  const roundsIn = (name) => (parts.get(name)?.match(/[1-9]\d{0,8}/g) ?? []).map(Number);
  let options = parts.get("options") ?? "";
  for (const field of optionFields) {
    if (parts.has(field.name)) options = withValue(options, field, parts.get(field.name));
  }
  const [round] = roundsIn("round");
  return { text: parts.get("table"), options, flipped: roundsIn("flipped"), round };
}

// A table and its options, if the text is a shell's block as on the teachers' page. Else null.
export function fromShell(text) {
  const found = text.match(/^\s*cat > (\S+) <<'END'\n([^]*\n)END\nadaboost trace \1\b(.*)\s*$/);
  return found && { text: found[2], options: found[3].trim() };
}

// The tab keeps a query over a reload, unless the reader has turned storage off.
export function keep(query) {
  try {
    sessionStorage.setItem(location.pathname, query);
  } catch {}
}

export function kept() {
  try {
    return sessionStorage.getItem(location.pathname) ?? "";
  } catch {
    return "";
  }
}
