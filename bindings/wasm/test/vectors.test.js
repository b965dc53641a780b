// The bundled vectors, whose verdicts come from other implementations.
import assert from "node:assert/strict";
import { createCipheriv, createHash } from "node:crypto";
import { statSync } from "node:fs";
import { test } from "node:test";

import * as all from "isosign";
import * as verifier from "isosign/verify";

import { hex, vectors } from "./common.js";

const forms = (levels) => ["", "-compressed"].flatMap((form) => levels.map((level) => `sqisign-r3-${level}${form}`));
const round3 = ({ schemes }) => schemes.filter((name) => name.startsWith("sqisign-r3"));

function accepts({ PublicKey, Signature, InvalidSignatureError }, scheme, { pk, msg, sig }) {
  try {
    PublicKey.fromBytes(scheme, hex(pk)).verify(hex(msg), Signature.fromBytes(scheme, hex(sig)));
    return true;
  } catch (error) {
    assert(error instanceof InvalidSignatureError || /^(public key|signature): /.test(error.message), error);
    return false;
  }
}

test("each entry point has its levels of round 3", () => {
  assert.deepEqual(round3(all), forms([1, 3, 5]));
  assert.deepEqual(round3(verifier), forms([1, 3]));
});

test("each entry point exports the promised names and no others", () => {
  assert.deepEqual(Object.keys(verifier), ["InvalidSignatureError", "PublicKey", "Signature", "schemes"]);
  assert.deepEqual(Object.keys(all), ["InvalidSignatureError", "PublicKey", "Signature", "SigningKey", "schemes"]);
});

test("the verifier's module has at most 200 kB", { skip: round3(all).length < all.schemes.length && "it has more families" }, () => {
  const { size } = statSync(new URL("core_bg.wasm", import.meta.resolve("isosign/verify")));
  assert(size <= 200_000, `${size} bytes`);
});

for (const [entry, module] of Object.entries({ isosign: all, "isosign/verify": verifier })) {
  for (const scheme of module.schemes.filter((name) => /^(sqisign-r3-\d|sqisign2d-west-p\d+)$/.test(name))) {
    test(`${entry} gives the verdicts of ${scheme}`, () => {
      const verdicts = new Set();
      for (const vector of vectors(scheme)) {
        // Anyone can sign under the base curve, so isosign refuses it as a key.
        const expected = vector.valid && !/^pk-(is-)?e0$/.test(vector.id);
        assert.equal(accepts(module, scheme, vector), expected, vector.id);
        verdicts.add(expected);
      }
      assert.equal(verdicts.size, 2);
    });
  }
}

/** The first 48 bytes of NIST's AES-256 CTR DRBG, from SP 800-90A, section 10.2.1. */
function firstOutput(entropy) {
  const stream = (key, counter, data) => {
    const next = (BigInt(`0x${counter.toString("hex")}`) + 1n).toString(16).padStart(32, "0");
    return createCipheriv("aes-256-ctr", key, hex(next)).update(data);
  };
  const state = stream(Buffer.alloc(32), Buffer.alloc(16), entropy);
  return stream(state.subarray(0, 32), state.subarray(32), Buffer.alloc(48));
}

for (const scheme of forms([1, 3, 5]).slice(0, 3)) {
  test(`a seed gives the known key of ${scheme}`, () => {
    const { seed, sk, pk } = vectors(scheme).find((vector) => vector.seed && vector.sk);
    const key = all.SigningKey.fromSeed(scheme, firstOutput(hex(seed)));
    assert.deepEqual(Buffer.from(key.exposeSecretBytes()), hex(sk));
    assert.deepEqual(Buffer.from(key.publicKey().toBytes()), hex(pk));
    assert.equal(all.SigningKey.fromBytes(scheme, hex(sk)).publicKey().fingerprint, createHash("sha3-256").update(hex(pk)).digest("hex"));
  });
}
