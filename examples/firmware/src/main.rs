//! A secure-boot stage for a bare Cortex-M4, with no allocator. It checks two slots of flash against
//! a built-in public key: one with a signed image, and one in which a bit has changed.
//!
//! `cargo run --release` in this directory starts it under QEMU. It needs `qemu-system-arm` and
//! `rustup target add thumbv7em-none-eabihf`. The exit status is 0 if both verdicts are right.
#![no_std]
#![no_main]

mod slot;

use core::panic::PanicInfo;

use cortex_m_rt::entry;
use cortex_m_semihosting::{debug, hprintln};
use isosign::round3::Level1;
use isosign::{Context, MessageVerifier, SignatureScheme, VerifyError};

use crate::slot::Slot;

/// The root of trust. On a device, it and this stage must be in memory that updates cannot write.
const PUBLIC_KEY: &[u8; Level1::INFO.verifying_key_bytes] = include_bytes!("../release/vendor.pub");

/// What `isosign sign --context` was given. A signature made for another purpose does not boot.
const CONTEXT: Context<'_> = match Context::new(b"firmware") {
    Ok(context) => context,
    Err(_) => panic!("the context is too long"),
};

/// The image goes through one page of RAM, however long it is.
fn verify(slot: &Slot) -> Result<(), VerifyError> {
    let key = Level1::decode_verifying_key(PUBLIC_KEY).map_err(VerifyError::MalformedKey)?;
    let signature =
        Level1::decode_signature(slot.signature()).map_err(VerifyError::MalformedSignature)?;
    let key = Level1::prepare(&key)?;
    let mut verifier = Level1::begin_verify(&key, &signature, CONTEXT)?;
    let mut page = [0; 256];
    for offset in (0..slot.image_bytes()).step_by(page.len()) {
        verifier.update(slot.read(offset, &mut page));
    }
    verifier.finish()
}

#[entry]
fn main() -> ! {
    let verdicts = [Slot::GENUINE, Slot::ALTERED].map(|slot| {
        let verdict = verify(&slot);
        match verdict {
            // A device would now jump to the image, in memory that cannot have changed meanwhile.
            Ok(()) => hprintln!("{}: {} bytes, accepted", slot.name, slot.image_bytes()),
            Err(reason) => hprintln!("{}: refused, {}", slot.name, reason),
        }
        verdict
    });
    let as_expected = verdicts == [Ok(()), Err(VerifyError::Mismatch)];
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
