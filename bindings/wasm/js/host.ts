// What the WebAssembly module imports: see `src/host.rs`.

/** The signature is well formed, but is not valid for this key, message and context. */
export class InvalidSignatureError extends Error {
  override readonly name = "InvalidSignatureError";
}

/** @internal */
export function invalidSignature(message: string): InvalidSignatureError {
  return new InvalidSignatureError(message);
}

/** @internal */
export function copyBytes(view: Uint8Array): Uint8Array {
  return view.slice();
}
