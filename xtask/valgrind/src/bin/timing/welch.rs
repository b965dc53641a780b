//! Welch's t-test between the times of two classes of inputs.

/// Interruptions give times a long tail, which drowns small differences. So the test is also made on the
/// fastest samples alone, up to each of these percentiles.
const PERCENTILES: [usize; 6] = [25, 50, 75, 90, 99, 100];

#[derive(Clone, Copy)]
pub struct Sample {
    pub is_fixed: bool,
    pub nanoseconds: u64,
}

/// The mean of one class, and the variance of that mean, if it has two samples.
fn estimate(samples: &[Sample], is_fixed: bool) -> Option<(f64, f64)> {
    let class = samples.iter().filter(|sample| sample.is_fixed == is_fixed);
    let times = class.map(|sample| sample.nanoseconds as f64);
    let count = times.clone().count() as f64;
    let mean = times.clone().sum::<f64>() / count;
    let squares: f64 = times.map(|time| (time - mean).powi(2)).sum();
    (count >= 2.0).then(|| (mean, squares / (count - 1.0) / count))
}

/// The largest |t| of all crops, or `None` if no crop has both classes. The samples must be sorted by time.
pub fn largest_t(sorted: &[Sample]) -> Option<f64> {
    let t = |percentile: usize| {
        // Equal times stay together, or their order would decide which are kept.
        let limit = sorted[(sorted.len() - 1) * percentile / 100].nanoseconds;
        let crop = &sorted[..sorted.partition_point(|sample| sample.nanoseconds <= limit)];
        let (fixed, random) = (estimate(crop, true)?, estimate(crop, false)?);
        Some((fixed.0 - random.0).abs() / (fixed.1 + random.1).sqrt())
    };
    // A crop of equal times gives 0/0, which `max` passes over.
    PERCENTILES.into_iter().filter_map(t).reduce(f64::max)
}
