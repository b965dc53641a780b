//! Pairs, quads and lanes of Fp.

use std::array::from_fn;

use isosign_fp::lanes::{BaseLanes, BaseRaw, Engine, Lanes, Mask, Octet, Raw, ScalarEngine};
use isosign_fp::{Backend, with_engine};
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::common::*;
use crate::for_primes;

fn check_lanes<P: Known, V: Lanes<N, Prime = P>, const N: usize>(
    engine: V::Engine,
    a: &[Complex],
    b: &[Complex],
    bits: u32,
) -> V {
    let [x, y] = [a, b].map(|values| V::load(engine, &from_fn(|k| fp2(&values[k]))));
    let expect = |actual: V, lane: &dyn Fn(usize) -> Complex| {
        assert_eq!(actual.store().map(parts), from_fn(lane))
    };
    let products: [Complex; N] = from_fn(|k| product::<P>(&a[k], &b[k]));
    let squares: [Complex; N] = from_fn(|k| product::<P>(&a[k], &a[k]));

    expect(x.mul(&y).carry(), &|k| products[k].clone());
    expect(x.square().add(&x.mul(&y)), &|k| sum::<P>(&squares[k], &products[k]));
    expect(x.square().sub(&y.raw()), &|k| difference::<P>(&squares[k], &b[k]));
    expect(x.mul(&y).hadamard(), &|k| {
        (0..N).fold(Complex::default(), |total, j| match (j & k).count_ones() % 2 {
            0 => sum::<P>(&total, &products[j]),
            _ => difference::<P>(&total, &products[j]),
        })
    });

    expect(x.times(&y), &|k| products[k].clone());
    expect(x.squared(), &|k| squares[k].clone());

    let picks = from_fn(|k| (bits >> (3 * k)) as usize % (2 * N));
    expect(x.mix(&y, picks), &|k| [a, b][picks[k] / N][picks[k] % N].clone());
    let chosen = x.select(&y, Mask(bits as u8));
    expect(chosen, &|k| [a, b][(bits >> k & 1) as usize][k].clone());

    let same = (0..N).filter(|&k| bits >> k & 1 == 0 || a[k] == b[k]);
    assert_eq!(x.equals(&chosen).0, same.map(|k| 1 << k).sum());

    // A zero that comes from products has limbs that cancel only modulo p.
    let cancelled = x.square().sub(&chosen.mul(&x));
    let zeros = (0..N).filter(|&k| bits >> k & 1 == 0 || squares[k] == products[k]);
    assert_eq!(cancelled.zeros().0, zeros.map(|k| 1 << k).sum());
    assert_eq!(x.zeros().0, (0..N).filter(|&k| a[k] == Complex::default()).map(|k| 1 << k).sum());
    x
}

fn check_base<P: Known, E: Engine<Prime = P>>(engine: E, values: &[Complex], bits: u32) {
    let [x, y] =
        [0, 1].map(|part| E::Base::load(engine, from_fn(|k| fp(&values[k][part])).each_ref()));
    let products = from_fn::<_, 4, _>(|k| &values[k][0] * &values[k][1] % P::p());
    assert_eq!(x.mul(&y).carry().store().map(integer), products);

    let signs = from_fn(|k| ((bits >> (8 * k)) % 3) as i8 - 1);
    let factor = |k: usize| P::p() + (signs[k] + 1) as u32 - 1u32;
    let sums = from_fn::<_, 4, _>(|k| (&products[k] + factor(k) * &products[k ^ 1]) % P::p());
    assert_eq!(x.mul(&y).add_neighbours(signs).store().map(integer), sums);

    let picks = from_fn(|k| (bits >> (3 * k)) as usize % 8);
    assert_eq!(
        x.mix(&y, picks).raw().carry().store().map(integer),
        picks.map(|k| values[k % 4][k / 4].clone())
    );
}

fn check_octets<P: Known, E: Engine<Prime = P>>(
    engine: E,
    a: &[Complex],
    b: &[Complex],
    bits: u32,
) {
    // The second octet is not full.
    let (left, mut right) = (a.as_flattened(), b.as_flattened().to_vec());
    let count = bits as usize % 9;
    right[count..].fill(big(0));
    let load = |values: &[BigUint]| E::Octet::load(engine, &Vec::from_iter(values.iter().map(fp)));
    let (x, y) = (&load(left), &load(&right[..count]));
    let expect = |actual: E::Octet, lane: &dyn Fn(usize) -> BigUint| {
        (0..8).for_each(|k| assert_eq!(integer(actual.lane(k)), lane(k) % P::p()));
    };
    let (product, sum) = (&x.mul(y), &E::Octet::sum_of_products([x, x], [y, y]));
    expect(E::Octet::carry(product), &|k| &left[k] * &right[k]);
    expect(E::Octet::sub(sum, product), &|k| {
        left[k].pow(2) + right[k].pow(2) - &left[k] * &right[k]
    });
    expect(E::Octet::add(product, &x.raw()), &|k| &left[k] * (&right[k] + 1u32));
    let picks = from_fn(|k| (bits >> (4 * k)) as usize % 16);
    expect(x.mix(y, picks), &|k| [left, &right][picks[k] / 8][picks[k] % 8].clone());
}

/// A formula on two joined pairs gives each what it gives on that pair alone.
fn check_joined<P: Known, E: Engine<Prime = P>>(engine: E, a: &[Complex], b: &[Complex]) {
    fn formula<V: Lanes<2>>(x: &V, y: &V) -> V {
        x.mul(y).hadamard().mix(x, [3, 0]).square().sub(&y.raw())
    }
    let [x, y] = [a, b].map(|values| [0, 2].map(|first| from_fn(|k| fp2::<P>(&values[first + k]))));
    let [mut left, right] = [x, y].map(|pairs| pairs.map(|pair| E::Pair::load(engine, &pair)));
    let both = formula(&E::join(&left[0], &left[1]), &E::join(&right[0], &right[1]));
    E::split(&both, left.each_mut());
    assert_eq!(left.map(|pair| pair.store()), [0, 1].map(|k| formula::<[_; 2]>(&x[k], &y[k])));
}

fn check_engine<P: Known, E: Engine<Prime = P>>(
    engine: E,
    a: &[Complex],
    b: &[Complex],
    bits: u32,
) {
    check_base::<P, E>(engine, a, bits);
    // The other engines have the scalars' octet.
    if const { E::HAS_EIGHT_LANES } {
        check_octets::<P, E>(engine, a, b, bits);
        check_joined::<P, E>(engine, a, b);
    }
    let pair = check_lanes::<P, E::Pair, 2>(engine, a, b, bits);
    let quad = check_lanes::<P, E::Quad, 4>(engine, a, b, bits);
    assert_eq!(E::Quad::repeat(&pair).store().map(parts), from_fn(|k| a[k % 2].clone()));
    let picks = [bits as usize % 4, bits as usize / 4 % 4];
    assert_eq!(E::extract(&quad, picks).store().map(parts), picks.map(|k| a[k].clone()));
}

fn lanes_agree_with_bigint<P: Known>() {
    let values = || prop::collection::vec(complex::<P>(), 4);
    check(150, (values(), values(), any::<u32>()), |(a, b, bits)| {
        with_engine!(P, |engine| check_engine(engine, &a, &b, bits));
    });
}
for_primes!(lanes_agree_with_bigint: Toy, P248, Hd254, P324, P500, Csidh, Hd519, Mersenne607, P664);

#[test]
fn the_octet_of_scalars_agrees_with_bigint() {
    let values = || prop::collection::vec(complex::<P248>(), 4);
    check(50, (values(), values(), any::<u32>()), |(a, b, bits)| {
        check_octets::<P248, _>(ScalarEngine::default(), &a, &b, bits);
    });
}

#[test]
fn each_vector_back_end_gives_its_lanes_to_the_primes_that_fit() {
    fn has_eight_lanes<E: Engine>(_: E) -> bool {
        E::HAS_EIGHT_LANES
    }
    check(1, Just(()), |()| {
        let has_vectors = !matches!(Backend::active(), Backend::Portable | Backend::Adx);
        assert_eq!(with_engine!(P324, |_engine| true, else false), has_vectors);
        let is_wide = matches!(Backend::active(), Backend::Avx512 | Backend::Avx512Ifma);
        assert_eq!(with_engine!(P324, |engine| has_eight_lanes(engine)), is_wide);
        assert!(!with_engine!(Toy, |_engine| true, else false));
    });
}

/// Sums that no product reduces in between, so that a carry alone must keep them in bounds.
fn chain<P: Known, E: Engine<Prime = P>>(engine: E, values: &[Complex]) -> [Complex; 4] {
    let mut x = E::Quad::load(engine, &from_fn(|k| fp2(&values[k])));
    for _ in 0..4 {
        x = (0..40).fold(x, |x, _| x.raw().hadamard());
        x = x.mul(&x.shuffle([1, 2, 3, 0])).add(&x.square());
    }
    x.store().map(parts)
}

fn long_chains_agree_with_scalars<P: Known>() {
    check(10, prop::collection::vec(complex::<P>(), 4), |values| {
        let expected = chain(ScalarEngine::<P>::default(), &values);
        assert_eq!(with_engine!(P, |engine| chain(engine, &values)), expected);
    });
}
for_primes!(long_chains_agree_with_scalars: P248, Csidh);
