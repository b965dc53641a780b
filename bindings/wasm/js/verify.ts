// The entry point `isosign/verify`.
import "./load.js";
import { scheme_names } from "./core.js";

export type { Bytes, Options, Prehash, StreamOptions } from "./arguments.js";
export { InvalidSignatureError } from "./host.js";
export { type Hint, Signature } from "./signature.js";
export { PublicKey, type Verifier } from "./verifying.js";

/** The names of the schemes in this build. */
export const schemes: readonly string[] = Object.freeze(scheme_names().trim().split(" "));
