//! Prints the mean ℓ1 norm of the vectors that CSI-FiSh's action walks, beside the paper's figures.

use std::process::ExitCode;

use isosign::csi_fish::{Exponent, short_vector, short_vector_in_beam};

const SAMPLES: usize = 10_000;

/// Means and deviations from Tables 1 and 2 of the paper.
const PAPER: [(&str, f64, f64); 6] = [
    ("Table 1: nearest plane, BKZ-40", 240.67, 18.82),
    ("Table 1: nearest plane, BKZ-50", 239.35, 18.35),
    ("Table 1: nearest plane, HKZ", 237.50, 18.26),
    ("Table 2: DLW, 10,000 vectors, 1 pass", 213.96, 10.92),
    ("Table 2: DLW, 10,000 vectors, 3 passes", 207.97, 9.10),
    ("Table 2: DLW, 10,000 vectors, 10 passes", 201.26, 7.47),
];

fn measure(name: &str, reduce: fn(&Exponent) -> [i16; 74]) -> (&str, f64, f64) {
    // Past its first terms, this orbit spreads over the whole range.
    let orbit = std::iter::successors(Some(Exponent::ONE), |&a| Some(a * a + Exponent::from(5)));
    let norm = |a| reduce(&a).iter().map(|&e| f64::from(e.abs())).sum();
    let norms: Vec<f64> = orbit.skip(500).take(SAMPLES).map(norm).collect();
    let mean = norms.iter().sum::<f64>() / SAMPLES as f64;
    let variance = norms.iter().map(|norm| (norm - mean).powi(2)).sum::<f64>() / SAMPLES as f64;
    (name, mean, variance.sqrt())
}

fn main() -> ExitCode {
    let ours = [
        measure("isosign: nearest plane, weighted", short_vector_in_beam::<1>),
        measure("isosign: beam of 24, on 32-bit targets", short_vector_in_beam::<24>),
        measure("isosign: the beam of this build", short_vector),
    ];
    println!("{:40} {:>7} {:>9}", "ℓ1 norm", "mean", "deviation");
    for (name, mean, deviation) in PAPER.into_iter().chain(ours) {
        println!("{name:40} {mean:7.2} {deviation:9.2}");
    }
    if PAPER.iter().any(|&(_, mean, _)| mean <= ours[2].1) {
        eprintln!("the paper has a shorter mean");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
