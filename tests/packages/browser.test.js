import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { basename, join } from "node:path";
import test, { after } from "node:test";
import { translate } from "spv2sl";
import { build, createServer, preview } from "vite";
import { launch, open } from "./chromium.js";
import { folder, load } from "./support.js";

const browser = await launch();
after(() => browser.close());

const module = load("tint.frag.spv");
const page = (from) => `<pre></pre><script type="module">
  import { render, translate } from "${from}";
  const module = new Uint8Array([${[...module]}]);
  document.querySelector("pre").textContent = translate(module, { target: "sksl" }).source;
  window.draw = async () => (await render(module, { width: 3, height: 2 })).data.length;
</script>`;

async function check(url) {
  const tab = await open(browser, url);
  assert.equal(await tab.locator("pre:not(:empty)").textContent(), translate(module, { target: "sksl" }).source);
  const loaded = () =>
    tab.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  assert.doesNotMatch(await loaded(), /render[^,]*\.wasm(,|$)/);
  assert.equal(await tab.evaluate(() => window.draw()), 24);
}

test("in a plain page, from a server that does not know WebAssembly's type", async (t) => {
  const root = folder({ "index.html": page("/node_modules/spv2sl/dist/index.js") });
  const server = createHttpServer(async ({ url }, response) => {
    const type = { js: "text/javascript", html: "text/html" }[url.split(".").pop()] ?? "application/octet-stream";
    const body = await readFile(join(".", url)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  await check(`http://127.0.0.1:${server.address().port}/${basename(root)}/index.html`);
});

const place = { port: 0, host: "127.0.0.1" };
const settings = (html) => ({
  root: folder({ "index.html": html }),
  configFile: false,
  logLevel: "silent",
  preview: place,
});

async function served(html, t) {
  const config = settings(html);
  await build(config);
  const server = await preview(config);
  t.after(() => server.close());
  return server.resolvedUrls.local[0];
}

test("in a bundle", async (t) => check(await served(page("spv2sl"), t)));

test("in Vite's server, which bundles dependencies ahead", async (t) => {
  const server = await createServer({
    ...settings(page("spv2sl")),
    server: place,
    optimizeDeps: { include: ["spv2sl"] },
  });
  t.after(() => server.close());
  await check((await server.listen()).resolvedUrls.local[0]);
});

test("GLSL compiles in a browser, also after a mistake", async (t) => {
  const html = `<pre></pre><script type="module">
    import { loadGlslCompiler } from "spv2sl/glsl";
    const compiler = await loadGlslCompiler();
    const attempt = (body) => {
      try {
        return compiler.compile("#version 450\\nvoid main() {\\n" + body + "}", { stage: "vertex" }).module[0];
      } catch ({ code, diagnostic }) {
        return code + ":" + diagnostic.location.line;
      }
    };
    document.querySelector("pre").textContent = ["wrong;", ""].map(attempt);
  </script>`;
  const tab = await open(browser, await served(html, t));
  assert.equal(await tab.locator("pre:not(:empty)").textContent(), "compile:3,3");
});
