//! The smaller prime runs on scalar lanes, the larger on vectors.

use isosign_curves::{Curve, XPoint};
use isosign_fp::{Fp2, Prime, prime};
use isosign_theta::{ChainError, Kernel, KummerLine};
use proptest::test_runner::{RngAlgorithm, TestRng};
use subtle::ConstantTimeEq;

use crate::velu::{basis, times, walk};

prime!(Small = "5655 * 2^28 - 1");
prime!(Large = "5655 * 2^242 - 1");

/// n, then the prime factors of a and of 2ⁿ − a, which are coprime to each other.
type Degrees = (usize, &'static [u32], &'static [u32]);
const DEGREES: [Degrees; 5] =
    [(3, &[3], &[5]), (4, &[13], &[3]), (5, &[3], &[29]), (5, &[29], &[3]), (4, &[3], &[13])];

struct Diamond<P: Prime> {
    kernel: Kernel<P>,
    /// T₁ − T₂.
    difference: [XPoint<P>; 2],
    /// The codomain of σ, and the images there of the two points of E₁.
    middle: (Curve<P>, [XPoint<P>; 2]),
}

fn diamond<P: Prime>((length, sigma, psi): Degrees, rng: &mut TestRng) -> Diamond<P> {
    let mut first = Curve::E0;
    walk(&mut first, &mut [], &[13, 29, 5, 13, 29, 3, 13, 29], rng);
    let [p, q] = basis(&first, length + 2, rng);
    let difference = first.sum_or_difference(&p, &q).unwrap();
    let (mut second, mut images) = (first, [p, q, difference]);
    walk(&mut second, &mut images, sigma, rng);
    let middle = (second, [images[0], images[1]]);
    walk(&mut second, &mut images, psi, rng);
    let (degree, order) = (sigma.iter().product::<u32>(), 4 << length);
    let inverse = (1..order).find(|k| k * degree % order == 1).unwrap();
    let [r, s, r_minus_s] = images.map(|image| times(&second, &image, inverse));
    Diamond {
        kernel: Kernel { curves: [first, second], generators: [[p, r], [q, s]], length },
        difference: [difference, r_minus_s],
        middle,
    }
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn check_first_factor<P: Prime>() {
    let rng = &mut seeded();
    for degrees in DEGREES.into_iter().cycle().take(40) {
        let Diamond { kernel, middle: (curve, images), .. } = diamond::<P>(degrees, rng);
        let [[p, _], [q, _]] = kernel.generators;
        let [factor, _] = kernel.split(&[p, q]).unwrap();
        let models = factor.line.models();
        assert!(models.iter().all(|model| model.curve().j_invariant() == curve.j_invariant()));
        let model = models.iter().find(|model| model.curve() == curve).unwrap();
        for (found, expected) in factor.images.iter().map(|image| model.point(image)).zip(images) {
            assert!(found.z != Fp2::ZERO && bool::from(found.ct_eq(&expected)));
        }

        let key = |curve: Curve<P>| {
            let mut bytes = vec![0; Fp2::<P>::BYTES];
            curve.coefficient().write_bytes(&mut bytes);
            bytes.reverse();
            bytes
        };
        assert_eq!(
            Some(factor.line.canonical_model().curve()),
            models.iter().map(|m| m.curve()).max_by_key(|c| key(*c))
        );
    }
}

#[test]
fn the_first_factor_is_the_codomain_of_the_embedded_isogeny() {
    check_first_factor::<Small>();
    check_first_factor::<Large>();
}

#[test]
fn the_spare_bits_order_the_factors() {
    let Diamond { mut kernel, middle: (curve, _), .. } =
        diamond::<Large>(DEGREES[2], &mut seeded());
    kernel.generators[1][1] = times(&kernel.curves[1], &kernel.generators[1][1], 1 + 32);
    let [first, second] = kernel
        .split(&[])
        .unwrap()
        .map(|factor| factor.line.canonical_model().curve().j_invariant());
    assert!(first != curve.j_invariant() && second == curve.j_invariant());
}

#[test]
fn each_defect_of_a_kernel_is_named() {
    let Diamond { kernel: honest, .. } = diamond::<Large>(DEGREES[2], &mut seeded());
    assert!(honest.split(&[]).is_ok());
    // Multiplies the components on E₂ of the two generators.
    let scaled = |factors: [u32; 2]| {
        let mut kernel = honest;
        for (generator, factor) in kernel.generators.iter_mut().zip(factors) {
            generator[1] = times(&honest.curves[1], &generator[1], factor);
        }
        kernel
    };
    for (kernel, cause) in [
        (Kernel { length: 1, ..honest }, ChainError::TooShort),
        (Kernel { length: 4, ..honest }, ChainError::Order),
        (Kernel { length: 6, ..honest }, ChainError::Order),
        (scaled([1, 2]), ChainError::Order),
        (scaled([0, 1]), ChainError::Order),
        (Kernel { generators: [honest.generators[0]; 2], ..honest }, ChainError::Dependent),
        (scaled([1, 17]), ChainError::NotIsotropic),
        // 5·77 ≡ 1 mod 128 keeps the pairing.
        (scaled([5, 77]), ChainError::NotSplit),
    ] {
        assert_eq!(kernel.split(&[]).err(), Some(cause));
    }
}

/// Short chains from E0 × E0 stay among special surfaces, where theta constants vanish.
#[test]
fn vanishing_theta_constants_are_noticed() {
    let rng = &mut seeded();
    let cause = |_| {
        let ([p, q], [r, s]) = (basis(&Curve::<Small>::E0, 6, rng), basis(&Curve::E0, 6, rng));
        Kernel { curves: [Curve::E0; 2], generators: [[p, r], [q, s]], length: 4 }.split(&[]).err()
    };
    let causes: Vec<_> = (0..300).filter_map(cause).collect();
    assert!(causes.contains(&ChainError::Gluing) && causes.contains(&ChainError::Degenerate));
}

/// With two steps, only the last can be degenerate, and only the signs can be anisotropic. At this
/// prime, a theta coordinate vanishes by chance once in 16,000 times.
#[test]
fn zeros_hide_neither_wrong_signs_nor_a_degenerate_last_step() {
    prime!(Tiny = "127");
    let (rng, mut degenerate) = (&mut seeded(), 0);
    // The curves over Fp with p + 1 points.
    let trace = |curve: &Curve<Tiny>| {
        (0..127).map(|x| curve.y_squared(&x.into()).re.legendre()).sum::<i8>()
    };
    let all = Vec::from_iter(
        (0..127).filter_map(|a| Curve::new(a.into())).filter(|curve| trace(curve) == 0),
    );
    for round in 0..20_000 {
        let curves = [all[round % all.len()], all[round / all.len() % all.len()]];
        let [[p, q], [r, s]] = curves.map(|curve| basis(&curve, 4, rng));
        let kernel = Kernel { curves, generators: [[p, r], [q, s]], length: 2 };
        let (first, second) = (
            curves[0].sum_or_difference(&p, &q).unwrap(),
            curves[1].sum_or_difference(&r, &s).unwrap(),
        );
        let flipped = curves[1].differential_add(&[r, s, second].into());
        let causes = [second, flipped].map(|second| kernel.split_signed(&[first, second]).err());
        assert!(
            causes.contains(&Some(ChainError::NotIsotropic))
                || causes[0] == Some(ChainError::Gluing)
        );
        degenerate += usize::from(causes.contains(&Some(ChainError::Degenerate)));
    }
    assert!(degenerate > 0);
}

#[test]
fn a_null_point_of_no_curve_is_refused() {
    let (one, two) = (Fp2::<Small>::ONE, Fp2::from(2));
    for b in [Fp2::ZERO, one, -one, Fp2::I, -Fp2::I] {
        assert!(KummerLine::new(one, b).is_none() && KummerLine::new(b, one).is_none());
    }
    assert!(KummerLine::<Small>::new(Fp2::ZERO, Fp2::ZERO).is_none());
    assert!(KummerLine::new(one, two).is_some());
}

#[test]
fn given_signs_must_be_the_isotropic_ones() {
    let rng = &mut seeded();
    for degrees in DEGREES.into_iter().cycle().take(20) {
        let Diamond { kernel, difference, middle: (curve, _) } = diamond::<Large>(degrees, rng);
        let j = |line: KummerLine<Large>| line.canonical_model().curve().j_invariant();
        assert_eq!(j(kernel.split_signed(&difference).unwrap()[0]), curve.j_invariant());

        let [[_, r], [_, s]] = kernel.generators;
        let flipped =
            [difference[0], kernel.curves[1].differential_add(&[r, s, difference[1]].into())];
        assert_eq!(kernel.split_signed(&flipped).err(), Some(ChainError::NotIsotropic));

        if kernel.length >= 4 {
            let quadruple = |points: [XPoint<Large>; 2]| {
                [0, 1].map(|k| times(&kernel.curves[k], &points[k], 4))
            };
            let whole = Kernel {
                generators: kernel.generators.map(quadruple),
                length: kernel.length - 2,
                ..kernel
            };
            assert!(
                whole
                    .split_whole_vartime(&quadruple(difference))
                    .unwrap()
                    .map(j)
                    .contains(&curve.j_invariant())
            );
            assert_eq!(
                whole.split_whole_vartime(&quadruple(flipped)).err(),
                Some(ChainError::NotIsotropic)
            );
            // With its spare bits taken for kernel, the chain overshoots the product.
            assert_eq!(
                kernel.split_whole_vartime(&difference).err(),
                Some(ChainError::NotIsotropic)
            );
        }
    }
}

/// The graph of diag(1, −1) on E × E is isotropic, and its chain consists of products. One factor
/// can be steered to any curve, so accepting it would let anyone sign.
#[test]
fn a_chain_of_products_is_refused() {
    let rng = &mut seeded();
    let curve = diamond::<Large>(DEGREES[0], rng).kernel.curves[0];
    for length in 2..=5 {
        let [p, q] = basis(&curve, length + 2, rng);
        let whole = [p, q, curve.sum_or_difference(&p, &q).unwrap()].into();
        for spare in 0..=u8::MAX {
            let entry =
                |k: usize, value: u8| [value.wrapping_add((spare >> (2 * k) & 3) << length)];
            let matrix = [entry(0, 1), entry(1, 0), entry(2, 0), entry(3, u8::MAX)];
            let [r, s] = curve
                .apply_matrix(&whole, matrix.each_ref().map(|entry| &entry[..]), length + 2)
                .unwrap();
            let kernel = Kernel { curves: [curve; 2], generators: [[p, r], [q, s]], length };
            assert!(kernel.split(&[]).is_err(), "length {length}, spare bits {spare:#x}");
        }
    }
}
