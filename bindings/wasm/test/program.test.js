// Keys and signatures pass between the package and the `isosign` program.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { test } from "node:test";

import { InvalidSignatureError, PublicKey, Signature, SigningKey, schemes } from "isosign";
import * as verifier from "isosign/verify";

import { exactly, workspace } from "./common.js";

const context = "release ✓";
// It is longer than several of the pieces in which the package copies it.
const message = Buffer.alloc(200_001, "isogeny");

/** Round 3, and one set of each other family that the build has. */
const EXCHANGED = /^(sqisign-r3-(\d|1-compressed)|sqisign2d-west-p248|sqisign-hd254|sqisign-rigorous-p248|apres-p248|csi-fish-simple-1)$/;

function signedByProgram(scheme) {
  const files = workspace();
  files.write("app", message);
  files.run("keygen", "--scheme", scheme, "--out", "theirs");
  files.run("sign", "--key", "theirs.key", "--context", context, "app");
  return files;
}

for (const scheme of schemes.filter((name) => EXCHANGED.test(name))) {
  test(`${scheme} passes both ways`, () => {
    const files = signedByProgram(scheme);
    const [key, signature] = [PublicKey.parse(files.read("theirs.pub")), Signature.parse(files.read("app.sig"))];
    assert.deepEqual([key.scheme, signature.scheme], [scheme, scheme]);
    key.verify(message, signature, { context });
    assert.throws(() => key.verify(message, signature), InvalidSignatureError);
    assert.throws(() => key.verify(message.subarray(1), signature, { context }), InvalidSignatureError);

    const ours = SigningKey.generate(scheme);
    files.write("ours.pub", ours.publicKey().toPem());
    files.write("app.sig", ours.sign(message, { context }).toPem());
    files.run("verify", "--pub", "ours.pub", "--context", context, "app");
    assert.equal(files.status("verify", "--pub", "theirs.pub", "--context", context, "app"), 1);
  });
}

test("a signature carries its list entry in its bytes", { skip: !schemes.includes("pi-sign-hd254-compressed") }, () => {
  const key = SigningKey.generate("pi-sign-hd254-compressed");
  const signature = key.sign(message);
  key.publicKey().verify(message, Signature.fromBytes(key.scheme, signature.toBytes()));
  assert.throws(() => key.publicKey().verify(message, Signature.parse(signature.toPem())), exactly(Error, /list/));
});

const files = signedByProgram("sqisign-r3-1");
const key = PublicKey.parse(files.read("theirs.pub"));
const signature = Signature.parse(files.read("app.sig"));
const programVerifies = (signed, ...flags) => {
  files.write("ours.sig", signed.toPem());
  files.run("verify", "--pub", "theirs.pub", "--sig", "ours.sig", ...flags, "app");
};

test("secret keys pass both ways", () => {
  const secret = SigningKey.parse(files.read("theirs.key").toString());
  programVerifies(secret.sign(message));
  files.write("copy.key", secret.exposeSecretPem());
  files.run("sign", "--key", "copy.key", "--out", "copy.sig", "app");
  key.verify(message, Signature.parse(files.read("copy.sig")));
});

test("an encrypted key is refused by its label", () => {
  const file = "-----BEGIN AGE ENCRYPTED FILE-----\nAAAA\n-----END AGE ENCRYPTED FILE-----\n";
  assert.throws(() => SigningKey.parse(file), exactly(Error, /encrypted/i));
});

test("a stream gives the same result as the whole message", async () => {
  const signer = SigningKey.parse(files.read("theirs.key")).beginSign({ context });
  const check = verifier.PublicKey.parse(key.toPem()).beginVerify(verifier.Signature.parse(files.read("app.sig")), { context });
  for await (const piece of createReadStream(files.path("app"), { highWaterMark: 7001 })) {
    signer.update(piece);
    check.update(piece).update(new ArrayBuffer(0));
  }
  check.finish();
  programVerifies(signer.finish(), "--context", context);
});

test("conversions give the program's bytes", () => {
  files.run("convert", "--pub", "theirs.pub", "--to", "sqisign-r3-1-compressed", "--out", "short.sig", "app.sig");
  const short = key.convert(signature, "sqisign-r3-1-compressed");
  assert.deepEqual(short.toBytes(), Signature.parse(files.read("short.sig")).toBytes());
  key.verify(message, short, { context });
  programVerifies(key.convert(short, "sqisign-r3-1"), "--context", context);
});

test("fingerprints and hints are the program's", () => {
  assert(files.run("inspect", "theirs.pub").includes(key.fingerprint));
  assert.deepEqual(signature.hint, { fingerprint: key.fingerprint, prehash: undefined });
  const text = SigningKey.parse(files.read("theirs.key")).sign(message).toPem();
  assert(text.startsWith(`Key: ${key.fingerprint}\n-----BEGIN ISOSIGN SIGNATURE-----\n`));
  assert.deepEqual(Signature.parse(text).hint, { fingerprint: key.fingerprint, prehash: undefined });
  assert.equal(Signature.fromBytes(signature.scheme, signature.toBytes()).hint, undefined);
});

test("keys are read as people save them", () => {
  const line = `isosign:sqisign-r3-1:${Buffer.from(key.toBytes()).toString("base64").replaceAll("=", "")}`;
  assert.equal(`${key}`.replaceAll("=", ""), line);
  for (const text of [`${key} release key\n`, `\ufeff${key.toPem().replaceAll("\n", "\r\n")}`]) {
    assert.equal(PublicKey.parse(text).fingerprint, key.fingerprint);
  }
  const other = SigningKey.generate().publicKey();
  const both = `# the team\n${key.toPem()}${other}\n`;
  assert.deepEqual(PublicKey.parseAll(both).map((it) => it.fingerprint), [key.fingerprint, other.fingerprint]);
  assert.throws(() => PublicKey.parse(both), exactly(Error, /several/));
});

test("the signature of a hash is valid for that hash and function alone", () => {
  const hash = createHash("sha256").update(message).digest();
  const signed = SigningKey.parse(files.read("theirs.key")).sign(hash, { prehash: "sha256" });
  assert.equal(Signature.parse(signed.toPem()).hint.prehash, "sha256");
  programVerifies(signed, "--prehash", "sha256");
  files.run("sign", "--key", "theirs.key", "--prehash", "sha256", "--out", "hash.sig", "app");
  key.verify(hash, Signature.parse(files.read("hash.sig")), { prehash: "sha256" });
  assert.throws(() => key.verify(hash, signed, { prehash: "sha3-256" }), InvalidSignatureError);
  assert.throws(() => key.verify(hash, signed), InvalidSignatureError);
});
