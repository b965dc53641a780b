import * as check from "./arguments.js";
import type { Bytes, Options, StreamOptions } from "./arguments.js";
import * as core from "./core.js";
import { Signature } from "./signature.js";
import { PublicKey } from "./verifying.js";

/** A secret key. It stays in the module's memory, and only the two `exposeSecret` methods show it. */
export class SigningKey {
  #handle: core.SigningKey | undefined;

  private constructor(handle: unknown) {
    this.#handle = check.handle(handle, core.SigningKey);
  }

  /** Makes a key, with randomness from `crypto.getRandomValues`. */
  static generate(scheme: string = "sqisign-r3-1"): SigningKey {
    return new SigningKey(core.SigningKey.generate(check.name("the scheme", scheme)));
  }

  /** Makes the key of a seed, which has 48 bytes in round 3. The seed is as secret as the key, and must be uniformly random. */
  static fromSeed(scheme: string, seed: Bytes): SigningKey {
    return new SigningKey(core.SigningKey.from_seed(check.name("the scheme", scheme), check.bytes("the seed", seed)));
  }

  /** Reads a PEM file, as the `isosign` program writes it. */
  static parse(file: string | Bytes): SigningKey {
    const bytes = check.text("the secret key", file);
    try {
      return new SigningKey(core.SigningKey.parse(bytes));
    } finally {
      // The bytes of a string are our own copy.
      if (typeof file === "string") bytes.fill(0);
    }
  }

  /** Decodes the bare bytes of a key in the scheme of this name. */
  static fromBytes(scheme: string, bytes: Bytes): SigningKey {
    return new SigningKey(core.SigningKey.from_bytes(check.name("the scheme", scheme), check.bytes("the secret key", bytes)));
  }

  /** The name of the scheme that it signs in. */
  get scheme(): string {
    return this.#unfreed().scheme();
  }

  /** The key that verifies its signatures. */
  publicKey(): PublicKey {
    return PublicKey.wrap(this.#unfreed().public_key());
  }

  /** Signs a message of up to 64 MiB. A longer one needs `beginSign`. */
  sign(message: Bytes, options: Options = {}): Signature {
    const { context, prehash } = check.options(options, ["context", "prehash"]);
    const [key, bytes] = [this.#unfreed(), check.bytes("a message that is not given in pieces", check.view("the message", message))];
    return Signature.wrap(prehash === undefined ? key.sign(bytes, context) : key.sign_prehashed(prehash, bytes, context));
  }

  /** Starts to sign a message that comes in pieces. The signer holds a copy of the key until it finishes. */
  beginSign(options: StreamOptions = {}): Signer {
    const { context } = check.options(options, ["context"]);
    return Signer.wrap(this.#unfreed().begin_sign(context));
  }

  /** The bare bytes, which the caller should overwrite after use. */
  exposeSecretBytes(): Uint8Array {
    return this.#unfreed().secret_bytes();
  }

  /** The PEM file, which is not encrypted. JavaScript cannot wipe a string. */
  exposeSecretPem(): string {
    return this.#unfreed().secret_pem();
  }

  /** Wipes the key now, and not when the garbage collector finds it. Every other method then throws. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  #unfreed(): core.SigningKey {
    if (this.#handle === undefined) throw new Error("this signing key was freed");
    return this.#handle;
  }
}

/** A signature that awaits its message. */
export class Signer {
  #handle: core.Signer | undefined;

  private constructor(handle: unknown) {
    this.#handle = check.handle(handle, core.Signer);
  }

  /** @internal */
  static wrap(handle: core.Signer): Signer {
    return new Signer(handle);
  }

  /** Takes the next piece of the message, of any size. */
  update(piece: Bytes): this {
    check.feed(this.#unfinished(), check.view("a piece of the message", piece));
    return this;
  }

  /** Signs the pieces given. It can be called once. */
  finish(): Signature {
    const handle = this.#unfinished();
    this.#handle = undefined;
    return Signature.wrap(handle.finish());
  }

  #unfinished(): core.Signer {
    if (this.#handle === undefined) throw new Error("this signer has finished");
    return this.#handle;
  }
}
