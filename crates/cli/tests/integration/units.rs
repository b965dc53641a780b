//! Parts of the program that depend on a clock or on a race, and so are tested from their source.

use std::convert::Infallible;
use std::fs;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use isosign::csi_fish::{KeyGeneration, ParameterSet};
use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::input::Input;
use crate::message::Message;
use crate::support::Scratch;
use crate::{autosave, rounds};

#[test]
fn a_slow_key_is_made_once_and_a_long_run_ends_after_three_rounds() {
    let long_ago = Instant::now() - Duration::from_secs(10);
    for (ms, keys) in [(499, 3), (500, 1)] {
        let make_key = || Ok::<_, Infallible>(((), Duration::from_millis(ms)));
        let rounds = rounds::measure(long_ago, make_key, |()| Ok([Duration::ZERO; 2])).unwrap();
        assert_eq!(rounds.len(), 3);
        assert_eq!(rounds.iter().filter_map(|round| round.keygen).count(), keys);
    }
}

#[test]
fn a_parallel_scheme_gets_the_threads_that_were_asked_for() {
    for threads in [1, 3] {
        assert_eq!(
            rounds::on_pool(threads, rayon::current_num_threads).unwrap(),
            [usize::from(threads)]
        );
    }
}

#[test]
fn the_median_ignores_order_and_outliers() {
    assert_eq!(rounds::median_ms([900, 2, 3].map(Duration::from_millis).into_iter()), 3.0);
    assert_eq!(rounds::median_ms([900, 2, 1, 3].map(Duration::from_millis).into_iter()), 2.5);
}

#[test]
fn the_work_is_saved_once_the_interval_has_passed() {
    let (set, show) = (ParameterSet::simple(1).unwrap(), &mut |_| ControlFlow::Continue(()));
    for (interval, curves) in [(Duration::ZERO, 2), (Duration::MAX, 0)] {
        let generation = KeyGeneration::from_seed_hazardous(set, &[7; 32]);
        let mut saved = generation.checkpoint();
        let key = autosave::run(generation, interval, show, |work| {
            saved = work.checkpoint();
            Ok::<_, Infallible>(())
        });
        let mut resumed = KeyGeneration::resume(set, &saved).unwrap();
        assert_eq!(resumed.curves_done(), curves);
        assert!(resumed.run(show).unwrap() == key.unwrap());
    }
}

fn message(dir: &Scratch, bytes: &[u8]) -> Message {
    dir.write("m", bytes);
    Message::begin(Input::open(&dir.path("m")).unwrap()).unwrap()
}

#[test]
fn a_short_message_is_at_hand_and_a_long_one_has_its_hash() {
    for length in [0, 65_536, 65_537] {
        let (bytes, mut hash, mut streamed) = (vec![1; length], [0; 64], Vec::<u8>::new());
        Shake256::default().chain(&bytes).finalize_xof_into(&mut hash);
        let mut message = message(&Scratch::empty(), &bytes);
        assert_eq!(message.whole(), (length <= 65_536).then_some(&bytes[..]));
        assert_eq!(message.fingerprint, Some(hash));
        message.stream(|piece| streamed.extend(piece)).unwrap();
        assert!(streamed == bytes);
    }
}

#[test]
fn a_file_that_changes_between_its_readings_is_not_signed() {
    let dir = Scratch::empty();
    let mut message = message(&dir, &[1; 100_000]);
    fs::write(dir.path("m"), [2; 100_000]).unwrap();
    assert!(message.stream(|_| ()).unwrap_err().to_string().contains("changed while it was read"));
}
