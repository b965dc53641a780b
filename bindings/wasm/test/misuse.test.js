// Bad input raises an exception that names its cause, and leaves the module usable.
import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";

import { InvalidSignatureError, PublicKey, Signature, SigningKey } from "isosign";
import * as verifier from "isosign/verify";

import { exactly, hex, vectors } from "./common.js";

const SCHEME = "sqisign-r3-1";
const vector = vectors(SCHEME).find(({ valid, sk, msg }) => valid && sk && msg);
const message = hex(vector.msg);
const secret = SigningKey.fromBytes(SCHEME, hex(vector.sk));
const key = PublicKey.fromBytes(SCHEME, hex(vector.pk));
const signature = Signature.fromBytes(SCHEME, hex(vector.sig));

afterEach(() => key.verify(message, signature));

const NOT_BYTES = [undefined, null, 7, 7n, true, Symbol(), {}, [1, 2], { length: 2 ** 40 }, new Uint16Array(4), () => {}];
const DISGUISED = [{ [Symbol.toStringTag]: "ArrayBuffer" }, { [Symbol.toStringTag]: "Uint8Array" }, new Proxy(new Uint8Array(4), {})];

test("what is not bytes is a TypeError", () => {
  const signer = secret.beginSign();
  for (const value of [...NOT_BYTES, ...DISGUISED, "text"]) {
    for (const call of [
      () => PublicKey.fromBytes(SCHEME, value),
      () => Signature.fromBytes(SCHEME, value),
      () => SigningKey.fromBytes(SCHEME, value),
      () => SigningKey.fromSeed(SCHEME, value),
      () => key.verify(value, signature),
      () => key.verify(value, signature, { prehash: "sha256" }),
      () => key.beginVerify(signature).update(value),
      () => secret.sign(value),
      () => signer.update(value),
    ]) {
      assert.throws(call, TypeError, `${call} with ${inspect(value)}`);
    }
  }
  key.verify(message, signer.update(message).finish());
});

test("what is no file, name, signature or option is a TypeError", () => {
  for (const value of NOT_BYTES) {
    for (const type of [PublicKey, Signature, SigningKey]) {
      assert.throws(() => type.parse(value), TypeError);
      assert.throws(() => type.fromBytes(value, message), TypeError);
      assert.throws(() => new type(value), exactly(TypeError, /no public constructor/));
    }
  }
  for (const value of [...NOT_BYTES, hex(vector.sig), key, verifier.Signature.fromBytes(SCHEME, hex(vector.sig))]) {
    assert.throws(() => key.verify(message, value), exactly(TypeError, /must be a Signature/));
    assert.throws(() => key.convert(value, SCHEME), exactly(TypeError, /must be a Signature/));
  }
  for (const options of [null, "firmware", message, { contxt: "firmware" }, { context: 7 }, { context: null }, { prehash: true }]) {
    assert.throws(() => key.verify(message, signature, options), TypeError);
    assert.throws(() => secret.sign(message, options), TypeError);
  }
  assert.throws(() => key.beginVerify(signature, { prehash: "sha256" }), TypeError);
});

test("bytes may be a slice, an ArrayBuffer, or from another context", () => {
  key.verify(Buffer.concat([message, message, message]).subarray(message.length, 2 * message.length), signature);
  key.verify(Uint8Array.from(message).buffer, signature);
  key.verify(runInNewContext("Uint8Array.from(message)", { message }), signature);
  const detached = Uint8Array.from(message);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  assert.throws(() => key.verify(detached, signature), TypeError);
});

test("malformed input is an Error with its cause, and no verdict", () => {
  for (const [call, cause] of [
    [() => PublicKey.fromBytes("rsa", message), /no scheme named rsa/],
    [() => SigningKey.generate(secret.exposeSecretPem()), /^the scheme is not a name/],
    [() => PublicKey.fromBytes(SCHEME, hex(vector.pk).subarray(1)), /^public key: .*83/],
    [() => Signature.fromBytes(SCHEME, new Uint8Array(0)), /^signature: .*200/],
    [() => SigningKey.fromSeed(SCHEME, new Uint8Array(32)), /48 bytes, not 32/],
    [() => PublicKey.parse(secret.exposeSecretPem()), /holds a secret key, where a public key/],
    [() => SigningKey.parse(key.toPem()), /holds a public key, where a secret key/],
    [() => Signature.parse(signature.toPem().slice(0, -40)), /cut short/],
    [() => Signature.parse(Buffer.from(signature.toPem(), "utf16le")), /UTF-16/],
    [() => key.verify(message, signature, { context: "é".repeat(128) }), /256 bytes, and the limit is 255/],
    [() => key.verify(new Uint8Array(31), signature, { prehash: "sha256" }), /32 bytes, not 31/],
    [() => secret.sign(message, { prehash: "md5" }), /must be sha256/],
    [() => key.convert(signature, "sqisign-r3-3"), /no such other form/],
  ]) {
    assert.throws(call, exactly(Error, cause));
  }
});

test("a signature of another level is invalid", () => {
  const other = Signature.fromBytes("sqisign-r3-3", hex(vectors("sqisign-r3-3")[0].sig));
  assert.throws(() => key.verify(message, other), exactly(InvalidSignatureError, /sqisign-r3-3/));
});

test("damaged files never trap", () => {
  const files = [[PublicKey, key.toPem()], [PublicKey, `${key}`], [Signature, signature.toPem()], [SigningKey, secret.exposeSecretPem()]];
  for (const [type, text] of files) {
    let refused = 0;
    for (let at = 0; at < text.length; at += 3) {
      for (const damaged of [text.slice(0, at), `${text.slice(0, at)}${"\0-A\ud800\n"[at % 5]}${text.slice(at + 1)}`]) {
        try {
          type.parse(damaged);
        } catch (error) {
          assert.equal(error.constructor, Error, error.stack);
          refused += 1;
        }
      }
    }
    assert(refused > text.length / 3);
  }
});

test("only verification takes more than 64 MiB at once", () => {
  const large = new Uint8Array((64 << 20) + 1);
  for (const call of [() => PublicKey.parse(large), () => Signature.fromBytes(SCHEME, large), () => secret.sign(large)]) {
    assert.throws(call, exactly(RangeError, /64 MiB/));
  }
  const signed = secret.beginSign().update(large).finish();
  key.verify(large, signed);
  large[large.length - 1] = 1;
  assert.throws(() => key.verify(large, signed), InvalidSignatureError);
});

test("nothing works after finish or free", () => {
  const [accepted, refused] = [key.beginVerify(signature).update(message), key.beginVerify(signature)];
  accepted.finish();
  assert.throws(() => refused.finish(), InvalidSignatureError);

  const copy = SigningKey.fromBytes(SCHEME, hex(vector.sk));
  const signer = copy.beginSign();
  copy.free();
  copy.free();
  key.verify(message, signer.update(message).finish());

  for (const finished of [accepted, refused, signer]) {
    assert.throws(() => finished.update(message), exactly(Error, /has finished/));
    assert.throws(() => finished.finish(), exactly(Error, /has finished/));
  }
  for (const call of [() => copy.sign(message), () => copy.beginSign(), () => copy.publicKey(), () => copy.exposeSecretPem()]) {
    assert.throws(call, exactly(Error, /was freed/));
  }
});

test("printing a secret key shows nothing of it", () => {
  assert.equal(`${secret}`, "[object Object]");
  assert.equal(JSON.stringify(secret), "{}");
  assert.match(inspect(secret, { showHidden: true, getters: true }), /^SigningKey {\s*(\[scheme\]: \[Getter: 'sqisign-r3-1'\]\s*)?}$/);
});

test("a freed key leaves no copy in the module's memory", async () => {
  // Starting the glue again gives the exports of the running module.
  const { memory } = await (await import(new URL("core.js", import.meta.resolve("isosign")))).default();
  const fresh = SigningKey.generate();
  const [bytes, text] = [Buffer.from(fresh.exposeSecretBytes()), fresh.exposeSecretPem()];
  // The encoding starts with the public key.
  const traces = [bytes.subarray(100, 116), bytes.subarray(-24, -8), text.split("\n")[4].slice(0, 24)];
  const found = () => traces.filter((trace) => Buffer.from(memory.buffer).includes(trace)).length;
  assert.equal(found(), 2);
  for (const copy of [fresh, SigningKey.parse(text), SigningKey.fromBytes(SCHEME, bytes)]) {
    copy.sign(message);
    copy.beginSign().finish();
    copy.free();
  }
  assert.throws(() => PublicKey.parse(text), /secret key/);
  assert.equal(found(), 0);
});
