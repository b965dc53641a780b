//! How work is run: on all cores, and leaving no secret behind.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Sets item k to `task(k)`, on all cores under the feature `parallel`, until a task fails.
pub fn try_fill<T: Send, E: Send>(
    items: &mut [T],
    task: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<(), E> {
    let fill = |(k, item): (usize, &mut T)| task(k).map(|value| *item = value);
    cfg_select! {
        feature = "parallel" => { items.par_iter_mut().enumerate().with_max_len(1).try_for_each(fill) }
        _ => { items.iter_mut().enumerate().try_for_each(fill) }
    }
}

/// As [`try_fill`], for tasks on secrets. Each wipes the stack of its own thread.
#[cfg(feature = "sign")]
pub fn fill_wiped<T: Send>(items: &mut [T], task: impl Fn(usize) -> T + Sync) {
    let Ok(()) = try_fill::<T, core::convert::Infallible>(items, |k| Ok(wiped(|| task(k))));
}

/// How many tasks run at once.
#[cfg(feature = "sign")]
pub fn threads() -> usize {
    cfg_select! {
        feature = "parallel" => { rayon::current_num_threads() }
        _ => { 1 }
    }
}

/// Runs `work`, then overwrites the stack where it left secrets.
pub fn wiped<T>(work: impl FnOnce() -> T) -> T {
    /// The search for a short vector goes deepest.
    const STACK_BYTES: usize = crate::lattice::BEAM_BYTES + (24 << 10);

    isosign_traits::then_wipe_stack(zeroize::zeroize_stack::<STACK_BYTES>, work)
}
