//! Verifies a signature on a bare Cortex-M4, with no allocator, and refuses an altered message.
//!
//! `cargo run --release` in this directory starts it under QEMU. It needs `qemu-system-arm` and
//! `rustup target add thumbv7em-none-eabihf`. The exit status is 0 if both verdicts are right.
#![no_std]
#![no_main]

mod signed;

use core::panic::PanicInfo;

use cortex_m_rt::entry;
use cortex_m_semihosting::{debug, hprintln};
use isosign::round3::Level1;
use isosign::{Context, MessageVerifier, SignatureScheme, VerifyError};

/// Takes the message in pieces, as it would come from external flash or a radio.
fn verify(pieces: &[&[u8]]) -> Result<(), VerifyError> {
    let key = Level1::decode_verifying_key(signed::KEY).map_err(VerifyError::MalformedKey)?;
    let signature =
        Level1::decode_signature(signed::SIGNATURE).map_err(VerifyError::MalformedSignature)?;
    let key = Level1::prepare(&key)?;
    let mut verifier = Level1::begin_verify(&key, &signature, Context::EMPTY)?;
    for piece in pieces {
        verifier.update(piece);
    }
    verifier.finish()
}

fn report(name: &str, verdict: Result<(), VerifyError>) {
    match verdict {
        Ok(()) => hprintln!("{}: accepted", name),
        Err(reason) => hprintln!("{}: refused, {}", name, reason),
    }
}

#[entry]
fn main() -> ! {
    let genuine = verify(&[signed::MESSAGE]);
    report("signed message", genuine);
    let altered = verify(&[signed::MESSAGE, b"!"]);
    report("altered message", altered);

    let as_expected = genuine.is_ok() && altered == Err(VerifyError::Mismatch);
    exit(if as_expected { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE })
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    hprintln!("{}", info);
    exit(debug::EXIT_FAILURE)
}

fn exit(status: debug::ExitStatus) -> ! {
    debug::exit(status);
    // A debugger, unlike QEMU, may let the program go on.
    loop {
        cortex_m::asm::wfi();
    }
}
