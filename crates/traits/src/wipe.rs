//! Overwriting the secrets that a computation leaves on the stack.

/// Runs `work`, and then `wipe`, which must overwrite as much stack as `work` may have used.
#[inline]
pub fn then_wipe_stack<T>(wipe: fn(), work: impl FnOnce() -> T) -> T {
    /// Its frame lies below the caller's, where `wipe` reaches it.
    #[inline(never)]
    fn in_a_deeper_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Wiping on drop lets the result go straight to the caller, with no copy in this frame.
    struct OnDrop(fn());

    impl Drop for OnDrop {
        #[inline]
        fn drop(&mut self) {
            self.0();
        }
    }

    let _wipe = OnDrop(wipe);
    in_a_deeper_frame(work)
}
