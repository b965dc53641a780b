// The entry point `isosign`.
export * from "./verify.js";
export { type Signer, SigningKey } from "./signing.js";
