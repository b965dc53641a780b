// Times level-I verification from bare bytes: node bench.js [OTHER.mjs ...]
//
// Each OTHER is a module that exports `verify(key, message, signature)`, which returns whether the signature is valid.
// All sides take turns, one signature at a time, so that a change in the machine's speed affects them alike.
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { PublicKey, Signature } from "./dist/verify/index.js";

const SCHEME = "sqisign-r3-1";
/** The first rounds let the host compile its optimised code. */
const [WARM_UP, SAMPLES] = [20, 200];

/** @typedef {(key: Uint8Array, message: Uint8Array, signature: Uint8Array) => boolean} Verify */

/** @type {Verify} */
function ours(key, message, signature) {
  PublicKey.fromBytes(SCHEME, key).verify(message, Signature.fromBytes(SCHEME, signature));
  return true;
}

const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

const vectors = new URL(`../../crates/sqisign-family/tests/vectors/${SCHEME}.jsonl`, import.meta.url);
/** @type {{ id: string, pk: string, msg: string, sig: string }[]} */
const cases = readFileSync(vectors, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const honest = cases.filter(({ id }) => id.startsWith("msg-"));

/** @type {{ name: string, verify: Verify, times: number[] }[]} */
const sides = [{ name: "isosign/verify", verify: ours, times: [] }];
for (const name of process.argv.slice(2)) {
  sides.push({ name, verify: (await import(pathToFileURL(name).href)).verify, times: [] });
}

for (let round = 0; round < WARM_UP + SAMPLES; ) {
  for (const { id, pk, msg, sig } of honest) {
    const [key, message, signature] = [Buffer.from(pk, "hex"), Buffer.from(msg, "hex"), Buffer.from(sig, "hex")];
    for (const { name, verify, times } of sides) {
      const start = performance.now();
      if (!verify(key, message, signature)) throw new Error(`${name} refused ${id}`);
      if (round >= WARM_UP) times.push(performance.now() - start);
    }
    round += 1;
  }
}

console.log(`Node ${process.version}; the module has ${statSync(new URL("dist/verify/core_bg.wasm", import.meta.url)).size} bytes`);
for (const { name, times } of sides) {
  const ratio = median(times.map((time, round) => time / (sides[0]?.times[round] ?? NaN)));
  console.log(`${median(times).toFixed(2).padStart(7)} ms  ${ratio.toFixed(2)} times ours  ${name}`);
}
