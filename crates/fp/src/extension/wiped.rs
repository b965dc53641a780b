//! Slices on the heap that are wiped on drop.

use alloc::boxed::Box;
use alloc::vec;
use core::ops::{Deref, DerefMut};

/// Every product makes three of these, so the wipe is one plain fill and not a volatile write for
/// each item.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Wiped<T: Copy + Default>(Box<[T]>);

impl<T: Copy + Default> Wiped<T> {
    pub fn zeros(length: usize) -> Self {
        Self(vec![T::default(); length].into())
    }

    /// The values at 0, 1, … in turn.
    pub fn from_fn(length: usize, value: impl FnMut(usize) -> T) -> Self {
        Self((0..length).map(value).collect())
    }
}

impl<T: Copy + Default> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.fill(T::default());
        zeroize::optimization_barrier(&*self.0);
    }
}

impl<T: Copy + Default> Deref for Wiped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy + Default> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
