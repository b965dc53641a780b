//! One function for every scheme, chosen at compile time or by name.
//!
//! ```text
//! cargo run --release --example generic [SCHEME]
//! ```

use std::env;
use std::error::Error;

use isosign::apres::P248;
use isosign::dynamic::Scheme;
use isosign::hd::Hd254;
use isosign::round3::Level1;
use isosign::{Context, SchemeInfo, SigningScheme, SysRng};

const MESSAGE: &[u8] = b"release 1.0";

fn report(info: SchemeInfo, key: &[u8], signature: &[u8]) {
    println!("{:<26}{:>5} + {:>4} bytes  {}", info.name, key.len(), signature.len(), info.security);
}

fn by_type<S: SigningScheme>() -> Result<(), Box<dyn Error>> {
    let key = S::generate(&mut SysRng)?;
    let public = S::verifying_key(&key);
    let signature = S::sign(&key, MESSAGE, Context::EMPTY, &mut SysRng)?;
    S::verify(&public, MESSAGE, &signature, Context::EMPTY)?;
    report(S::INFO, public.as_ref(), signature.as_ref());
    Ok(())
}

fn by_name(name: &str) -> Result<(), Box<dyn Error>> {
    let scheme = Scheme::from_name(name).ok_or_else(|| format!("{name} is no scheme"))?;
    let key = scheme.generate(&mut SysRng)?;
    let (public, signature) =
        (key.verifying_key(), key.sign(MESSAGE, Context::EMPTY, &mut SysRng)?);
    scheme.verify_with_list(
        &public,
        MESSAGE,
        signature.as_ref(),
        signature.list(),
        Context::EMPTY,
    )?;
    report(scheme.info(), &public, signature.as_ref());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    by_type::<Level1>()?;
    by_type::<Hd254>()?;
    by_type::<P248>()?;
    by_name(&env::args().nth(1).unwrap_or_else(|| "sqisign-r3-1-compressed".into()))
}
