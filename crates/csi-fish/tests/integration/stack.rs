//! An action wipes all the stack that it uses, and verification needs little.

use isosign_csi_fish::{Signature, VerifyingKey};
use isosign_traits::Context;

use crate::common::*;

#[test]
#[cfg(target_os = "linux")]
fn an_action_leaves_nothing_on_the_stack() {
    use std::hint::black_box;
    use std::os::unix::fs::FileExt;

    use isosign_csi_fish::{Curve, Exponent};

    const WATCHED: usize = 256 << 10;
    /// The frames of this test, and of the system call that reads the stack.
    const OWN_FRAMES: usize = 4 << 10;

    let (memory, mut below) =
        (std::fs::File::open("/proc/self/mem").unwrap(), vec![0; WATCHED - OWN_FRAMES]);
    let secret = Exponent::random(&mut Repeating(b"stack")).unwrap();
    let top = black_box(&raw const memory) as usize;
    zeroize::zeroize_stack::<WATCHED>();
    black_box(Curve::BASE.act(&secret));
    memory.read_exact_at(&mut below, (top - WATCHED) as u64).unwrap();
    // The wipe itself may leave a return address under what it wiped.
    assert!(below.iter().filter(|&&byte| byte != 0).count() <= 32);
}

#[test]
fn verification_fits_a_thread_of_128_kib() {
    let case = bundled_case("merkle-18/0");
    let (bytes, message) = (case.bytes("pk"), case.bytes("msg"));
    let key = VerifyingKey::from_bytes(case.set(), &bytes).unwrap();
    let signature = Signature::from_bytes(case.set(), &case.bytes("sig")).unwrap();
    let verify = || key.verify(&message, &signature, Context::EMPTY);
    // The pool has the small stack too, whether or not the actions run on it.
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(128 << 10).build().unwrap();
    assert_eq!(pool.install(verify), Ok(()));
}
