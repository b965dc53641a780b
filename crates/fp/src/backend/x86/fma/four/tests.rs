extern crate std;

use std::vec::Vec;

use num_bigint::BigInt;

use super::super::tests::*;
use super::*;
use crate::Backend;

/// The real and the imaginary part of each element in turn.
fn parts<P: Prime>(quad: &Quad<P>, bounds: &[u128]) -> Vec<BigInt> {
    integers(&quad.re, bounds).into_iter().zip(integers(&quad.im, bounds)).flat_map(<[_; 2]>::from).collect()
}

fn check_extremes<P: Prime>(cpu: Avx2) {
    let (layout, rng) = (&Limbs::<P>::LAYOUT, &mut rng());
    let (carried, raw) = (&bounds::<P>(|k| layout.carried(k)), &bounds::<P>(|k| layout.raw(k)));
    for _ in 0..400 {
        let [x, y] = from_fn(|_| Quad::<P> { re: extreme(cpu, rng, carried), im: extreme(cpu, rng, carried) });
        let (low_x, low_y) = (FmaEngine::extract(&x, [0, 1]), FmaEngine::extract(&y, [0, 1]));
        let (left, right) = (parts(&x, carried), parts(&y, carried));
        for (product, factor) in [
            (parts(&x.mul(&y).0, raw), &right),
            (parts(&x.square().0, raw), &left),
            (integers(&low_x.mul(&low_y).0.0, raw), &right),
            (integers(&low_x.square().0.0, raw), &left),
        ] {
            assert_congruent::<P>(&product, true, &|lane| complex_product(&left, factor, lane));
        }

        let largest = extreme::<P, Ymm>(cpu, rng, raw);
        let (before, transformed) = (integers(&largest, raw), Uncarried(Quad { re: largest, im: largest }).hadamard());
        assert_congruent::<P>(&integers(&transformed.re, carried), false, &|lane| hadamard(|k| before[k].clone(), lane));
        check_carry::<P, Ymm>(cpu, rng);
    }
}

#[test]
fn extreme_limbs_stay_exact_and_within_their_bounds() {
    let Some(_alone) = activate(Backend::Avx2) else { return };
    for_each_layout!(check_extremes(Avx2::active().unwrap()));
}
