// The main path of the playground and of the search, run by the page itself. It returns what it saw.

const $ = (selector) => document.querySelector(selector);
const slot = (name) => $(`[data-slot=${name}]`).textContent;

async function until(condition) {
  do {
    await new Promise((resolve) => setTimeout(resolve, 20));
    const status = $("#python [role=status]").textContent;
    if (/failed|could not/.test(status)) throw new Error(status);
  } while (!condition());
}

const answered = () => until(() => $("#python").ariaBusy === "false");

export async function mainPath(run) {
  const seen = {};
  await until(() => !$("#start").disabled);
  $("#start").click();
  await answered();
  $("[name=flip]").click();
  await answered();
  seen.flipped = slot("r");

  const files = new DataTransfer();
  files.items.add(new File([run], "run.json"));
  $("#check-form [name=file]").files = files.files;
  $("#check-form [name=file]").dispatchEvent(new Event("change"));
  await answered();
  seen.status = $(".report").dataset.status;

  $(".md-search__input").value = "αが負";
  $(".md-search__input").dispatchEvent(new Event("input"));
  await until(() => $(".md-search-result__link"));
  seen.found = $(".md-search-result__link").href;
  return seen;
}
