// Importing this file starts the WebAssembly module that lies beside it.
import init from "./core.js";

const url = new URL("core_bg.wasm", import.meta.url);
// Node cannot fetch a file. A bundler would try to follow an `import` of its file system.
const isOnDisk = url.protocol === "file:" && typeof process !== "undefined";
await init({ module_or_path: isOnDisk ? process.getBuiltinModule("node:fs").readFileSync(url) : url });
