//! Key generation that is stopped and resumed.

use std::ops::ControlFlow::{Break, Continue};

use isosign_csi_fish::{KeyGeneration, Merkle, Simple};
use isosign_traits::{DecodeError, SignError, SigningScheme};
use rayon::ThreadPoolBuilder;

use crate::common::*;

/// The documented form of a checkpoint or a secret key.
fn with_checksum(id: u8, purpose: u8, content: &[u8]) -> Vec<u8> {
    [content, &shake::<32>(&[b"isosign-csifish1", &[id, purpose], content])].concat()
}

#[test]
fn a_stopped_run_keeps_its_work_and_a_resumed_one_ends_with_the_same_key() {
    let (set, secret) = (Merkle::<8>::SET, MERKLE_KEY.expose_secret());
    let (seed, leaves) = (&secret[..32], &secret[32 + 256 * 16..][..256 * 16]);
    let checkpoint =
        |done: usize| with_checksum(128 + 8, 11, &[seed, &leaves[..16 * done]].concat());

    let mut generation = KeyGeneration::resume(set, &checkpoint(230)).unwrap();
    let mut reports = Vec::new();
    let one_thread = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let outcome = one_thread.install(|| {
        generation.run(&mut |progress| {
            reports.push((progress.done, progress.total));
            if progress.done > 230 { Break(()) } else { Continue(()) }
        })
    });
    assert_eq!(outcome.err(), Some(SignError::Stopped));
    assert_eq!(reports, [(230, 256), (246, 256)]);
    assert_eq!(*generation.checkpoint(), checkpoint(246));

    let mut resumed = KeyGeneration::resume(set, &generation.checkpoint()).unwrap();
    assert_eq!(resumed.run(&mut |_| Continue(())).unwrap().expose_secret(), secret);
}

#[test]
fn a_secret_key_has_the_documented_form() {
    let case = bundled_case("simple-4/0");
    let content = [case.bytes("sk"), case.bytes("pk")].concat();
    assert_eq!(SIMPLE_KEY.expose_secret(), with_checksum(4, 9, &content));
}

#[test]
fn a_damaged_overlong_or_foreign_checkpoint_is_refused() {
    let set = Simple::<1>::SET;
    let with_curves = |count: usize| with_checksum(1, 11, &vec![0; 32 + 64 * count]);
    assert_eq!(KeyGeneration::resume(set, &with_curves(2)).unwrap().curves_done(), 2);
    for bytes in [&with_curves(3)[..], &with_curves(1)[1..], &[]] {
        assert!(matches!(KeyGeneration::resume(set, bytes), Err(DecodeError::Length { .. })));
    }
    assert_eq!(
        KeyGeneration::resume(Simple::<2>::SET, &with_curves(1)).err(),
        Some(DecodeError::Checksum)
    );
    for index in 0..128 {
        let mut damaged = with_curves(1);
        damaged[index] ^= 1;
        assert_eq!(KeyGeneration::resume(set, &damaged).err(), Some(DecodeError::Checksum));
    }
}

#[test]
fn the_trait_reports_progress_and_stops() {
    let stopped = Merkle::<18>::generate_observed(&mut Repeating(&[1]), &mut |progress| {
        assert_eq!((progress.done, progress.total), (0, 1 << 18));
        Break(())
    });
    assert_eq!(stopped.err(), Some(SignError::Stopped));
}
