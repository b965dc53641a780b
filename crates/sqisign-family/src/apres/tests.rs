//! What the public types cannot reach: the tables, and p4 in the compatible profile.

extern crate std;

use std::{format, fs};

use isosign_fp::{Fp, Fp2};

use super::counting::verify_generic;
use super::model::sqrt;
use super::params::{Params, Prime4, Profile};
use super::scheme::{Form, Layout};
use super::*;

fn check_tables<A: Params>() {
    let is_square = |re: u32, k: u16| {
        bool::from(Fp2::<A::Prime>::new(re.into(), u32::from(k).into()).is_square())
    };
    let u = (1..).filter(|&k| !is_square(1, k));
    assert!(u.clone().take(256).eq(A::U.0));
    assert!(u.filter(|&k| is_square(2, k)).take(256).eq(A::Z.0));
}

#[test]
fn the_seed_tables_meet_their_definition() {
    check_tables::<P7>();
    check_tables::<P4>();
    check_tables::<P248>();
}

#[test]
fn roots_of_elements_of_fp_have_the_format_s_sign() {
    for a in (1..20).map(Fp::<Prime4>::from) {
        // The power (p + 1)/4 of −a is that of a, since the exponent is even.
        let square = if a.is_square().into() { a } else { -a };
        let power = Fp2::from(square.sqrt().unwrap());
        assert_eq!(sqrt(&square.into()), Some(power));
        assert_eq!(sqrt(&(-square).into()), Some(power.times_i()));
    }
}

/// Only the compatible hash lets vectors be made without a signer, by walking back from E2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Compatible4;

impl Params for Compatible4 {
    type Prime = Prime4;
    const PROFILE: Profile = Profile::Compatible;
    const BLOCKS: usize = 4;
}

macro_rules! compatible_vectors {
    ($($test:ident: $form:ty, $layout:ident;)*) => {$(
        impl Form for $form {
            type Set = Compatible4;
            type Keys = Self;
            type Bytes = [u8; Layout::$layout.length::<Compatible4>()];
            const LAYOUT: Layout = Layout::$layout;
        }

        #[test]
        fn $test() {
            check_vectors::<$form>(&stringify!($layout).to_lowercase());
        }
    )*};
}

compatible_vectors! {
    unseeded_p4_vectors_hold: Compatible4, Unseeded;
    seeded_p4_vectors_hold: Seeded<Compatible4>, Seeded;
    uncompressed_p4_vectors_hold: Uncompressed<Compatible4>, Uncompressed;
}

fn check_vectors<S: Form>(form: &str) {
    let path = format!("{}/tests/vectors/apres-p4-compat-{form}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).unwrap();
    assert!(text.lines().count() >= 24);
    for line in text.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let [key, message, signature] =
            ["pk", "msg", "sig"].map(|key| hex::decode(row[key].as_str().unwrap()).unwrap());
        let verdict = verify_generic::<S>(&key, &message, &signature);
        assert_eq!(row["valid"], verdict.is_ok(), "{}: {verdict:?}", row["id"]);
    }
}
