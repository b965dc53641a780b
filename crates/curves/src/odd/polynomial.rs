//! Isogenies of prime degree from a generator over an extension, by their kernel polynomial.
//!
//! The polynomial is G(y) = ∏(y + η) in the Edwards coordinate. The map needs G(y) and G(−y), which
//! share all their work: G(±y) = E(y²) ± y·O(y²).

use alloc::vec;
use alloc::vec::Vec;

use isosign_fp::array::Map;
use isosign_fp::extension::{Element, Row, Vector};
use isosign_fp::{Fp2, Prime};

use super::{ExtensionPoint, codomain, map_each};
use crate::Curve;

/// Takes the isogeny whose kernel has this generator and prime order.
pub(super) fn isogeny<P: Prime>(
    curve: &Curve<P>,
    generator: ExtensionPoint<P>,
    prime: u32,
    points: &[ExtensionPoint<P>],
) -> Option<(Curve<P>, Vec<ExtensionPoint<P>>)> {
    let g = kernel_polynomial(curve, generator, prime)?;
    let halves = [0, 1].mapped(|odd| Row::from_fn((g.len() + 1 - odd) / 2, |k| g[2 * k + odd]));
    let coordinates = edwards_coordinates(points);
    let images = map_each(points, |index, point| {
        // The abscissa −1 has no Edwards coordinate, and stays as it is.
        let Some(y) = &coordinates[index] else { return point.clone() };
        let [even, odd] = evaluate(&halves, g.len().div_ceil(2), &y.square());
        let odd = &odd * y;
        let x = &point.x * &(&even + &odd).square();
        ExtensionPoint { x, z: &point.z * &(&even - &odd).square() }
    });
    Some((codomain(curve, prime, &[Fp2::ONE, g[0]])?, images))
}

/// (X − Z)/(X + Z) of each point, for one inversion in Fp².
fn edwards_coordinates<P: Prime>(points: &[ExtensionPoint<P>]) -> Vec<Option<Element<P>>> {
    let fractions = map_each(points, |_, point| {
        let (sum, difference) = point.edwards();
        let (cofactor, constant) = sum.cofactor_vartime();
        (&difference * &cofactor, Vector::from_fn(1, |_| constant))
    });
    let inverses = Vector::from_fn(points.len(), |k| fractions[k].1[0]).inverses_vartime();
    let quotients = fractions.iter().zip(inverses.iter());
    quotients.map(|((y, _), inverse)| (*inverse != Fp2::ZERO).then(|| y.scale(inverse))).collect()
}

/// 1, x, …, x^`highest`.
fn powers<P: Prime>(x: &Element<P>, highest: usize) -> Vec<Element<P>> {
    let mut powers = vec![x.field().embed(Fp2::ONE), x.clone()];
    for k in 2..=highest {
        powers.push(if k % 2 == 0 { powers[k / 2].square() } else { &powers[k - 1] * x });
    }
    powers
}

/// Two polynomials over Fp² with up to `length` coefficients, by Paterson and Stockmeyer. Each
/// block of coefficients is a scalar product with the same baby steps.
fn evaluate<P: Prime>(polynomials: &[Row<P>; 2], length: usize, x: &Element<P>) -> [Element<P>; 2] {
    let blocks = (length / 3).isqrt().max(1);
    let (field, stride) = (x.field(), length.div_ceil(blocks));
    let powers = powers(x, if blocks > 1 { stride } else { stride - 1 });
    let columns: Vec<_> = (0..field.degree())
        .map(|k| Row::from_fn(stride, |j| powers[j].coefficients()[k]))
        .collect();
    polynomials.mapped_ref(|polynomial| {
        let block = |index| field.element(|k| polynomial.dot(index * stride, &columns[k]));
        let lower = (0..blocks - 1).rev();
        lower.fold(block(blocks - 1), |sum, index| &(&sum * &powers[stride]) + &block(index))
    })
}

/// Frobenius acts on the kernel as \[−p\], so G is the product of the minimal polynomials of one
/// point from each orbit (Banegas, Gilchrist, Le Dévéhat and Smith, "Fast and Frobenius").
fn kernel_polynomial<P: Prime>(
    curve: &Curve<P>,
    generator: ExtensionPoint<P>,
    prime: u32,
) -> Option<Vector<P>> {
    let degree = generator.x.field().degree() as u32;
    let pairs = (prime - 1) / 2;
    let orbit = order_up_to_sign(P::NUMBER.remainder(prime), prime)?;
    // The units up to sign form a cyclic group, so gˢ is in the orbit of 1 when gˢᵏ′ = ±1. The
    // powers of g reach every orbit if that happens for no s below their number.
    let orbits = pairs / orbit;
    let reaches_all = |order: u32| (1..orbits).all(|step| !(step * orbit).is_multiple_of(order));
    let g = (1..prime).find(|&g| order_up_to_sign(g, prime).is_some_and(reaches_all))?;
    let mut representatives = vec![generator];
    for k in 1..orbits as usize {
        representatives.push(representatives[k - 1].multiply(curve, g.into()));
    }

    // The trace counts each conjugate k/k′ times.
    let divisors = Vector::from_fn(orbit as usize + 1, |m| Fp2::from(m as u32 * (degree / orbit)));
    let inverses = divisors.inverses_vartime();
    let roots: Option<Vec<_>> = edwards_coordinates(&representatives).into_iter().collect();
    let factors = map_each(&roots?, |_, eta| minimal_polynomial(&-eta, &inverses));
    Some(Vector::product(&factors))
}

/// The least n > 0 with gⁿ ≡ ±1.
fn order_up_to_sign(g: u32, prime: u32) -> Option<u32> {
    let (g, modulus, mut power) = (u64::from(g), u64::from(prime), 1);
    (1..prime).find(|_| {
        power = power * g % modulus;
        power == 1 || power == modulus - 1
    })
}

/// From the traces of the powers, by Newton's identities. `inverses`\[m\] is 1/(m·k/k′), up to the
/// degree k′.
fn minimal_polynomial<P: Prime>(root: &Element<P>, inverses: &[Fp2<P>]) -> Vector<P> {
    let degree = inverses.len() - 1;
    let powers = powers(root, degree);
    let traces = Vector::from_fn(degree + 1, |m| powers[m].trace());
    let mut polynomial = Vector::from_fn(degree + 1, |_| Fp2::ONE);
    for m in 1..=degree {
        let terms = polynomial[degree + 1 - m..].iter().zip(&traces[1..]);
        let sum = terms.fold(Fp2::ZERO, |sum, (coefficient, trace)| sum + *coefficient * *trace);
        polynomial[degree - m] = -sum * inverses[m];
    }
    polynomial
}
