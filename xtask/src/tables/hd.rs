//! The torsion of E0 for SQIsignHD, where p + 1 = c·2ᶠ·3ᵍ.
//!
//! Each basis is (P, i·P), so that coordinates are Gaussian integers. P is chosen to make Frobenius
//! simple, and the signer then needs no matrices.

use isosign_fp::{Fp, Fp2, Prime, prime};

use super::GeneratedFile;
use super::literal::{array, element};
use crate::e0::Point;

prime!(P254 = "13 * 2^126 * 3^78 - 1");
prime!(P326 = "11 * 2^167 * 3^98 - 1");
prime!(P389 = "5 * 2^193 * 3^122 - 1");
prime!(P519 = "11 * 2^257 * 3^163 - 1");

pub const FILES: &[GeneratedFile] =
    &[GeneratedFile { path: "crates/sqisign-family/src/hd/sign/tables.rs", source }];

const HEADER: &str = r"//! Points of E0, by their abscissae. Written by `cargo xtask tables`.
//!
//! The first is 2P, for a P of order 2ᶠ that Frobenius takes to (1 + 2ᶠ⁻¹)·i·P. The second has order
//! 3ᵍ, and Frobenius fixes it.

use hex_literal::hex;
";

fn source() -> String {
    let primes = [
        table::<P254>(13, 78),
        table::<P326>(11, 98),
        table::<P389>(5, 122),
        table::<P519>(11, 163),
    ];
    HEADER.to_owned() + &primes.concat()
}

fn table<P: Prime>(c: usize, g: usize) -> String {
    let points = [even_generator::<P>(c, g).doubled(1), odd_generator(c, g)];
    let abscissae = array(points.map(|point| element(point.coordinates()[0])));
    format!("\npub const E0_{}: [&[u8]; 2] = {abscissae};\n", P::BITS)
}

/// c·3ᵍ·P.
fn times<P: Prime>(point: Point<P>, c: usize, g: usize) -> Point<P> {
    let multiple = (0..c).fold(Point::Identity, |sum, _| sum + point);
    (0..g).fold(multiple, |point, _| point + point + point)
}

fn frobenius<P: Prime>(point: Point<P>) -> Point<P> {
    Point::Affine(point.coordinates().map(|coordinate| coordinate.conjugate()))
}

/// With T = (i, 0), the condition on x(P) reads x̄ = −x(P + T), which is the circle |x − i|² = 2.
fn even_generator<P: Prime>(c: usize, g: usize) -> Point<P> {
    let on_circle = |m: u32| {
        let w = Fp2::new(Fp::ONE, m.into());
        Fp2::I + (Fp2::ONE + Fp2::I) * w * w.conjugate().invert()
    };
    let torsion = Point::Affine([Fp2::I, Fp2::ZERO]);
    (1..1024)
        .filter_map(|m| Point::lift(on_circle(m)))
        .map(|point| times(point, c, g))
        .filter(|point| point.doubled(P::TWO_ADICITY - 1) == torsion)
        .find(|&point| {
            let [x, y] = (point + torsion).coordinates();
            frobenius(point) == Point::Affine([-x, y.times_i()])
        })
        .expect("a fair share of the circle serves")
}

fn odd_generator<P: Prime>(c: usize, g: usize) -> Point<P> {
    (1..1024)
        .filter_map(|x| Point::lift(x.into()))
        .filter(|&point| frobenius(point) == point)
        .map(|point| times(point.doubled(P::TWO_ADICITY), c, 0))
        .find(|&point| times(point, 1, g - 1) != Point::Identity)
        .expect("a third of the abscissae serve")
}
