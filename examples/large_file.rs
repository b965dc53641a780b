//! Signs and verifies a file of any size in constant memory, in both ways that there are.
//!
//! ```text
//! cargo run --release --example large_file [FILE]
//! ```

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use isosign::round3::Level1;
use isosign::{
    Context, MessageSigner, MessageVerifier, Prehash, SignatureScheme, SigningScheme, SysRng,
};
use sha3::{Digest, Sha3_512};

fn stream(path: &Path, mut take_piece: impl FnMut(&[u8])) -> io::Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    while let piece @ [_, ..] = file.fill_buf()? {
        let length = piece.len();
        take_piece(piece);
        file.consume(length);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = &std::env::args_os()
        .nth(1)
        .map_or_else(std::env::current_exe, |name| Ok(PathBuf::from(name)))?;
    let key = Level1::generate(&mut SysRng)?;
    let public = Level1::verifying_key(&key);

    // An ordinary signature. The signer commits before the message, and so relies on the generator.
    let mut signer = Level1::begin_sign(&key, Context::EMPTY, &mut SysRng)?;
    stream(path, |piece| signer.update(piece))?;
    let signature = signer.finish()?;

    let prepared = Level1::prepare(&public)?;
    let mut verifier = Level1::begin_verify(&prepared, &signature, Context::EMPTY)?;
    stream(path, |piece| verifier.update(piece))?;
    verifier.finish()?;
    println!("{}: streamed signature valid", path.display());

    // A signature of the hash is hedged, but only isosign verifies it.
    let mut hasher = Sha3_512::new();
    stream(path, |piece| hasher.update(piece))?;
    let hash = Prehash::Sha3_512(hasher.finalize().into());
    let signature = Level1::sign_prehashed(&key, &hash, Context::EMPTY, &mut SysRng)?;
    Level1::verify_prehashed(&public, &hash, &signature, Context::EMPTY)?;
    println!("{}: prehashed signature valid", path.display());
    Ok(())
}
