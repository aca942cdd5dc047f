// What a visitor does on the playground, and what they see.

import { deflateRawSync } from "node:zlib";

export const linkTo = (project) => `#${deflateRawSync(JSON.stringify(project)).toString("base64url")}`;

export class User {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Fragment shader" });
    this.output = page.getByRole("textbox", { name: "Translated source" });
    this.diagnostics = page.getByRole("region", { name: "Diagnostics" });
    this.notice = page.getByRole("status");
  }

  /** Waits until the translation and the picture have caught up. */
  settle() {
    return this.page.evaluate(async () => {
      for (let calm = 0; calm < 3; ) {
        await new Promise(requestAnimationFrame);
        calm = document.querySelector("main") && !document.querySelector("[aria-busy=true]") ? calm + 1 : 0;
      }
    });
  }

  async follow(hash) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          history.replaceState(null, "", "#");
          addEventListener("hashchange", resolve, { once: true });
          location.hash = hash;
        }),
      hash,
    );
    await this.settle();
  }

  start(glsl, rest = {}) {
    return this.follow(linkTo({ fragment: { glsl }, size: 128, ...rest }));
  }

  async type(glsl) {
    await this.editor.focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(glsl);
    await this.settle();
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async choose(name) {
    await this.page.getByRole("radio", { name }).check();
    await this.settle();
  }

  target(target) {
    return this.choose(new RegExp(` ${target}$`));
  }

  /** Fills in a field of any kind. */
  async set(label, value) {
    const field = this.page.getByLabel(label, { exact: true });
    if (typeof value === "boolean") await field.setChecked(value);
    else if (await field.evaluate((it) => it.tagName === "SELECT")) await field.selectOption(value);
    else await field.fill(value);
    await this.settle();
  }

  async showOptions(isShown) {
    if ((await this.page.getByLabel("Minify").isVisible()) !== isShown) await this.page.locator("summary").click();
  }

  /** Drops files on the editor, and waits for the notice that holds `expected`. */
  async drop(files, expected) {
    const dismiss = this.page.getByRole("button", { name: "Dismiss" });
    await dismiss.evaluateAll((buttons) => buttons[0]?.click());
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files) {
          transfer.items.add(
            new File([new Uint8Array(bytes)], name, { type: name.endsWith(".png") ? "image/png" : "" }),
          );
        }
        return transfer;
      },
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
    );
    await this.page.locator(".cm-content").first().dispatchEvent("drop", { dataTransfer });
    await this.notice.getByText(expected).waitFor();
    await this.settle();
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    const text = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
    return { name: download.suggestedFilename(), text };
  }

  /** All of it: the editor shows only what is on the screen. */
  async source() {
    return (await this.download("Download your GLSL")).text;
  }

  async copy(name) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(name);
    for (;;) {
      const text = await this.page.evaluate(() => navigator.clipboard.readText());
      if (text || /not let|too large/.test(await this.notice.textContent())) return text;
    }
  }

  /** The preview's RGBA, row by row from the top. */
  pixels() {
    return this.page
      .locator("canvas")
      .evaluate((canvas) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        context.drawImage(canvas, 0, 0);
        return btoa(
          Array.from(context.getImageData(0, 0, canvas.width, canvas.height).data, (it) =>
            String.fromCharCode(it),
          ).join(""),
        );
      })
      .then((base64) => Buffer.from(base64, "base64"));
  }

  async colorAt(x = 64, y = 64) {
    return [...(await this.pixels()).subarray(4 * (128 * y + x)).subarray(0, 3)];
  }

  markedLines(severity) {
    return this.page.locator(`.cm-line:has(.cm-lintRange-${severity})`).allTextContents();
  }
}
