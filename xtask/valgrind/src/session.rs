//! The operations of a round-3 signer. Their inputs and outputs lie in one value with no pointer, so
//! that runs on different secrets can use the same addresses.

use anyhow::{Context as _, Result, bail};
use isosign::{Context, Entropy, MessageSigner, OfflineSigningScheme, SignError};
use isosign_traits::TokenSeal;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

const PIECES: [&[u8]; 2] = [b"release ", b"1.0"];
const MESSAGE: &[u8] = b"release 1.0";

/// No key, token or signature is longer.
const BUFFER_BYTES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Generates a key, and encodes it.
    Generate,
    /// Decodes that key.
    Import,
    /// Signs a whole message.
    Sign,
    /// Signs a message in pieces.
    Stream,
    /// Makes a token, and stores it.
    Presign,
    /// Loads that token, and signs with it.
    Spend,
    /// Loads that token as if it had been stored under the first label, and stores it again.
    Upgrade,
}

impl Operation {
    /// Each comes after those that give its inputs.
    pub const ALL: [Self; 7] = [
        Self::Generate,
        Self::Import,
        Self::Sign,
        Self::Stream,
        Self::Presign,
        Self::Spend,
        Self::Upgrade,
    ];

    pub fn parse(name: &str) -> Result<Self> {
        let is_named = |operation: &Self| format!("{operation:?}").eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).with_context(|| format!("no operation {name}"))
    }
}

/// The generator of one operation, which draws one seed.
pub struct Seed(pub [u8; 48]);

impl Entropy for Seed {
    fn fill_or_fail(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        bytes.copy_from_slice(&self.0);
        Ok(())
    }
}

/// One user's key, with the last token and signature that it made.
pub struct Session<S: OfflineSigningScheme> {
    pub seed: Seed,
    key: Option<S::SigningKey>,
    encoded_key: [u8; BUFFER_BYTES],
    token: [u8; BUFFER_BYTES],
    /// The copy of the token that loading uses up.
    loaded_token: [u8; BUFFER_BYTES],
    signature: [u8; BUFFER_BYTES],
}

impl<S: OfflineSigningScheme> Clone for Session<S> {
    fn clone(&self) -> Self {
        Self { seed: Seed(self.seed.0), key: self.key.clone(), ..*self }
    }
}

impl<S: OfflineSigningScheme> Session<S> {
    /// The seeds of a session follow from its `number`.
    pub fn new(number: u64) -> Self {
        let (mut seed, blank) = (Seed([0; _]), [0; BUFFER_BYTES]);
        StdRng::seed_from_u64(number).fill_bytes(&mut seed.0);
        let [encoded_key, token, loaded_token, signature] = [blank; _];
        Self { seed, key: None, encoded_key, token, loaded_token, signature }
    }

    /// The public key, and the rest of the encoded secret key.
    pub fn key_parts(&mut self) -> (&mut [u8], &mut [u8]) {
        self.encoded_key[..S::INFO.signing_key_bytes].split_at_mut(S::INFO.verifying_key_bytes)
    }

    pub fn token(&mut self) -> &mut [u8] {
        &mut self.token[..S::TOKEN_BYTES]
    }

    pub fn signature(&self) -> &[u8] {
        &self.signature[..S::INFO.signature_bytes]
    }

    /// Sets up the inputs of an operation, which is no part of what is checked.
    pub fn prepare(&mut self, operation: Operation) {
        self.seed.0.rotate_left(1);
        self.loaded_token = self.token;
        if operation == Operation::Upgrade {
            let secret_key = &self.encoded_key[..S::INFO.signing_key_bytes];
            TokenSeal { label: TokenSeal::FIRST_LABEL, scheme: S::INFO.name, secret_key }.store(
                &self.token[..S::TOKEN_BYTES - TokenSeal::TAG_BYTES],
                &mut self.loaded_token[..S::TOKEN_BYTES],
            );
        }
    }

    #[inline(never)]
    pub fn run(&mut self, operation: Operation) -> Result<()> {
        let Self { seed, key, encoded_key, token, loaded_token, signature } = self;
        let encoded_key = &mut encoded_key[..S::INFO.signing_key_bytes];
        let [token, loaded_token] = [token, loaded_token].map(|bytes| &mut bytes[..S::TOKEN_BYTES]);
        let mut keep = |made: S::Signature<'static>| {
            signature[..S::INFO.signature_bytes].copy_from_slice(made.as_ref());
        };
        match (operation, &*key) {
            (Operation::Generate, _) => {
                encoded_key.copy_from_slice(S::expose_secret(&S::generate(seed)?));
            }
            (Operation::Import, _) => *key = Some(S::decode_signing_key(encoded_key)?),
            (_, None) => bail!("{operation:?} needs an imported key"),
            (Operation::Sign, Some(key)) => keep(S::sign(key, MESSAGE, Context::EMPTY, seed)?),
            (Operation::Stream, Some(key)) => {
                let mut signer = S::begin_sign(key, Context::EMPTY, seed)?;
                PIECES.iter().for_each(|piece| signer.update(piece));
                keep(signer.finish()?);
            }
            (Operation::Presign, Some(key)) => S::store_token(key, S::presign(key, seed)?, token)?,
            (Operation::Spend, Some(key)) => {
                let loaded = S::load_token(key, loaded_token)?;
                keep(S::sign_with_token(key, loaded, MESSAGE, Context::EMPTY)?);
            }
            (Operation::Upgrade, Some(key)) => {
                S::store_token(key, S::load_token(key, loaded_token)?, token)?;
            }
        }
        Ok(())
    }

    /// A session that has run these operations.
    pub fn after(number: u64, operations: &[Operation]) -> Result<Self> {
        let mut session = Self::new(number);
        for &operation in operations {
            session.prepare(operation);
            session.run(operation)?;
        }
        Ok(session)
    }

    /// Verifies the last signature.
    #[inline(never)]
    pub fn verify_vartime(&self) -> Result<()> {
        let public = &self.encoded_key[..S::INFO.verifying_key_bytes];
        Ok(S::verify_bytes(public, MESSAGE, self.signature(), Context::EMPTY)?)
    }
}
