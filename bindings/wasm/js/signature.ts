import * as check from "./arguments.js";
import type { Bytes, Prehash } from "./arguments.js";
import * as core from "./core.js";

/** What the line above a signature's PEM block says. Nothing authenticates it, so never trust a key because of it. */
export interface Hint {
  /** The fingerprint of the signer's public key. */
  readonly fingerprint: string;
  /** The hash function, if the message's hash was signed. */
  readonly prehash: Prehash | undefined;
}

/** A well-formed signature. Only `PublicKey.verify` tells whether it is valid. */
export class Signature {
  readonly #handle: core.Signature;

  private constructor(handle: unknown) {
    this.#handle = check.handle(handle, core.Signature);
  }

  /** @internal */
  static wrap(handle: core.Signature): Signature {
    return new Signature(handle);
  }

  /** @internal */
  static unwrap(value: unknown): core.Signature {
    if (typeof value === "object" && value !== null && #handle in value) return value.#handle;
    throw new TypeError("the signature must be a Signature, from the same entry point as the key");
  }

  /** Reads a PEM file, as the `isosign` program writes it. */
  static parse(file: string | Bytes): Signature {
    return new Signature(core.Signature.parse(check.text("the signature", file)));
  }

  /** Decodes the bare bytes of a signature in the scheme of this name. */
  static fromBytes(scheme: string, bytes: Bytes): Signature {
    return new Signature(core.Signature.from_bytes(check.name("the scheme", scheme), check.bytes("the signature", bytes)));
  }

  /** The name of its scheme. */
  get scheme(): string {
    return this.#handle.scheme();
  }

  /** The hint, if it was made here or its file had one. */
  get hint(): Hint | undefined {
    const fingerprint = this.#handle.hinted_key();
    if (fingerprint === undefined) return undefined;
    return { fingerprint, prehash: this.#handle.hinted_prehash() as Prehash | undefined };
  }

  /** The bare bytes. */
  toBytes(): Uint8Array {
    return this.#handle.bytes();
  }

  /** The PEM file, with the hint above its block. */
  toPem(): string {
    return this.#handle.pem();
  }
}
