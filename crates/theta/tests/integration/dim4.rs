//! Kani's lemma in dimension 4, on instances that other code made.

use std::path::PathBuf;
use std::{env, fs};

use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::{Backend, Fp, Fp2, Prime, prime};
use isosign_theta::dim4::{Interpolation, InterpolationError};
use serde_json::Value;

prime!(Toy = "0x199f65effffffffff");
prime!(Hd254 = "13 * 2^126 * 3^78 - 1");
prime!(P248 = "5 * 2^248 - 1");
prime!(P324 = "3 * 2^324 - 1");
prime!(P376 = "65 * 2^376 - 1");
prime!(P500 = "27 * 2^500 - 1");

fn integer(value: &Value, length: usize) -> Vec<u8> {
    let digits = format!("{:0>1$}", &value.as_str().unwrap()[2..], 2 * length);
    hex::decode(digits).unwrap().into_iter().rev().collect()
}

fn element<P: Prime>(value: &Value) -> Fp2<P> {
    let [re, im] = [0, 1].map(|k| Fp::from_bytes(&integer(&value[k], P::BYTES)).unwrap());
    Fp2::new(re, im)
}

/// The difference comes from the chord, so a wrong y spoils it.
fn basis<P: Prime>(curve: &Curve<P>, p: &Value, q: &Value) -> Basis<P> {
    let [x1, y1, x2, y2] = [&p["x"], &p["y"], &q["x"], &q["y"]].map(element::<P>);
    let z = (x1 - x2).square();
    let x = (y1 + y2).square() - z * (curve.coefficient() + x1 + x2);
    [XPoint::from_x(x1), XPoint::from_x(x2), XPoint { x, z }].into()
}

fn verdict<P: Prime, const WINDOW: usize>(case: &Value) -> Result<(), InterpolationError> {
    let curves = ["A1", "A2"].map(|name| Curve::<P>::new(element(&case[name])).unwrap());
    let [q, a1, a2] = ["q", "a1", "a2"].map(|name| integer(&case[name], 40));
    Interpolation {
        curves,
        basis: basis(&curves[0], &case["P"], &case["Q"]),
        images: basis(&curves[1], &case["R"], &case["S"]),
        exponent: case["e"].as_u64().unwrap() as usize,
        degree: &q,
        squares: [&a1, &a2],
        test_point: XPoint::from_x(element(&case["G"]["x"])),
    }
    .verify::<WINDOW>()
}

fn expected(case: &Value) -> Result<(), InterpolationError> {
    let change = case["name"].as_str().unwrap().rsplit('/').next().unwrap();
    Err(match (case["stage"].as_str(), change) {
        (None, _) if case["expected"] == "accept" => return Ok(()),
        (Some("middle"), _) => InterpolationError::Middle,
        (Some("point"), _) => InterpolationError::FalseDegree,
        (Some("input"), "negone") => InterpolationError::Pairing,
        (Some("input"), "order" | "dependent" | "offcurve") => InterpolationError::Basis,
        (Some("input"), "norm") => InterpolationError::Degree,
        (Some("input"), "smallG") => InterpolationError::TestPoint,
        other => panic!("unknown kind {other:?}"),
    })
}

fn assert_verdicts(text: &str, count: usize) {
    let cases: Vec<Value> = serde_json::from_str(text).unwrap();
    assert_eq!(cases.len(), count);
    for backend in Backend::available() {
        backend.activate().unwrap();
        for case in &cases {
            let found = match &case["p"].as_str().unwrap()[..5] {
                "0x199" => {
                    assert_eq!(verdict::<Toy, 1>(case), expected(case), "{}", case["name"]);
                    verdict::<Toy, 24>(case)
                }
                "0x282" => verdict::<Hd254, 71>(case),
                "0x4ff" => verdict::<P248, 25>(case),
                "0x2ff" => verdict::<P324, 87>(case),
                "0x40f" => verdict::<P376, 64>(case),
                _ => verdict::<P500, 132>(case),
            };
            assert_eq!(found, expected(case), "{} on {backend}", case["name"]);
        }
    }
}

const BUNDLED: &str = include_str!("../vectors/dim4.json");

#[test]
fn bundled_instances_get_their_verdicts() {
    assert_verdicts(BUNDLED, 20);
}

#[test]
#[ignore = "reads the vectors in ISOSIGN_VECTORS"]
fn instances_from_the_authors_signatures_get_their_verdicts() {
    let default = || PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/vectors"));
    let folder = env::var_os("ISOSIGN_VECTORS").map_or_else(default, PathBuf::from);
    assert_verdicts(
        &fs::read_to_string(folder.join("sqisign-hd/dim4-instances.json")).unwrap(),
        48,
    );
}

#[test]
fn sizes_out_of_range_are_refused() {
    let mut case = serde_json::from_str::<Value>(BUNDLED).unwrap()[0].take();
    for exponent in [2 * Toy::TWO_ADICITY as u64 - 3, u64::MAX] {
        case["e"] = exponent.into();
        assert_eq!(verdict::<Toy, 24>(&case), Err(InterpolationError::TooLong));
    }
    case["e"] = 0.into();
    assert_eq!(verdict::<Toy, 24>(&case), Err(InterpolationError::Degree));
}
