//! Building arrays from closures, in few functions.
//!
//! Each use of `core::array::from_fn` or of `map` on an array makes the compiler instantiate, optimise
//! and inline a dozen functions. In code that is generic in the prime, that took an eighth of the
//! build. These make one. They differ in one way: after a panic, the elements so far are not dropped.

use core::mem::{ManuallyDrop, MaybeUninit};

/// The array whose element k is `element(k)`.
#[inline]
pub fn from_fn<T, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = MaybeUninit::<[T; N]>::uninit();
    let (first, mut k) = ((&raw mut array).cast::<T>(), 0);
    while k < N {
        let value = element(k);
        // SAFETY: k is below the length.
        unsafe { first.add(k).write(value) };
        k += 1;
    }
    // SAFETY: every element was written.
    unsafe { array.assume_init() }
}

/// `map` for arrays.
pub trait Map<T, const N: usize> {
    /// As `map`.
    fn mapped<U>(self, function: impl FnMut(T) -> U) -> [U; N];

    /// As `each_ref().map`.
    fn mapped_ref<'a, U>(&'a self, function: impl FnMut(&'a T) -> U) -> [U; N]
    where
        T: 'a;
}

impl<T, const N: usize> Map<T, N> for [T; N] {
    #[inline]
    fn mapped<U>(self, mut function: impl FnMut(T) -> U) -> [U; N] {
        let items = ManuallyDrop::new(self);
        let first = (&raw const items).cast::<T>();
        // SAFETY: `from_fn` passes each index below N once, and the items are not dropped in place.
        from_fn(|k| function(unsafe { first.add(k).read() }))
    }

    #[inline]
    fn mapped_ref<'a, U>(&'a self, mut function: impl FnMut(&'a T) -> U) -> [U; N] {
        from_fn(|k| function(&self[k]))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::rc::Rc;

    use super::*;

    #[test]
    fn each_element_is_visited_in_order_and_dropped_once() {
        let (shared, mut calls) = (Rc::new(()), 0);
        let items: [_; 5] = from_fn(|k| (k, shared.clone()));
        assert_eq!(items.mapped_ref(|item| item.0), [0, 1, 2, 3, 4]);
        let kept = items.mapped(|(k, item)| {
            calls += 1;
            assert_eq!(calls, k + 1);
            (k % 2 == 0).then_some(item)
        });
        assert_eq!(Rc::strong_count(&shared), 4);
        drop(kept);
        assert_eq!(Rc::strong_count(&shared), 1);
        assert_eq!(from_fn::<u8, 0>(|_| unreachable!()), []);
    }
}
