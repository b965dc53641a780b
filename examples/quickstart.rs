//! Signs a file, verifies it, and shows that an altered copy is refused.
//!
//! ```text
//! cargo run --release --example quickstart [FILE]
//! ```

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use isosign::round3::Level1;
use isosign::{Backend, Context, SignatureScheme, SigningScheme, SysRng};

const DEFAULT_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/README.md");

fn timed<T>(label: &str, operation: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = operation();
    println!("{label:<14}{:.1} ms", start.elapsed().as_secs_f64() * 1e3);
    result
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).unwrap_or_else(|| DEFAULT_FILE.into());
    let mut file = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    println!("file          {} ({} bytes)", path.display(), file.len());
    println!("scheme        {}, {}", Level1::INFO.name, Level1::INFO.security);
    println!("back end      {}", Backend::active());

    let key = timed("keygen", || Level1::generate(&mut SysRng))?;
    let signature = timed("sign", || Level1::sign(&key, &file, Context::EMPTY, &mut SysRng))?;

    // A verifier needs only these bytes.
    let public = Level1::verifying_key(&key);
    let (public, signature): (&[u8], &[u8]) = (public.as_ref(), signature.as_ref());
    timed("verify", || Level1::verify_bytes(public, &file, signature, Context::EMPTY))?;
    println!("public key    {} bytes", public.len());
    println!("signature     {} bytes, valid", signature.len());

    file.push(b'!');
    match Level1::verify_bytes(public, &file, signature, Context::EMPTY) {
        Ok(()) => return Err("an altered copy was accepted".into()),
        Err(cause) => println!("altered copy  refused: {cause}"),
    }
    Ok(())
}
