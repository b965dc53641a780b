// @ts-check
// Runs the probe's WebAssembly module between standard input and output.
const fs = require("node:fs");

/** @type {(start: number, length: number) => Uint8Array} */
const view = (start, length) => new Uint8Array(exported.memory.buffer, start, length);
/** @type {Record<string, (start: number, length: number) => void>} */
const host = {
  read: (start, length) => view(start, length).set(fs.readFileSync(0)),
  write: (start, length) => fs.writeFileSync(1, view(start, length)),
};
/** @type {any} */
const exported = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])), { host }).exports;
exported.run();
