// Brings the report's sliders, buttons and keys to life.

for (const pictures of document.querySelectorAll(".pictures")) {
  const slider = pictures.querySelector("input");
  if (!slider) continue;
  // Copied here, so that the page holds each picture once.
  const [left, right] = [...pictures.querySelectorAll("img")].map((picture) =>
    Object.assign(new Image(), { src: picture.src, alt: "" }),
  );
  slider.before(right, left);
  const wipe = () => slider.parentElement?.style.setProperty("--split", `${slider.value}%`);
  slider.addEventListener("input", wipe);
  wipe();
}

/**
 * Where the browser withholds the clipboard, the command is left selected.
 *
 * @param {Element} command
 * @returns {Promise<string>} What happened.
 */
async function copy(command) {
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(command);
    return "Selected";
  }
}

for (const button of document.querySelectorAll("button")) {
  const command = button.previousElementSibling;
  if (!command) continue;
  button.addEventListener("click", async () => {
    button.textContent = await copy(command);
    document.getElementById("status")?.replaceChildren(button.textContent);
  });
  button.addEventListener("blur", () => button.replaceChildren("Copy"));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !["j", "k"].includes(event.key)) return;
  const sections = [...document.querySelectorAll("section")];
  const current = sections.findIndex((section) => section.contains(document.activeElement));
  const next = sections[Math.max(0, current + (event.key === "j" ? 1 : -1))];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView();
});
