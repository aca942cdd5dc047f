import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A temporary working directory, which goes when the test `t` ends. */
export class Folder {
  constructor(t) {
    this.root = mkdtempSync(join(tmpdir(), "spv2sl-snapshot-"));
    t.after(() => rmSync(this.root, { recursive: true }));
  }

  path(name) {
    return join(this.root, name);
  }

  write(name, bytes) {
    writeFileSync(this.path(name), bytes);
  }

  copy(fromProject, name) {
    cpSync(join(root, fromProject), this.path(name), { recursive: true });
  }

  /** Changes a float constant in a module. */
  patch(name, from, to) {
    const bytes = readFileSync(this.path(name));
    bytes.writeFloatLE(to, bytes.indexOf(Buffer.from(Float32Array.of(from).buffer)));
    this.write(name, bytes);
  }

  /** Each file's name and bytes, apart from temporaries and diff images. */
  contents() {
    const names = readdirSync(this.root, { recursive: true }).filter((name) => !/\.spv2sl-|__diffs__/.test(name));
    const files = names.filter((name) => statSync(this.path(name)).isFile());
    return Object.fromEntries(files.map((name) => [name, readFileSync(this.path(name), "latin1")]));
  }

  /** Runs a line of `sh`, and returns what it printed on stderr. */
  run(line, status) {
    const done = spawnSync("sh", ["-c", line], { cwd: this.root, encoding: "utf8" });
    assert.equal(done.status, status, `${line}\n${done.stderr}`);
    return done.stderr;
  }
}
