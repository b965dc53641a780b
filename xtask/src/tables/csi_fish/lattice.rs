//! Linear algebra on a basis, whose vectors are the rows bⱼ.

use num_bigint::BigInt;
use num_traits::Zero;

/// The integers xⱼ and D = ±det with Σ xⱼ·bⱼ = (D, 0, …, 0), by Bareiss's elimination, in which
/// every division is exact.
pub fn first_unit_vector(basis: &[Vec<i8>]) -> (Vec<BigInt>, BigInt) {
    let n = basis.len();
    let equation = |i: usize| basis.iter().map(move |row| row[i]).chain([i8::from(i == 0)]);
    let mut rows: Vec<Vec<_>> = (0..n).map(|i| equation(i).map(BigInt::from).collect()).collect();
    let mut minor = BigInt::from(1);
    for k in 0..n {
        let nonzero = (k..n).find(|&i| !rows[i][k].is_zero()).expect("the rows are independent");
        rows.swap(k, nonzero);
        let pivot = rows[k].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|&(i, _)| i != k) {
            for j in k + 1..=n {
                row[j] = (&row[j] * &pivot[k] - &row[k] * &pivot[j]) / &minor;
            }
        }
        minor = pivot[k].clone();
    }
    (rows.iter().map(|row| row[n].clone()).collect(), minor)
}

/// The coefficients μⱼₖ for k < j, and the squared lengths |bⱼ*|², with the columns weighted.
pub fn gram_schmidt(basis: &[Vec<i8>], weights: &[u32]) -> (Vec<Vec<f64>>, Vec<f64>) {
    let dot = |u: &[f64], v: &[f64]| u.iter().zip(v).map(|(x, y)| x * y).sum::<f64>();
    let mut orthogonal: Vec<Vec<f64>> = Vec::new();
    let mut mu = Vec::new();
    for row in basis {
        let mut vector: Vec<_> =
            row.iter().zip(weights).map(|(&x, &w)| f64::from(x) * f64::from(w)).collect();
        let project_off = |earlier: &Vec<f64>| {
            let coefficient = dot(&vector, earlier) / dot(earlier, earlier);
            vector.iter_mut().zip(earlier).for_each(|(x, y)| *x -= coefficient * y);
            coefficient
        };
        mu.push(orthogonal.iter().map(project_off).collect());
        orthogonal.push(vector);
    }
    (mu, orthogonal.iter().map(|vector| dot(vector, vector)).collect())
}
