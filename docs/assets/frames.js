// Shows the frame that a figure's controls select. docs/sitekit/frames.py computed them all.

for (const figure of document.querySelectorAll("figure.frames")) {
  const { pieces, frames } = JSON.parse(figure.querySelector("script").textContent);
  const inputs = [...figure.querySelectorAll("input")];
  const position = (input) => Number(input.type === "checkbox" ? input.checked : input.value);

  const show = () => {
    const frame = frames[inputs.map(position).join(" ")];
    figure.querySelectorAll("[data-slot]").forEach((slot, index) => {
      slot.innerHTML = pieces[frame[index]];
    });
  };

  for (const button of figure.querySelectorAll("button[data-step]")) {
    button.addEventListener("click", () => {
      button.parentElement.querySelector("input").stepUp(button.dataset.step);
      show();
    });
  }
  figure.addEventListener("input", show);
  figure.querySelector("fieldset").disabled = false;
  // Going back or reloading can restore the controls without an input event.
  addEventListener("pageshow", show);
}

// A finger moves a slider as it lands. If it then scrolls the page instead, undo that.
addEventListener("pointerdown", ({ target }) => {
  if (target.type !== "range") return;
  const before = target.value;
  target.onpointercancel = () => {
    target.value = before;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  };
});
