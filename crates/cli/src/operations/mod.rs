//! What the commands ask of a scheme, written once over the library's traits.

mod apres;
mod listed;
mod signing;
mod timing;

use isosign::pem::Kind;
use isosign::{
    Context, ConvertFrom, MessageVerifier, OfflineSigningScheme, SchemeInfo, SignatureScheme,
    SigningScheme, SysRng, VerifyError,
};
use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::format::Stored;
use crate::input::Input;
use crate::list::GrowingList;
use crate::message::Message;
use crate::token_store::{self, TokenStore};
use crate::{progress, registry};
use signing::{finish, sign};
use timing::time_key;
pub use timing::{Recorder, Timings};

type SecretBytes = Zeroizing<Vec<u8>>;
/// A signature, and the number of tokens left.
type SignedOnline = (Vec<u8>, u16);
/// The public list of commitments, if one was given. Most schemes have no use for it.
type List = Option<Input>;
type Outcome<T> = Result<T, Failure>;

/// A parameter set with its type erased, so that a name can choose it at run time.
pub struct Scheme {
    pub info: SchemeInfo,
    /// Whether it stands for its family and form where running every scheme would be slow.
    pub is_representative: bool,
    /// Whether one operation can use several threads.
    pub is_parallel: bool,
    pub derived_key: Option<DerivedKey>,
    pub token_bytes: usize,
    pub generate: fn() -> Outcome<KeyPair>,
    pub is_secret_key: fn(&[u8]) -> bool,
    /// Decodes a public key or a signature.
    pub check: fn(&Stored) -> Outcome<()>,
    /// Takes the secret key.
    pub public_key: fn(&Stored) -> Outcome<Vec<u8>>,
    pub sign: fn(&Stored, Message, Context<'_>) -> Outcome<Vec<u8>>,
    /// Gives the contents of a token store, and the list its new entries.
    pub presign: fn(&Stored, u16, Option<&mut GrowingList<'_>>) -> Outcome<SecretBytes>,
    pub sign_with_token: fn(&Stored, TokenStore, Message, Context<'_>) -> Outcome<SignedOnline>,
    pub verify: fn(&Stored, &Stored, List, Input, Context<'_>) -> Outcome<()>,
    pub time_key: fn(Recorder<'_>) -> Outcome<()>,
}

/// A scheme has the secret keys of another, and public keys that follow from its public keys.
#[derive(Clone, Copy)]
pub struct DerivedKey {
    pub from: &'static str,
    pub derive: fn(&Stored) -> Outcome<Vec<u8>>,
}

/// A way from one form of a signature to another, with its types erased.
pub struct Conversion {
    pub from: &'static str,
    pub to: &'static str,
    /// Takes the public key and the signature.
    pub convert: fn(&Stored, &Stored, &mut Aids<'_>) -> Outcome<Vec<u8>>,
}

/// What some conversions need besides.
pub struct Aids<'a> {
    pub list: List,
    pub message: Option<Input>,
    pub context: Context<'a>,
}

pub struct KeyPair {
    pub secret: SecretBytes,
    pub public: Vec<u8>,
}

impl KeyPair {
    pub fn new(secret: &[u8], public: impl AsRef<[u8]>) -> Self {
        Self { secret: Zeroizing::new(secret.to_vec()), public: public.as_ref().to_vec() }
    }
}

impl Scheme {
    pub const fn of<S: OfflineSigningScheme>() -> Self {
        Self {
            info: S::INFO,
            is_representative: false,
            is_parallel: false,
            derived_key: None,
            token_bytes: S::TOKEN_BYTES,
            generate: generate::<S>,
            is_secret_key: |bytes| S::decode_signing_key(bytes).is_ok(),
            check: |stored| match stored.kind {
                Kind::PublicKey => prepared_key::<S>(stored).map(drop),
                _ => decoded_signature::<S>(stored).map(drop),
            },
            public_key: |key| Ok(S::verifying_key(&signing_key::<S>(key)?).as_ref().to_vec()),
            sign: |key, message, context| {
                sign::<S>(&signing_key::<S>(key)?, message, context, &mut SysRng)
            },
            presign: presign::<S>,
            sign_with_token: sign_with_token::<S>,
            verify: |key, signature, _, message, context| {
                verify::<S>(key, signature, || decoded_signature::<S>(signature), message, context)
            },
            time_key: |record| {
                time_key::<S>(record, |key, message, signature| {
                    S::verify_bytes(key, message, signature.as_ref(), Context::EMPTY)
                })
            },
        }
    }

    pub const fn representative(self) -> Self {
        Self { is_representative: true, ..self }
    }

    pub const fn parallel(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// The scheme whose public key this one's derives from, or else itself.
    pub fn key_owner(&self) -> &Self {
        self.derived_key.and_then(|key| registry::find(key.from)).unwrap_or(self)
    }

    /// Whether one secret key signs in both.
    pub fn shares_keys_with(&self, other: &Self) -> bool {
        self.key_owner().info.key_scheme == other.key_owner().info.key_scheme
    }
}

impl Conversion {
    pub const fn of<S: SignatureScheme, T: ConvertFrom<S>>() -> Self {
        Self {
            from: S::INFO.name,
            to: T::INFO.name,
            convert: |key, signature, _| {
                convert::<S, T>(key, signature, || decoded_signature::<S>(signature))
            },
        }
    }
}

fn scheme_trouble<S: SignatureScheme>(error: impl std::error::Error) -> Failure {
    Failure::trouble(S::INFO.name, error)
}

fn generate<S: SigningScheme>() -> Outcome<KeyPair> {
    let key = S::generate_observed(&mut SysRng, &mut progress::observer("making the key"))
        .map_err(scheme_trouble::<S>)?;
    Ok(KeyPair::new(S::expose_secret(&key), S::verifying_key(&key)))
}

fn signing_key<S: SigningScheme>(key: &Stored) -> Outcome<S::SigningKey> {
    S::decode_signing_key(&key.bytes).map_err(|error| key.invalid(error))
}

fn prepared_key<S: SignatureScheme>(key: &Stored) -> Outcome<S::PreparedKey<'_>> {
    let public = S::decode_verifying_key(&key.bytes).map_err(|error| key.invalid(error))?;
    S::prepare(&public).map_err(|error| key.invalid(error))
}

fn decoded_signature<S: SignatureScheme>(signature: &Stored) -> Outcome<S::Signature<'_>> {
    S::decode_signature(&signature.bytes).map_err(|error| signature.invalid(error))
}

fn presign<S: OfflineSigningScheme>(
    stored: &Stored,
    count: u16,
    _: Option<&mut GrowingList<'_>>,
) -> Outcome<SecretBytes> {
    let key = signing_key::<S>(stored)?;
    token_store::contents(stored.scheme, S::verifying_key(&key).as_ref(), count, |record| {
        S::presign(&key, &mut SysRng)
            .and_then(|token| S::store_token(&key, token, record))
            .map_err(scheme_trouble::<S>)
    })
}

fn sign_with_token<S: OfflineSigningScheme>(
    key: &Stored,
    store: TokenStore,
    message: Message,
    context: Context<'_>,
) -> Outcome<SignedOnline> {
    let key = signing_key::<S>(key)?;
    let (token, left) =
        store.take(S::verifying_key(&key).as_ref(), |record| S::load_token(&key, record))?;
    let signer = S::begin_sign_with_token(&key, token, context).map_err(scheme_trouble::<S>)?;
    Ok((finish::<S>(signer, message)?, left))
}

fn convert<'a, S: SignatureScheme, T: ConvertFrom<S>>(
    key: &Stored,
    signature: &Stored,
    decode: impl FnOnce() -> Outcome<S::Signature<'a>>,
) -> Outcome<Vec<u8>> {
    let converted = T::convert(&prepared_key::<T>(key)?, &decode()?);
    Ok(converted.map_err(not_under_key(key, signature))?.as_ref().to_vec())
}

fn not_under_key(key: &Stored, signature: &Stored) -> impl Fn(VerifyError) -> Failure + use<> {
    refusal(signature, format!("not a valid signature under {}", key.name))
}

fn not_valid_for(
    key: &Stored,
    signature: &Stored,
    message: &Input,
) -> impl Fn(VerifyError) -> Failure + use<> {
    refusal(signature, format!("not a valid signature of {} under {}", message.name, key.name))
}

fn refusal(signature: &Stored, claim: String) -> impl Fn(VerifyError) -> Failure + use<> {
    let name = signature.name.clone();
    move |error| Failure::refused(&name, format_args!("{claim}: {error}"))
}

fn verify<'a, S: SignatureScheme>(
    key: &Stored,
    signature: &Stored,
    decode: impl FnOnce() -> Outcome<S::Signature<'a>>,
    mut message: Input,
    context: Context<'_>,
) -> Outcome<()> {
    let refused = not_valid_for(key, signature, &message);
    let (prepared, decoded) = (prepared_key::<S>(key)?, decode()?);
    let mut verifier = S::begin_verify(&prepared, &decoded, context).map_err(&refused)?;
    message.stream(|piece| verifier.update(piece))?;
    verifier.finish().map_err(refused)
}
