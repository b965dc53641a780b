// Checks of arguments. The generated glue checks nothing, and would take a string or a number for bytes.
// No message here shows a value, which might be a secret.

/** Bytes. Node's `Buffer` is a `Uint8Array`. */
export type Bytes = Uint8Array | ArrayBuffer;

/** The name of a hash function. */
export type Prehash = "sha256" | "sha384" | "sha512" | "sha3-256" | "sha3-384" | "sha3-512";

/** The options for a message that comes in pieces. */
export interface StreamOptions {
  /** What the signature is for, in up to 255 bytes. A string stands for its UTF-8. Signer and verifier must agree. */
  context?: string | Bytes | undefined;
}

/** The options for a whole message. */
export interface Options extends StreamOptions {
  /** The bytes given are not the message, but its hash by this function. Signer and verifier must agree. */
  prehash?: Prehash | undefined;
}

/** The most bytes that are copied into the module at once. Its memory never shrinks. */
const LIMIT = 64 << 20;
const PIECE = 64 << 10;

function checkLength(what: string, length: number): void {
  if (length > LIMIT) throw new RangeError(`${what} is longer than 64 MiB, which is the limit`);
}

/** Unlike `instanceof`, this knows the values of another frame or `vm` context. */
function isA(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

/** A plain view of bytes of any length. @internal */
export function view(what: string, value: unknown): Uint8Array {
  if (ArrayBuffer.isView(value) && isA("Uint8Array", value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  // `DataView` refuses an object that only claims to be a buffer, which `Uint8Array` would take for an empty list.
  if (isA("ArrayBuffer", value)) return new Uint8Array(new DataView(value as ArrayBuffer).buffer);
  throw new TypeError(`${what} must be a Uint8Array or an ArrayBuffer`);
}

/** Bytes that are few enough to copy into the module. @internal */
export function bytes(what: string, value: unknown): Uint8Array {
  const checked = view(what, value);
  checkLength(what, checked.length);
  return checked;
}

/** Gives bytes of any length to the module, a piece at a time. @internal */
export function feed(sink: { update(piece: Uint8Array): void }, all: Uint8Array): void {
  for (let start = 0; start < all.length; start += PIECE) sink.update(all.subarray(start, start + PIECE));
}

/** The bytes of a file, or the UTF-8 of a string. @internal */
export function text(what: string, value: unknown): Uint8Array {
  if (typeof value !== "string") {
    if (isA("Uint8Array", value) || isA("ArrayBuffer", value)) return bytes(what, value);
    throw new TypeError(`${what} must be a string, a Uint8Array or an ArrayBuffer`);
  }
  checkLength(what, value.length);
  return bytes(what, new TextEncoder().encode(value));
}

/** The name of a scheme or a hash function. Only what looks like one may be quoted in an error. @internal */
export function name(what: string, value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  if (!/^[a-z0-9-]{1,40}$/.test(value)) throw new Error(`${what} is not a name of lower-case letters, digits and dashes`);
  return value;
}

/** Refuses unknown options, since a misspelt context would silently be an empty one. @internal */
export function options(value: unknown, known: (keyof Options)[]): { context: Uint8Array; prehash: string | undefined } {
  if (!isA("Object", value)) throw new TypeError("the options must be an object");
  if (!Object.keys(value as object).every((key) => known.some((option) => option === key))) {
    throw new TypeError(`an option is unknown: this method takes only ${known.join(" and ")}`);
  }
  const { context = "", prehash } = value as Record<string, unknown>;
  return {
    context: text("the context", context),
    prehash: prehash === undefined ? undefined : name("the hash function", prehash),
  };
}

/** The constructors of the public classes take a handle from the module, which users never have. @internal */
export function handle<T>(value: unknown, type: { prototype: T & object }): T {
  if (Object.prototype.isPrototypeOf.call(type.prototype, value as object)) return value as T;
  throw new TypeError("this class has no public constructor");
}
