//! The operations that differ in AprèsSQI: its signer is slow, its uncompressed form leaves out the
//! challenge, and on p248 that form has a public key of its own.

use isosign::apres::{P4, P7, P248, Uncompressed, VerifyingKey};
use isosign::{OfflineSigningScheme, SignatureScheme, SysRng};

use super::signing::sign_streamed;
use super::{
    Conversion, DerivedKey, Scheme, decoded_signature, not_under_key, not_valid_for, prepared_key,
    signing_key,
};
use crate::failure::Failure;

impl Scheme {
    pub const fn apres<S: OfflineSigningScheme>() -> Self {
        Self {
            sign: |key, message, context| {
                sign_streamed::<S>(&signing_key::<S>(key)?, message, context, &mut SysRng)
            },
            ..Self::of::<S>()
        }
    }

    pub const APRES_P248_UNCOMPRESSED: Self = Self {
        derived_key: Some(DerivedKey {
            from: P248::INFO.name,
            derive: |key| {
                let derived = VerifyingKey::<Uncompressed<P248>>::from(prepared_key::<P248>(key)?);
                Ok(derived.as_ref().to_vec())
            },
        }),
        ..Self::apres::<Uncompressed<P248>>()
    };
}

/// The ways between the unseeded and the uncompressed form, for which the library has no trait.
macro_rules! conversions {
    ($($set:ty: $expand:ident, $compress:ident;)*) => {$(
        impl Conversion {
            pub const $expand: Self = Self {
                from: <$set>::INFO.name,
                to: Uncompressed::<$set>::INFO.name,
                convert: |key, signature, _| {
                    let public = prepared_key::<$set>(key)?;
                    Uncompressed::<$set>::expand(&public, &decoded_signature::<$set>(signature)?)
                        .map(|expanded| expanded.as_ref().to_vec())
                        .map_err(not_under_key(key, signature))
                },
            };

            pub const $compress: Self = Self {
                from: Uncompressed::<$set>::INFO.name,
                to: <$set>::INFO.name,
                convert: |key, signature, aids| {
                    let mut message = aids.message.take().ok_or_else(|| needs_message(&signature.name))?;
                    let refused = not_valid_for(key, signature, &message);
                    let public = prepared_key::<$set>(key)?;
                    let decoded = decoded_signature::<Uncompressed<$set>>(signature)?;
                    let mut compressor =
                        Uncompressed::<$set>::begin_compress(&public, &decoded, aids.context)
                            .map_err(&refused)?;
                    message.stream(|piece| compressor.update(piece))?;
                    Ok(compressor.finish().map_err(refused)?.as_ref().to_vec())
                },
            };
        }
    )*};
}

conversions! {
    P7: EXPAND_P7, COMPRESS_P7;
    P4: EXPAND_P4, COMPRESS_P4;
    P248: EXPAND_P248, COMPRESS_P248;
}

fn needs_message(signature: &str) -> Failure {
    Failure::trouble(signature, "compressing it needs --message, and --context if it has one")
}
