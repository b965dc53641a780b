// .ci/wasm copies the tests beside an installed package, and says where the checkout and the program are.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const { ISOSIGN_CHECKOUT, ISOSIGN_PROGRAM } = process.env;
assert(ISOSIGN_CHECKOUT && ISOSIGN_PROGRAM, "set ISOSIGN_CHECKOUT and ISOSIGN_PROGRAM");

export const hex = (text) => Buffer.from(text, "hex");

export function vectors(name) {
  const file = join(ISOSIGN_CHECKOUT, "crates/sqisign-family/tests/vectors", `${name}.jsonl`);
  return readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
}

/** A directory in which the program runs. */
export function workspace() {
  const cwd = mkdtempSync(join(tmpdir(), "isosign-"));
  process.on("exit", () => rmSync(cwd, { recursive: true }));
  const spawn = (args) => spawnSync(ISOSIGN_PROGRAM, args, { cwd, encoding: "utf8" });
  return {
    path: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name)),
    write: (name, contents) => writeFileSync(join(cwd, name), contents),
    status: (...args) => spawn(args).status,
    run(...args) {
      const { status, stdout, stderr, error } = spawn(args);
      assert.equal(status, 0, error ?? stderr);
      return stdout;
    },
  };
}

/** Matches an error of exactly this class, so that a trap or a verdict does not pass for bad input. */
export const exactly = (type, pattern) => (error) => {
  assert.equal(error.constructor, type, error.stack);
  assert.match(error.message, pattern);
  return true;
};
