//! A bar on standard error. indicatif draws it only on a terminal, and clears it on drop.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};
use isosign::Progress;

const TEMPLATE: &str = "{msg} [{wide_bar}] {pos}/{len}, {eta} left";

pub fn bar(task: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
    ProgressBar::new(steps).with_style(style.progress_chars("=> ")).with_message(task)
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
