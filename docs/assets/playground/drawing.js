// Placing and removing points. Each is a line of the table, which docs/sitekit/playground reads.

import { addView, state, update } from "./state.js";

const SIZE = 10; // the coordinates go from 0 to this
const REACH = 0.8; // how near a point must be to be removed
const KEY_STEP = 0.5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

const clamp = (value) => Math.min(SIZE, Math.max(0, value));

// `setTable` gets the text of the table with the change.
export function connectPlanes(form, canDraw, setTable) {
  const { text, tool } = form.elements;
  const [low, high] = form.dataset.drawingRange.split(" ").map(Number);
  const surfaces = form.querySelectorAll(".surface");
  const [keyboardSurface] = surfaces;
  const isEnabled = () => state.python !== "off" && canDraw();

  function useTool(point) {
    setTable(edited(state.boost.input.text, tool.value, point));
    requestAnimationFrame(() => text.scrollTo(0, text.scrollHeight));
  }

  function click({ currentTarget, clientX, clientY }) {
    if (!isEnabled()) return;
    const box = currentTarget.querySelector("svg").getBoundingClientRect();
    const shares = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    if (shares.some((share) => share < 0 || share > 1)) return;
    useTool(shares.map((share) => clamp(low + share * (high - low))));
  }

  function press(event) {
    const arrow = ARROWS[event.key];
    if (!isEnabled() || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const moved = (at, axis) => clamp(at + KEY_STEP * arrow[axis]);
    if (arrow) update({ cursor: state.cursor.map(moved) });
    else useTool(state.cursor);
  }

  function draw() {
    form.classList.toggle("can-draw", isEnabled());
    keyboardSurface.tabIndex = isEnabled() ? 0 : -1;
    if (!isEnabled()) return;
    const picture = keyboardSurface.querySelector("svg");
    const [x, y] = state.cursor.map((at) => (100 * (at - low)) / (high - low));
    const cursor = `<circle class="cursor" cx="${x}%" cy="${100 - y}%" r="9"/>`;
    picture.querySelector(".cursor")?.remove();
    picture.insertAdjacentHTML("beforeend", cursor);
  }

  for (const surface of surfaces) surface.addEventListener("click", click);
  keyboardSurface.addEventListener("keydown", press);
  update({ cursor: [SIZE / 2, SIZE / 2] });
  addView(draw);
}

function edited(table, tool, [x1, x2]) {
  const [header, ...rows] = table.trim().split(/\s+/);
  if (tool === "remove") {
    const distances = rows.map((row) => {
      const [x, y] = row.split(",");
      return Math.hypot(x - x1, y - x2);
    });
    const least = Math.min(...distances);
    if (least <= REACH) rows.splice(distances.lastIndexOf(least), 1);
  } else {
    rows.push([Number(x1.toFixed(1)), Number(x2.toFixed(1)), tool].join(","));
  }
  return [header, ...rows, ""].join("\n");
}
