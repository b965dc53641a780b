//! `constant_time BACKEND all` runs all that claims constant time, on secrets. In place of `all`,
//! `branch` and `address` plant a leak.

use std::hint::black_box;

use isosign::csi_fish::Exponent;
use isosign::round3::{Level1, Stages};
use isosign_curves::{Basis, Curve, XPoint};
use isosign_fp::secrecy::secret;
use isosign_fp::{Fp, Fp2, Prime, prime};
use isosign_theta::Kernel;
use subtle::{ConditionallySelectable, ConstantTimeEq};

// With that of round 3, there is a prime for each kind of reduction.
prime!(Hd254 = "13 * 2^126 * 3^78 - 1");
prime!(P664 = "17 * 2^664 - 1");
prime!(
    Csidh512 = "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6c567f35507516730cc1f0b4f25c2721bf457aca8351b81b90533c6c87b"
);

const SCALARS: [[u8; 16]; 4] = [[0x35; 16], [0x6a; 16], [0xc4; 16], [0x1b; 16]];

macro_rules! evaluate {
    ($($value:expr),* $(,)?) => {{ $(black_box(&$value);)* }};
}

fn element<P: Prime>(n: u32) -> Fp2<P> {
    Fp2::new(Fp::from(n * n), Fp::from(n + 5))
}

fn fields<P: Prime>() {
    let [x, y] = secret([element::<P>(3).invert(), element(7).invert()]);
    let ((a, b), choice, mut bytes) = ((x.re, y.im), secret(1.into()), [0; 2 * 84]);
    evaluate!(a + b, a - b, a * b, -a, a.square(), a.double(), a.half(), a.invert(), a.pow(&[77]));
    evaluate!(a.is_zero(), a.is_odd(), a.is_below(&b), a.legendre(), a.is_square(), a.sqrt());
    evaluate!(
        a.ct_eq(&b),
        a == b,
        Fp::conditional_select(&a, &b, choice),
        Fp::<P>::from(secret(9))
    );
    evaluate!(x + y, x - y, x * y, -x, x.square(), x.double(), x.half(), x.invert(), x.scale(&a));
    evaluate!(x.times_i(), x.conjugate(), x.norm(), x.is_zero(), x.is_square(), x.sqrt());
    evaluate!(
        x.ct_eq(&y),
        x == y,
        Fp2::conditional_select(&x, &y, choice),
        Fp2::invert_all(&[x, y])
    );
    let bytes = &mut bytes[..Fp2::<P>::BYTES];
    x.write_bytes(bytes);
    evaluate!(Fp2::<P>::from_bytes(bytes));
}

fn exponents() {
    let [a, b] = secret([Exponent::from(3), -Exponent::from(7)]);
    evaluate!(a + b, a - b, a * b, -a, a == b, a.to_bytes(), Exponent::from_bytes(&b.to_bytes()));
}

fn ladders<P: Prime>(curve: Curve<P>, basis: Basis<P>) {
    let (curve, basis, [k, l, m, n]) = &secret((curve, basis, SCALARS));
    let Basis { p, q, .. } = basis;
    evaluate!(Curve::new(curve.coefficient()), curve.j_invariant(), curve.y_squared(&p.x));
    evaluate!(curve.double(p), curve.has_order_two(p), curve.differential_add(basis), p.ct_eq(q));
    evaluate!(curve.multiply(p, k), curve.add_multiple(basis, k), curve.multiply_smooth(p, 3, 3));
    evaluate!(curve.sum_or_difference(p, q).unwrap(), XPoint::abscissae(&basis.points()).unwrap());
    evaluate!(curve.apply_matrix(basis, [k, l, m, n], 120).unwrap());
}

/// Another basis of the same group.
fn mixed<P: Prime>(curve: &Curve<P>, basis: &Basis<P>) -> Basis<P> {
    curve.transform_basis(basis, [&[7], &[2], &[6], &[11]], 4).unwrap()
}

/// For a basis of E\[2^`bits`\].
fn binary<P: Prime>(curve: Curve<P>, basis: Basis<P>, bits: usize) {
    // One of three kernels holds (0, 0).
    let is_usable = |point: &XPoint<P>| curve.isogeny(point, bits, &[]).is_ok();
    let generator = basis.points().into_iter().find(is_usable).unwrap();
    let (curve, basis, other, generator) =
        &secret((curve, basis, mixed(&curve, &basis), generator));
    let (codomain, images) = curve.isogeny(generator, bits, &basis.points()).unwrap();
    evaluate!(curve.isogeny(&curve.double(generator), bits - 1, &basis.points()).unwrap());
    evaluate!(codomain.transport(&codomain, &images).unwrap());
    evaluate!(curve.change_of_basis::<88>(basis, other, bits).unwrap());
}

fn ternary(curve: Curve<Hd254>, basis: Basis<Hd254>) {
    let (curve, basis, other) = &secret((curve, basis, mixed(&curve, &basis)));
    evaluate!(curve.three_isogenies(&basis.p, 78, &basis.points()).unwrap());
    evaluate!(curve.ternary_change_of_basis::<16>(basis, other).unwrap());
}

fn surfaces<P: Prime>(kernel: Kernel<P>) {
    let [[p, _], [q, _]] = kernel.generators;
    let difference = Curve::E0.sum_or_difference(&p, &q).unwrap();
    let (curves, generators) = secret((kernel.curves, kernel.generators));
    let [factor, _] = Kernel { curves, generators, ..kernel }.split(&secret([p, q])).unwrap();
    evaluate!(factor.line.models(), factor.line.canonical_model().point(&factor.images[0]));

    fields::<P>();
    ladders(Curve::E0, Basis { p, q, difference });
    binary(Curve::E0, Basis { p, q, difference }, P::TWO_ADICITY);
}

/// The first pair of points on E0, times 13·2^`twos`·3^`threes`, that passes.
fn basis(twos: usize, threes: usize, passes: impl Fn(&Basis<Hd254>) -> bool) -> Basis<Hd254> {
    let curve = Curve::E0;
    let point = |n| {
        curve.multiply_smooth(&curve.multiply(&XPoint::from_x(element(n)), &[13]), twos, threes)
    };
    let candidates = (1..100).filter_map(|n| {
        let (p, q) = (point(n), point(n + 1));
        Some(Basis { p, q, difference: curve.sum_or_difference(&p, &q)? })
    });
    { candidates }.find(passes).unwrap()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (operation, e0) = (isosign_valgrind::start()?.concat(), Curve::<Hd254>::E0);
    let through_lanes =
        || e0.multiply_smooth(&secret(XPoint::from_x(element(2))), 2, 0).x.re.is_odd();
    match operation.as_str() {
        "all" => {
            surfaces(Stages::<Level1>::new(0)?.kernel()?);
            let even = basis(0, 78, |basis| e0.change_of_basis::<16>(basis, basis, 126).is_some());
            ladders(e0, even);
            binary(e0, even, 126);
            ternary(
                e0,
                basis(126, 0, |basis| e0.ternary_change_of_basis::<16>(basis, basis).is_some()),
            );
            evaluate!(fields::<Hd254>(), fields::<Csidh512>(), fields::<P664>(), exponents());
        }
        "branch" if through_lanes().into() => println!("odd"),
        "branch" => {}
        "address" => {
            evaluate!(black_box(&[0; 2])[usize::from(through_lanes().unwrap_u8() & 1)] + 1)
        }
        _ => return Err("no such operation".into()),
    }
    Ok(())
}
