//! Bars on standard error. indicatif draws them only on a terminal.

use std::ops::{ControlFlow, Deref};
use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use isosign::Progress;

/// Several threads may each show a bar, under that of the whole command.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that is cleared on drop.
pub struct Bar(ProgressBar);

impl Bar {
    fn new(bar: ProgressBar, template: &str, task: String) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        Self(BARS.add(bar.with_style(style.progress_chars("=> ")).with_message(task)))
    }
}

impl Deref for Bar {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.0
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        BARS.remove(&self.0);
    }
}

pub fn bar(task: &'static str, steps: u64) -> Bar {
    Bar::new(ProgressBar::new(steps), "{msg} [{wide_bar}] {pos}/{len}, {eta} left", task.into())
}

/// A bar for reading a file. A pipe has no length, so it shows only the bytes so far.
pub fn reading(name: &str, length: Option<u64>) -> Bar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "reading {msg:24!} [{wide_bar}] {bytes}/{total_bytes}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "reading {msg:24!} {bytes}"),
    };
    Bar::new(bar, template, name.into())
}

/// Takes the bars off the terminal while `write` puts a line there.
pub fn suspended<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}

/// Shows the reports of the library. Quick work makes none, and so has no bar.
pub fn observer(task: &'static str) -> impl FnMut(Progress) -> ControlFlow<()> {
    let mut shown = None;
    move |Progress { done, total, .. }| {
        let is_first = shown.is_none();
        let bar = shown.get_or_insert_with(|| bar(task, total));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if is_first {
            // The steps of an earlier run say nothing about the speed of this one.
            bar.reset_eta();
        }
        ControlFlow::Continue(())
    }
}
