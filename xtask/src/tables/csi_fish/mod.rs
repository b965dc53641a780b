//! The lattice tables of CSI-FiSh.
//!
//! The class number N and the logarithms dᵢ in `logarithms.txt`, each after its prime ℓᵢ, are the
//! result of Beullens, Kleinjung and Vercauteren's class group computation, in the CSI-FiSh paper.
//! The rows of `basis.txt` span the lattice of all e with Σ eᵢ·dᵢ ≡ 0 mod N. They were reduced by
//! fplll's BKZ, with blocks of up to 60 and with column i scaled by its [`weight`].

#[cfg(test)]
mod forms;
mod lattice;

use std::fmt::Display;

use num_bigint::BigInt;
use num_integer::Integer;

use super::GeneratedFile;
use super::literal::array;

pub const FILES: &[GeneratedFile] =
    &[GeneratedFile { path: "crates/csi-fish/src/lattice/tables.rs", source }];

const CLASS_NUMBER_FACTORS: [&str; 5] = [
    "3",
    "37",
    "1407181",
    "51593604295295867744293584889",
    "31599414504681995853008278745587832204909",
];

fn class_number_factors() -> [BigInt; 5] {
    CLASS_NUMBER_FACTORS.map(|factor| factor.parse().unwrap())
}

fn class_number() -> BigInt {
    class_number_factors().iter().product()
}

/// Each ℓᵢ with its dᵢ.
fn logarithms() -> Vec<(u32, BigInt)> {
    let fields = include_str!("logarithms.txt").lines().map(|line| line.split_once(' ').unwrap());
    fields.map(|(prime, logarithm)| (prime.parse().unwrap(), logarithm.parse().unwrap())).collect()
}

fn basis() -> Vec<Vec<i8>> {
    let row = |line: &str| line.split_whitespace().map(|entry| entry.parse().unwrap()).collect();
    include_str!("basis.txt").lines().map(row).collect()
}

/// The relative cost of a step of this degree: 32·(ℓ + 400)/580, rounded.
fn weight(prime: u32) -> u32 {
    (32 * (prime + 400) + 290) / 580
}

fn row<T: Display>(entries: impl IntoIterator<Item = T>) -> String {
    let entries: Vec<_> = entries.into_iter().map(|entry| entry.to_string()).collect();
    format!("[{}]", entries.join(","))
}

/// ⌊2³²⁰·frac(numerator/denominator)⌋, in ten little-endian words.
fn fraction(numerator: &BigInt, denominator: &BigInt) -> String {
    let scaled = (numerator << 320u32).div_floor(denominator);
    let mut words = scaled.mod_floor(&(BigInt::from(1) << 320)).to_u32_digits().1;
    words.resize(10, 0);
    row(words.iter().map(|word| format!("{word:#010x}")))
}

fn source() -> String {
    let basis = basis();
    let weights: Vec<_> = logarithms().iter().map(|&(prime, _)| weight(prime)).collect();
    let (numerators, determinant) = lattice::first_unit_vector(&basis);
    assert_eq!(determinant.magnitude(), class_number().magnitude());
    let (mu, norms) = lattice::gram_schmidt(&basis, &weights);
    let largest = norms.iter().copied().fold(0.0, f64::max);
    let fixed = |value: f64| (value * 32768.0).round() as i32;

    let fractions = array(numerators.iter().map(|numerator| fraction(numerator, &determinant)));
    let mu = array(mu.iter().map(|mu| format!("&{}", row(mu.iter().copied().map(fixed)))));
    let norms = row(norms.iter().map(|norm| fixed(norm / largest)));
    let (basis, weights) = (array(basis.iter().map(row)), row(weights));
    format!(
        "//! Written by `cargo xtask tables`, from Beullens, Kleinjung and Vercauteren's class group.

/// The relative cost of a step of each degree. Lengths and angles are taken with these weights.
pub static WEIGHTS: [u8; 74] = {weights};

/// The rows bⱼ of a reduced basis of the relation lattice.
pub static BASIS: [[i8; 74]; 74] = {basis};

/// ⌊2³²⁰·frac(cⱼ)⌋ in little-endian words, where Σ cⱼ·bⱼ = (1, 0, …, 0).
pub static FRACTIONS: [[u32; 10]; 74] = {fractions};

/// The Gram–Schmidt coefficients μⱼₖ for k < j, in units of 2⁻¹⁵.
pub static MU: [&[i16]; 74] = {mu};

/// The squared lengths of the Gram–Schmidt vectors, in units of 2⁻¹⁵ of the largest.
pub static NORMS: [u16; 74] = {norms};
"
    )
}

#[cfg(test)]
mod tests {
    use super::forms::Form;
    use super::*;

    #[test]
    fn quadratic_forms_confirm_the_order_and_the_logarithms() {
        let logarithms = logarithms();
        let primes = (3..=373).filter(|n| (2..*n).all(|d| n % d != 0)).chain([587]);
        assert!(primes.clone().eq(logarithms.iter().map(|&(prime, _)| prime)));
        let p = primes.map(BigInt::from).product::<BigInt>() * 4 - 1;

        let order = class_number();
        let identity = Form::identity(&p);
        let squares = std::iter::successors(Some(Form::above(3, &p)), |f| Some(f.compose(f)));
        let squares: Vec<_> = squares.take(order.bits() as usize).collect();
        let power = |exponent: &BigInt| {
            let factors = (0..).zip(&squares).filter(|&(bit, _)| exponent.bit(bit));
            factors.fold(identity.clone(), |product, (_, square)| product.compose(square))
        };

        assert_eq!(power(&order), identity);
        for factor in class_number_factors() {
            assert_ne!(power(&(&order / factor)), identity);
        }
        for (prime, logarithm) in &logarithms {
            assert_eq!(power(logarithm), Form::above(*prime, &p), "the ideal above {prime}");
        }
    }

    /// The relation lattice has index N, since d₁ = 1. So relations of determinant ±N span it.
    #[test]
    fn the_basis_spans_the_relation_lattice() {
        let (basis, logarithms) = (basis(), logarithms());
        assert_eq!(basis.len(), logarithms.len());
        for row in &basis {
            assert_eq!(row.len(), logarithms.len());
            let sum: BigInt = row.iter().zip(&logarithms).map(|(e, (_, d))| d * e).sum();
            assert!(sum.is_multiple_of(&class_number()));
        }
        assert_eq!(lattice::first_unit_vector(&basis).1.magnitude(), class_number().magnitude());
    }
}
