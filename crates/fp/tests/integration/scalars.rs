//! Fp and Fp².

use isosign_fp::{Fp, Fp2};
use num_bigint::BigUint;
use proptest::prelude::*;
use subtle::{Choice, ConditionallySelectable};

use crate::common::*;
use crate::for_primes;

fn euler<P: Known>(a: &BigUint) -> i8 {
    match a.modpow(&(P::p() >> 1), &P::p()) {
        power if power == big(0) => 0,
        power if power == big(1) => 1,
        _ => -1,
    }
}

fn fp_agrees_with_bigint<P: Known>() {
    let p = P::p();
    assert_eq!(P::BITS as u64, p.bits());
    assert_eq!(Some(P::TWO_ADICITY as u64), (&p + 1u32).trailing_zeros());
    check(300, (residue::<P>(), residue::<P>(), any::<u32>()), |(a, b, small)| {
        let (x, y) = (fp::<P>(&a), fp::<P>(&b));
        assert_eq!(integer(x + y), (&a + &b) % &p);
        assert_eq!(integer(x - y), (&a + &p - &b) % &p);
        assert_eq!(integer(-x), (&p - &a) % &p);
        assert_eq!(integer(x * y), &a * &b % &p);
        assert_eq!(integer(x.square()), &a * &a % &p);
        assert_eq!(integer(x.half()) * 2u32 % &p, a);
        assert_eq!(integer(Fp::<P>::from(small)), small % &p);
        assert_eq!(integer(x.pow(&small.to_le_bytes())), a.modpow(&big(small), &p));
        assert_eq!(integer(x.invert()), a.modinv(&p).unwrap_or_default());
        assert_eq!(bool::from(x.is_odd()), a.bit(0));
        assert_eq!(x.legendre(), euler::<P>(&a));
        assert_eq!((x == y, bool::from(x.is_below(&y))), (a == b, a < b));
        assert_eq!(integer(Fp::conditional_select(&x, &y, Choice::from(0))), a);
        assert_eq!(integer(Fp::conditional_select(&x, &y, Choice::from(1))), b);
    });
}
for_primes!(fp_agrees_with_bigint: Toy, FullWord, Mersenne, P248, Hd254, Curve25519, P324, P500, Csidh, Hd519, Mersenne607, P664, Mersenne1279);

fn fp2_agrees_with_bigint<P: Known>() {
    let p = P::p();
    check(100, (complex::<P>(), complex::<P>()), |(a, b)| {
        let (x, y) = (fp2::<P>(&a), fp2::<P>(&b));
        assert_eq!(parts(x + y), sum::<P>(&a, &b));
        assert_eq!(parts(x - y), difference::<P>(&a, &b));
        assert_eq!(parts(x * y), product::<P>(&a, &b));
        assert_eq!(parts(x.square()), product::<P>(&a, &a));
        assert_eq!(parts(x.times_i()), product::<P>(&a, &[big(0), big(1)]));

        let norm = |[re, im]: &Complex| (re * re + im * im) % &p;
        let invertible = u32::from(norm(&a) != big(0));
        assert_eq!(product::<P>(&parts(x.invert()), &a), [big(invertible), big(0)]);
        let both = (norm(&a) * norm(&b) != big(0)).then(|| [x.invert(), y.invert()]);
        assert_eq!(Fp2::invert_all(&[x, y]).into_option(), both);

        let real_root = x.re.sqrt().into_option().map(integer);
        assert_eq!(
            real_root,
            (euler::<P>(&a[0]) >= 0).then(|| a[0].modpow(&((&p + 1u32) >> 2), &p))
        );

        let is_square = euler::<P>(&norm(&a)) >= 0;
        assert_eq!(bool::from(x.is_square()), is_square);
        let root = x.sqrt().into_option().map(parts);
        assert_eq!(root.as_ref().map(|r| product::<P>(r, r)), is_square.then_some(a.clone()));
        if let Some(root) = root.filter(|_| a[1] != big(0) && P::TWO_ADICITY >= 3) {
            let decides =
                if euler::<P>(&norm(&root)) == 1 { root[0].clone() } else { &p - &root[1] };
            assert_eq!(euler::<P>(&decides), 1, "the sign of the root");
        }
    });
}
for_primes!(fp2_agrees_with_bigint: Toy, FullWord, P248, Hd254, NoSpareBit, P324, P500, Csidh, P664);

#[test]
fn decoding_refuses_unreduced_values_and_wrong_lengths() {
    for value in 0..=u16::MAX {
        let decoded = Fp::<Toy>::from_bytes(&value.to_le_bytes()).into_option();
        assert_eq!(decoded.map(integer), (value < 431).then(|| big(value.into())));
    }
    for length in 0..8 {
        assert_eq!(bool::from(Fp::<Toy>::from_bytes(&vec![0; length]).is_some()), length == 2);
        assert_eq!(bool::from(Fp2::<Toy>::from_bytes(&vec![0; length]).is_some()), length == 4);
    }
    let (p, below) = (P324::p().to_bytes_le(), (P324::p() - 1u32).to_bytes_le());
    for (re, im, valid) in [(&below, &below, true), (&p, &below, false), (&below, &p, false)] {
        assert_eq!(bool::from(Fp2::<P324>::from_bytes(&[&re[..], im].concat()).is_some()), valid);
    }
}
