//! Π-signHD with three parties. A signer prepares tokens and publishes their commitments. A
//! requester has it sign a document that it never sees. A verifier checks against the list.
//!
//! ```text
//! cargo run --release --example online_offline
//! ```

use std::error::Error;
use std::time::Instant;

use isosign::hd::{
    Compressed, Digest, Hd254, ListedScheme, ListedSigningScheme, PiSign, SignDigest, SigningKey,
    Token,
};
use isosign::{Context, OfflineSigningScheme, SignatureScheme, SigningScheme, SysRng};

type Scheme = Compressed<PiSign<Hd254>>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TOKENS: u32 = 8;
const DOCUMENT: &[u8] = b"The undersigned agrees to everything.";

/// What the signer keeps to itself. A token is as secret as the key, and signs only once.
struct Signer {
    key: SigningKey<Hd254>,
    tokens: Vec<Token<Scheme>>,
}

impl Signer {
    /// The offline phase. Also returns the list, for anyone to read.
    fn prepare() -> Result<(Self, Vec<u8>)> {
        let key = Scheme::generate(&mut SysRng)?;
        let (mut tokens, mut list) = (Vec::with_capacity(TOKENS as usize), Vec::new());
        for index in 0..TOKENS {
            let mut token = Scheme::presign(&key, &mut SysRng)?;
            list.extend_from_slice(Scheme::publish(&mut token, index));
            tokens.push(token);
        }
        Ok((Self { key, tokens }, list))
    }

    /// The online phase, which does no curve arithmetic.
    fn answer(&mut self, request: [u8; 64]) -> Result<[u8; 65]> {
        let token = self.tokens.pop().ok_or("no tokens left")?;
        Ok(Scheme::sign_digest(&self.key, token, &request.into())?.into())
    }
}

/// The requester sends only this.
fn request(public_key: &[u8], document: &[u8]) -> Result<[u8; 64]> {
    let key = Scheme::decode_verifying_key(public_key)?;
    Ok(Digest::new(&key, Context::EMPTY, document).into())
}

fn verify(public_key: &[u8], list: &[u8], document: &[u8], signature: &[u8]) -> Result<()> {
    let key = Scheme::decode_verifying_key(public_key)?;
    let mut signature = Scheme::decode_signature(signature)?;
    Scheme::attach_from_list(&mut signature, list)?;
    Ok(Scheme::verify(&key, document, &signature, Context::EMPTY)?)
}

fn main() -> Result<()> {
    let milliseconds = |start: Instant| start.elapsed().as_secs_f64() * 1e3;
    println!("scheme        {}, {}", Scheme::INFO.name, Scheme::INFO.security);

    let start = Instant::now();
    let (mut signer, list) = Signer::prepare()?;
    let public_key = Scheme::verifying_key(&signer.key).as_ref().to_vec();
    println!("offline       a key and {TOKENS} tokens in {:.1} ms", milliseconds(start));

    let request = request(&public_key, DOCUMENT)?;
    let start = Instant::now();
    let signature = signer.answer(request)?;
    println!("online        {:.2} ms", milliseconds(start));

    verify(&public_key, &list, DOCUMENT, &signature)?;
    let entry = Scheme::INFO.list_entry_bytes;
    println!("signature     {} bytes, with {entry} more in the list, valid", signature.len());

    match verify(&public_key, &list, b"The undersigned agrees to nothing.", &signature) {
        Ok(()) => return Err("another document was accepted".into()),
        Err(cause) => println!("another text  refused: {cause}"),
    }
    Ok(())
}
