// Verifies the three files that the user gives. A site that needs only levels I and III can import the smaller dist/verify.
import { InvalidSignatureError, PublicKey, Signature } from "../dist/all/index.js";

/** No key or signature file is this long, so one that is was put in the wrong place. */
const TEXT_LIMIT = 16 << 20;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));
const SLOTS = { file: "the file", key: "the public key", signature: "the signature" };

/** The check of the present inputs. A change of input aborts it. */
let running = new AbortController();

/**
 * Users' text is set as text, and characters that would hide or reorder it are spelt out.
 * @param {"waiting" | "valid" | "invalid" | "error"} state
 * @param {string} headline
 * @param {string} detail
 * @param {Record<string, string>} facts
 */
function show(state, headline, detail, facts = {}) {
  const visible = (/** @type {string} */ text) => text.replace(/[\p{Cc}\p{Cf}]/gu, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`);
  const tag = (/** @type {string} */ name, /** @type {string} */ text) =>
    Object.assign(document.createElement(name), { textContent: visible(text) });
  element("verdict").dataset.state = state;
  element("headline").textContent = headline;
  element("detail").textContent = visible(detail);
  element("facts").replaceChildren(...Object.entries(facts).flatMap(([term, value]) => [tag("dt", term), tag("dd", value)]));
}

/** @param {File} file */
async function contents(file) {
  if (file.size > TEXT_LIMIT) throw new Error(`${file.name} is too long to be a key or a signature`);
  return file.arrayBuffer();
}

/**
 * Reads the file in pieces, so that it may have any size.
 * @param {PublicKey} key
 * @param {File} file
 * @param {Signature} signature
 * @param {AbortSignal} signal
 */
async function verify(key, file, signature, signal) {
  const verifier = key.beginVerify(signature, { context: input("context").value });
  const reader = file.stream().pipeThrough(new TransformStream(), { signal }).getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) verifier.update(piece.value);
  verifier.finish();
}

/**
 * The key that signed, of those in a key file. The hint only decides which is tried first.
 * @param {PublicKey[]} keys
 * @param {File} file
 * @param {Signature} signature
 * @param {AbortSignal} signal
 */
async function signerAmong(keys, file, signature, signal) {
  const isHinted = (/** @type {PublicKey} */ key) => Number(key.fingerprint === signature.hint?.fingerprint);
  let refusal;
  for (const key of keys.sort((first, second) => isHinted(second) - isHinted(first))) {
    try {
      await verify(key, file, signature, signal);
      return key;
    } catch (error) {
      if (!(error instanceof InvalidSignatureError)) throw error;
      refusal ??= error;
    }
  }
  if (signature.hint?.prehash) {
    throw new Error(`the signature says that it is of a ${signature.hint.prehash} hash, and this page checks only signatures of files`);
  }
  if (signature.hint && !keys.some(isHinted)) {
    throw new InvalidSignatureError(`the signature says that it is from another key, ${signature.hint.fingerprint}`);
  }
  throw refusal;
}

async function check() {
  running.abort();
  const { signal } = (running = new AbortController());
  const [file, keyFile, signatureFile] = Object.keys(SLOTS).map((id) => {
    const chosen = input(id).files?.[0];
    input(id).parentElement?.classList.toggle("filled", chosen !== undefined);
    return chosen;
  });
  if (!file || !keyFile || !signatureFile) {
    const missing = Object.entries(SLOTS).filter(([id]) => !input(id).files?.length);
    show("waiting", "Waiting", `Add ${new Intl.ListFormat("en-GB").format(missing.map(([, words]) => words))}.`);
    return;
  }
  show("waiting", "Checking", "A large file takes a while.", { File: file.name });
  try {
    const keys = PublicKey.parseAll(await contents(keyFile));
    const signature = Signature.parse(await contents(signatureFile));
    const key = await signerAmong(keys, file, signature, signal);
    signal.throwIfAborted();
    const facts = { File: file.name, Scheme: signature.scheme, Fingerprint: key.fingerprint };
    show("valid", "✓ Valid signature", "This key signed this file, and the file has not changed since.", facts);
  } catch (error) {
    if (signal.aborted) return;
    const facts = { File: file.name, Cause: error instanceof Error ? error.message : String(error) };
    if (error instanceof InvalidSignatureError) {
      show("invalid", "✗ Not valid", "The file has changed, or the key, the signature or the context is the wrong one.", facts);
    } else {
      show("error", "Could not check", "There is no verdict, so do not trust the file.", facts);
    }
  }
}

/**
 * One file goes to the slot that it was dropped on. Otherwise the endings of the names decide.
 * @param {DragEvent} event
 */
function drop(event) {
  event.preventDefault();
  const files = Array.from(event.dataTransfer?.files ?? []);
  const under = event.target instanceof Element ? event.target.closest(".slot")?.querySelector("input") : undefined;
  const byName = (/** @type {File} */ { name }) => input(/\.pub$/i.test(name) ? "key" : /\.sig$/i.test(name) ? "signature" : "file");
  const places = new Map(files.map((file) => [files.length === 1 && under ? under : byName(file), file]));
  if (places.size < files.length) {
    running.abort();
    show("error", "Which file is which?", "Their names do not tell. Drop each on its own box.");
    return;
  }
  for (const [place, file] of places) {
    const transfer = new DataTransfer();
    transfer.items.add(file);
    place.files = transfer.files;
  }
  void check();
}

// All code has loaded. A policy can never be lifted, so from here on the browser refuses every request.
document.head.append(
  Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: "default-src 'none'" }),
);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", drop);
document.addEventListener("input", () => void check());
element("inputs").removeAttribute("disabled");
void check();
