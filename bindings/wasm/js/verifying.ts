import * as check from "./arguments.js";
import type { Bytes, Options, StreamOptions } from "./arguments.js";
import * as core from "./core.js";
import { Signature } from "./signature.js";

/** A public key. It verifies signatures in every form of its scheme, such as plain and compressed. */
export class PublicKey {
  readonly #handle: core.PublicKey;

  private constructor(handle: unknown) {
    this.#handle = check.handle(handle, core.PublicKey);
  }

  /** @internal */
  static wrap(handle: core.PublicKey): PublicKey {
    return new PublicKey(handle);
  }

  /** Reads a file that holds one key, as PEM or on one line. */
  static parse(file: string | Bytes): PublicKey {
    const [key, ...others] = PublicKey.parseAll(file);
    if (key === undefined || others.length > 0) throw new Error("public key: the file holds several, so use parseAll");
    return key;
  }

  /** Reads a file of 1 to 1,024 keys, as PEM or one to a line. */
  static parseAll(file: string | Bytes): PublicKey[] {
    return core.PublicKey.parse_all(check.text("the public key", file)).map((handle) => new PublicKey(handle));
  }

  /** Decodes the bare bytes of a key in the scheme of this name. */
  static fromBytes(scheme: string, bytes: Bytes): PublicKey {
    return new PublicKey(core.PublicKey.from_bytes(check.name("the scheme", scheme), check.bytes("the public key", bytes)));
  }

  /** The name of its scheme. */
  get scheme(): string {
    return this.#handle.scheme();
  }

  /** SHA3-256 of its bare bytes, in hex. */
  get fingerprint(): string {
    return this.#handle.fingerprint();
  }

  /**
   * Returns nothing if the signature is valid.
   *
   * @throws InvalidSignatureError if it is not.
   */
  verify(message: Bytes, signature: Signature, options: Options = {}): void {
    const { context, prehash } = check.options(options, ["context", "prehash"]);
    if (prehash !== undefined) {
      this.#handle.verify_prehashed(prehash, check.bytes("the hash", message), Signature.unwrap(signature), context);
      return;
    }
    const whole = check.view("the message", message);
    this.beginVerify(signature, { context }).update(whole).finish();
  }

  /**
   * Starts to verify a message that comes in pieces. Only `finish` can accept the signature.
   *
   * @throws InvalidSignatureError if the signature is valid for no message.
   */
  beginVerify(signature: Signature, options: StreamOptions = {}): Verifier {
    const { context } = check.options(options, ["context"]);
    return Verifier.wrap(this.#handle.begin_verify(Signature.unwrap(signature), context));
  }

  /** Turns a signature under this key into another form, such as `sqisign-r3-1-compressed`. Success is no verdict. */
  convert(signature: Signature, scheme: string): Signature {
    return Signature.wrap(this.#handle.convert(Signature.unwrap(signature), check.name("the scheme", scheme)));
  }

  /** The bare bytes. */
  toBytes(): Uint8Array {
    return this.#handle.bytes();
  }

  /** The PEM file. */
  toPem(): string {
    return this.#handle.pem();
  }

  /** The key on one line, as `isosign:SCHEME:BASE64`. */
  toString(): string {
    return this.#handle.line();
  }
}

/** A verification that awaits its message. */
export class Verifier {
  #handle: core.Verifier | undefined;

  private constructor(handle: unknown) {
    this.#handle = check.handle(handle, core.Verifier);
  }

  /** @internal */
  static wrap(handle: core.Verifier): Verifier {
    return new Verifier(handle);
  }

  /** Takes the next piece of the message, of any size. */
  update(piece: Bytes): this {
    check.feed(this.#unfinished(), check.view("a piece of the message", piece));
    return this;
  }

  /**
   * Returns nothing if the signature is valid for the pieces given. It can be called once.
   *
   * @throws InvalidSignatureError if it is not.
   */
  finish(): void {
    const handle = this.#unfinished();
    this.#handle = undefined;
    handle.finish();
  }

  #unfinished(): core.Verifier {
    if (this.#handle === undefined) throw new Error("this verifier has finished");
    return this.#handle;
  }
}
