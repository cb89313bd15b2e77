// A setting such as the number of rounds is kept once, in the text of the options. Its field only
// reads and writes that text.

export const optionFields = document.querySelectorAll("#boost-form [data-default]");

function pattern({ name, type }) {
  const value = type === "checkbox" ? "" : String.raw`(?:=(\S*)|\s+(?!--)(\S+))?`;
  return RegExp(String.raw`(?:^|\s+)--${name}${value}(?!\S)`, "g");
}

// What the options say for a field. For a checkbox it is "true" or "false".
export function valueIn(options, field) {
  const found = [...options.matchAll(pattern(field))].at(-1); // as for the command, the last wins
  if (!found) return field.dataset.default;
  return field.type === "checkbox" ? "true" : (found[1] ?? found[2] ?? "").replace(/["']/g, "");
}

export function withValue(options, field, value) {
  const others = options.replace(pattern(field), "").trim();
  if (value === field.dataset.default) return others;
  const written = field.type === "checkbox" ? "" : value ? ` ${value}` : "=";
  return `${others} --${field.name}${written}`.trim();
}
