// This is only compiled, against the installed package. Each expected error must occur.
import { InvalidSignatureError, PublicKey, Signature, SigningKey, type Signer } from "isosign";
import * as verifier from "isosign/verify";

const message = new Uint8Array(3);
const secret = SigningKey.generate();
const signer: Signer = secret.beginSign({ context: "release" }).update(message);
const signature: Signature = signer.finish();
verifier.PublicKey.parse(secret.publicKey().toPem()).verify(message, verifier.Signature.parse(signature.toPem()));
export const error: Error = new InvalidSignatureError("refused");

// @ts-expect-error A string is not bytes.
secret.sign("text");
// @ts-expect-error Bytes are not a signature.
secret.publicKey().verify(message, signature.toBytes());
// @ts-expect-error There is no such hash function.
secret.sign(message, { prehash: "md5" });
// @ts-expect-error The constructor is private.
new PublicKey(message);
// @ts-expect-error The verifier does not sign.
verifier.SigningKey.generate();
