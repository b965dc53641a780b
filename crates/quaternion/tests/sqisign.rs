//! All the integer work of SQIsign's key generation and signing, with no curves.

use isosign_quaternion::{
    Backend, Error, Gaussian, HomLattice, InertIdeal, Integer, Quaternion, TorsionAction,
};

use crate::{
    common::{Level, Model, Stream, at_all_levels, big, doubled, sample_odd},
    hom::is_between,
    norm_equation::assert_solves,
};

pub fn secret_ideal<B: Backend>(level: &Level<B>, seed: &[u8], key: &mut Stream) -> InertIdeal<B> {
    let ideal = level.random_ideal(seed, key);
    ideal.small_equivalent(&level.algebra, level.bound, key, Integer::is_probable_prime).unwrap().0
}

/// What a signature hands to the curve code.
pub struct Signing<B: Backend> {
    pub commitment: InertIdeal<B>,
    pub small: InertIdeal<B>,
    pub alpha: Quaternion<B>,
    pub degree: Integer<B>,
    pub auxiliary_split: Gaussian<B>,
    pub middle: InertIdeal<B>,
}

pub fn sign<B: Backend>(
    level: &Level<B>,
    action: &TorsionAction<B>,
    secret: &InertIdeal<B>,
    kernel: &[Integer<B>; 2],
    seed: &[u8],
) -> Result<Signing<B>, Error> {
    let Level { algebra, bound, e, .. } = level;
    let (com, res) = (&mut Stream::new(seed, "com"), &mut Stream::new(seed, "res"));
    let (commitment, _) =
        level.random_ideal(seed, com).small_equivalent(algebra, *bound, com, |_| Ok(true))?;

    let (challenge, theta) = action.kernel_to_ideal(algebra, kernel, level.lambda)?;
    let both = challenge.meet(&theta, secret)?;
    let (small, eta) = both.small_equivalent(algebra, *bound, com, Integer::is_probable_prime)?;
    let (alpha, degree) = sample_odd(&HomLattice::new(algebra, &small, &commitment)?, e - 1, res)?;

    let auxiliary_norm = Integer::power_of_two(*e) - &degree;
    let gamma = algebra.element_of_norm(&(&auxiliary_norm * &level.cofactor), res)?;
    let epsilon = algebra.random_unit(&auxiliary_norm, e + 1, res)?;
    let generator = algebra.mul(&algebra.mul(&gamma, &epsilon), &eta.conjugate());
    let (auxiliary, auxiliary_split) =
        InertIdeal::from_generator(algebra, &generator, &auxiliary_norm)?;
    let middle = auxiliary.meet(&auxiliary_split, &small)?;
    Ok(Signing { commitment, small, alpha, degree, auxiliary_split, middle })
}

fn check_signatures<B: Backend>(level: &Level<B>, count: u16) {
    let (algebra, model) = (&level.algebra, Model::of(&level.algebra));
    for seed in (0..count).map(u16::to_le_bytes) {
        let stream = &mut Stream::new(&seed, "key");
        let secret = secret_ideal(level, &seed, stream);
        let kernel = [stream.integer(level.lambda - 1) * 2 + 1, stream.integer(level.lambda)];
        let Signing { commitment, small, alpha, degree, auxiliary_split, middle } =
            sign(level, &level.some_action(stream), &secret, &kernel, &seed).unwrap();

        let (alpha, degree) = (doubled(&alpha), big(&degree));
        assert!(is_between(&small, &commitment, &alpha));
        assert_eq!(model.norm(&alpha), &degree * big(small.norm()) * big(commitment.norm()));
        assert!(degree.bit(0) && degree.bits() < u64::from(level.e));
        let auxiliary_norm = big(&Integer::<B>::power_of_two(level.e)) - degree;
        let middle_norm = big(middle.norm()) * big(&auxiliary_split.norm());
        assert_eq!(middle_norm, auxiliary_norm * big(small.norm()));
        for ideal in [secret, commitment, middle] {
            assert_solves(level, &ideal, &ideal.split_norm(algebra, level.f - 2).unwrap());
        }
    }
}

#[test]
fn signing_fits_the_width_of_each_level() {
    fn check<B: Backend>(level: &Level<B>) {
        check_signatures(level, 10);
    }
    at_all_levels!(check);
}

#[test]
#[ignore = "slow"]
fn hundreds_of_signatures_fit_too() {
    fn check<B: Backend>(level: &Level<B>) {
        check_signatures(level, 500);
    }
    at_all_levels!(check);
}
