// Serves jobs in one Firefox page, on Mesa. Usage: xvfb-run -a node firefox.js
// Playwright drives only its own build of Firefox, so the page fetches its jobs from a server on the loopback address.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { inTime, serve } from "./serve.js";

const PREFERENCES = {
  "webgl.force-enabled": true,
  "webgl.sanitize-unmasked-renderer": false,
  "dom.max_script_run_time": 0,
  "network.http.response.timeout": 0,
  // The page needs no network, and a first run would show other pages in front of it.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

// Runs in the page. Each answer that it posts gets the next request in return.
async function work() {
  const post = async (path, body) => (await fetch(path, { method: "POST", body })).text();
  try {
    globalThis.requireDriver("llvmpipe");
    for (let reply = ""; ; ) reply = globalThis.answer(await post("/answer", reply));
  } catch (error) {
    await post("/failure", `${error}`);
  }
}

const scripts = ["page.js", "webgl.js"].map((name) => readFileSync(new URL(name, import.meta.url), "utf8"));
const server = createServer(async (request, response) => {
  if (request.url === "/failure") throw new Error(await text(request));
  if (request.url === "/answer") return server.emit("answer", await text(request), response);
  response.setHeader("Content-Type", "text/html; charset=utf-8");
  response.end(`<!doctype html><script>${scripts.join("\n")}\n(${work})();</script>`);
});
await once(server.listen(0, "127.0.0.1"), "listening");

const profile = mkdtempSync(join(tmpdir(), "spv2sl-firefox-"));
const preferences = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
writeFileSync(join(profile, "user.js"), preferences.join(""));
const address = `http://127.0.0.1:${server.address().port}/`;
const firefox = spawn("firefox-esr", ["--no-remote", "--profile", profile, address], {
  env: { ...process.env, HOME: profile, LIBGL_ALWAYS_SOFTWARE: "1", MOZ_ENABLE_WAYLAND: "0" },
  stdio: "ignore",
});
process.on("exit", () => {
  firefox.kill("SIGKILL");
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
});

let [, waiting] = await inTime("starting Firefox", once(server, "answer"));
await serve(async (request) => {
  waiting.end(request);
  const [reply, next] = await once(server, "answer");
  waiting = next;
  return reply;
});
process.exit();
