//! The scheme that a feature names.

use isosign::{Context, SignatureScheme};

cfg_select! {
    feature = "sqisign-r3-1" => { type Scheme = isosign::round3::Level1; }
    feature = "sqisign2d-west-p248" => { type Scheme = isosign::west::P248; }
    feature = "apres-p248-uncompressed" => { type Scheme = isosign::apres::Uncompressed<isosign::apres::P248>; }
    feature = "sqisign-hd254" => { type Scheme = isosign::hd::Hd254; }
    feature = "csi-fish-merkle-8" => { type Scheme = isosign::csi_fish::Merkle<8>; }
}

#[inline(never)]
pub fn is_valid(&[key, message, signature]: &crate::Case<'_>) -> bool {
    Scheme::verify_bytes(key, message, signature, Context::EMPTY).is_ok()
}
