//! Both verifiers give one verdict on keys and signatures near valid ones. Signatures are
//! malleable, so some mutants stay valid, and a stricter verifier would fail here too.

use std::ops::Range;

use isosign_benches::{Contender, Ours, Peer, SharedLevel, Signed};
use isosign_fp::Prime;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const FLIPS_PER_FIELD: usize = 6;
const RANDOM_HINTS: usize = 4;

/// The fields of key ‖ signature, as ranges of bytes.
struct Layout {
    /// The real and the imaginary part, of the key's curve and of the auxiliary curve.
    curves: [[Range<usize>; 2]; 2],
    entries: [Range<usize>; 4],
    challenge: Range<usize>,
    hints: [usize; 3],
}

impl Layout {
    fn of<L: SharedLevel>() -> Self {
        let mut end = 0;
        let mut next = |length| {
            end += length;
            end - length..end
        };
        let (key_curve, key_hint) = ([L::Prime::BYTES; 2].map(&mut next), next(1));
        let layout = Self {
            curves: [key_curve, [L::Prime::BYTES; 2].map(&mut next)],
            entries: [L::MATRIX_BITS.div_ceil(8); 4].map(&mut next),
            challenge: next(L::CHALLENGE_BITS / 8),
            hints: [key_hint.start, next(1).start, next(1).start],
        };
        assert_eq!(end, L::INFO.verifying_key_bytes + L::INFO.signature_bytes);
        layout
    }
}

fn flip(field: &mut [u8], bit: usize) {
    field[bit / 8] ^= 1 << (bit % 8);
}

/// Variants of key ‖ signature, each with a description.
fn mutants<L: SharedLevel>(valid: &[u8], rng: &mut StdRng) -> Vec<(String, Vec<u8>)> {
    let Layout { curves, entries, challenge, hints } = Layout::of::<L>();
    let mut mutants = Vec::new();
    let mut add = |description: String, change: &dyn Fn(&mut [u8])| {
        let mut bytes = valid.to_vec();
        change(&mut bytes);
        if bytes != valid {
            mutants.push((description, bytes));
        }
    };

    for field in curves.as_flattened().iter().chain(&entries).chain([&challenge]) {
        let bits = 8 * field.len();
        let random = [(); FLIPS_PER_FIELD].map(|()| rng.random_range(0..bits));
        for bit in random.into_iter().chain([0, bits - 1]) {
            add(format!("bit {bit} of {field:?}"), &|bytes| flip(&mut bytes[field.clone()], bit));
        }
        for byte in [0, 0xff] {
            add(format!("{field:?} filled with {byte}"), &|bytes| bytes[field.clone()].fill(byte));
        }
    }

    // E0, which ignores its hint; a singular curve; and a supersingular curve over Fp.
    for [re, im] in &curves {
        for a in [0, 2, 6] {
            add(format!("A = {a} at {re:?}"), &|bytes| {
                bytes[re.start..im.end].fill(0);
                bytes[re.start] = a;
            });
        }
    }

    // Small hints are the likely ones to work, and 0 and 1 ask for a search.
    for position in hints {
        for hint in (0..8).chain(rng.random::<[u8; RANDOM_HINTS]>()) {
            add(format!("hint {hint} at {position}"), &|bytes| bytes[position] = hint);
        }
    }

    // The two spare bits of the entries leave the kernel as it is, and the third does not.
    for bit in L::MATRIX_BITS - 3..L::MATRIX_BITS {
        for subset in 1..16 {
            add(format!("bit {bit} of the entries {subset:04b}"), &|bytes| {
                let chosen = entries.iter().enumerate().filter(|(k, _)| subset >> k & 1 == 1);
                chosen.for_each(|(_, entry)| flip(&mut bytes[entry.clone()], bit));
            });
        }
    }
    mutants
}

pub fn verdicts_agree<L: SharedLevel>() {
    let rng = &mut StdRng::seed_from_u64(0);
    let (mut accepted, mut refused) = (0, 0);
    for valid in [Signed::by::<Ours<L>>(100), Signed::by::<Peer<L>>(101)] {
        for (description, bytes) in mutants::<L>(&[&*valid.key, &valid.signature].concat(), rng) {
            let (key, signature) = bytes.split_at(valid.key.len());
            let mutant =
                Signed { key: key.to_vec(), signature: signature.to_vec(), ..valid.clone() };
            let (ours, peers) = (Ours::<L>::accepts(&mutant), Peer::<L>::accepts(&mutant));
            let [key, message, signature] = [key, &valid.message, signature].map(hex::encode);
            assert_eq!(
                ours, peers,
                "{description}: key {key}, message {message}, signature {signature}"
            );
            *if ours { &mut accepted } else { &mut refused } += 1;
        }
    }
    println!("{}: {accepted} mutants accepted, {refused} refused", L::INFO.name);
    assert!(accepted > 0 && refused > 0, "the mutants must lie on both sides");
}
