// The example page and both entry points, in headless Chromium. ISOSIGN_SCREENSHOTS names a directory for pictures of the page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";

import { PublicKey } from "isosign";
import { chromium } from "playwright-core";

import { workspace } from "./common.js";

const files = workspace();
files.write("app.tar", Buffer.alloc(3_000_001, "release"));
for (const name of ["vendor", "other"]) files.run("keygen", "--out", name);
files.run("sign", "--key", "vendor.key", "app.tar");
files.run("sign", "--key", "vendor.key", "--context", "firmware", "--out", "firmware.sig", "app.tar");
const { fingerprint } = PublicKey.parse(files.read("vendor.pub"));

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const served = [];
const server = createServer(async (request, response) => {
  served.push(`${request.method} ${request.url}`);
  const path = new URL(request.url, "http://localhost").pathname;
  const body = path === "/blank.html" ? "" : await readFile(new URL(`../..${path}`, import.meta.resolve("isosign"))).catch(() => null);
  response.writeHead(body === null ? 404 : 200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({ executablePath: process.env.ISOSIGN_CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  server.close();
});

/** Runs a test on the loaded page, which must make no further request. */
function onPage(name, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 960, height: 720 } });
    const [errors, requests] = [[], []];
    page.on("pageerror", (error) => errors.push(error));
    // Chromium starts to intercept file pickers some time after the first listener is added.
    page.on("filechooser", () => {});
    await page.goto(`${origin}/example/index.html`);
    await page.waitForSelector("#file:enabled");
    assert(served.includes("GET /dist/all/core_bg.wasm"));
    served.length = 0;
    page.on("request", (request) => requests.push(request.url()));
    await body(page, requests);
    assert.deepEqual({ errors, requests, served }, { errors: [], requests: [], served: [] });
    await page.close();
  });
}

async function verdict(page, state, picture) {
  await page.waitForSelector(`#verdict[data-state=${state}]`);
  const directory = process.env.ISOSIGN_SCREENSHOTS;
  if (directory && picture) await page.screenshot({ path: join(directory, `${picture}.png`), caret: "initial" });
  return page.innerText("#verdict");
}

async function pick(page, chosen) {
  for (const [id, file] of Object.entries(chosen)) await page.setInputFiles(`#${id}`, typeof file === "string" ? files.path(file) : file);
}

/** Drags files from outside the browser onto an element. */
async function drop(page, selector, ...names) {
  const { x, y } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: names.map(files.path), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: x + 4, y: y + 4, data });
}

const named = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });
const HONEST = { file: "app.tar", key: "vendor.pub", signature: "app.tar.sig" };

onPage("three files dropped together get a verdict", async (page) => {
  assert.match(await verdict(page, "waiting", "waiting"), /Add the file, the public key and the signature/);
  await drop(page, "h1", "app.tar.sig", "app.tar", "vendor.pub");
  assert.match(await verdict(page, "valid", "valid"), new RegExp(`Valid signature[^]*app.tar[^]*sqisign-r3-1[^]*${fingerprint}`));
  await drop(page, "h1", "vendor.pub", "other.pub");
  assert.match(await verdict(page, "error"), /Which file is which/);
});

onPage("one file goes to the box that it is dropped on", async (page) => {
  files.write("team.txt", Buffer.concat([files.read("other.pub"), files.read("vendor.pub")]));
  await drop(page, "label[for=key]", "team.txt");
  await drop(page, "label[for=signature]", "app.tar.sig");
  await drop(page, "label[for=file]", "app.tar");
  assert((await verdict(page, "valid")).includes(fingerprint));
});

onPage("the keyboard is enough", async (page) => {
  for (const [id, name] of Object.entries({ ...HONEST, signature: "firmware.sig" })) {
    await page.keyboard.press("Tab");
    await page.waitForSelector(`#${id}:focus`);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Space")]);
    await chooser.setFiles(files.path(name));
  }
  await verdict(page, "invalid");
  await page.keyboard.press("Tab");
  await page.keyboard.type("firmware");
  await verdict(page, "valid");
});

onPage("an altered file is refused, and its name stays text", async (page) => {
  await pick(page, HONEST);
  await verdict(page, "valid");
  await pick(page, { file: named("<img src=x>\u202egpj.exe", Buffer.concat([files.read("app.tar"), Buffer.of(0)])) });
  assert((await verdict(page, "invalid", "invalid")).includes("<img src=x>\\u{202e}gpj.exe"));
  assert.equal(await page.locator("img").count(), 0);
});

onPage("a wrong key is told from an unreadable one", async (page) => {
  await pick(page, { ...HONEST, key: "vendor.key" });
  assert.match(await verdict(page, "error", "error"), /holds a secret key, where a public key is needed/);
  await pick(page, { key: "other.pub" });
  assert.match(await verdict(page, "invalid"), new RegExp(`Not valid[^]*from another key, ${fingerprint}`));
  files.run("sign", "--key", "vendor.key", "--prehash", "sha256", "--out", "hash.sig", "app.tar");
  await pick(page, { key: "vendor.pub", signature: "hash.sig" });
  assert.match(await verdict(page, "error"), /of a sha256 hash/);
});

onPage("the policy stops an upload, even to the page's own server", async (page, requests) => {
  const directive = await page.evaluate(async () => {
    const violation = new Promise((resolve) => document.addEventListener("securitypolicyviolation", resolve));
    const sent = await fetch("/upload", { method: "POST", body: "data" }).then(() => true, () => false);
    return sent ? "none" : (await violation).effectiveDirective;
  });
  assert.equal(directive, "connect-src");
  assert.deepEqual(requests, []);
});

test("a browser signs and verifies by plain import", async () => {
  const page = await browser.newPage();
  await page.goto(`${origin}/blank.html`);
  const [key, signature] = await page.evaluate(async () => {
    const [{ SigningKey }, { PublicKey, Signature }] = [await import("/dist/all/index.js"), await import("/dist/verify/index.js")];
    const [secret, message] = [SigningKey.generate(), new TextEncoder().encode("from a browser")];
    const texts = [secret.publicKey().toPem(), secret.sign(message).toPem()];
    PublicKey.parse(texts[0]).verify(message, Signature.parse(texts[1]));
    return texts;
  });
  files.write("note", "from a browser");
  files.write("note.sig", signature);
  files.write("browser.pub", key);
  files.run("verify", "--pub", "browser.pub", "note");
});
