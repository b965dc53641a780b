//! What the programs share.

pub mod requests;
pub mod session;
pub mod tape;

use std::env;

use anyhow::{Context, Result};
use isosign::Backend;

/// Activates the back end that the first argument names, and returns the other arguments.
pub fn start() -> Result<Vec<String>> {
    let mut arguments = env::args().skip(1);
    let name = arguments.next().context("a back end is needed")?;
    let backend =
        Backend::ALL.iter().find(|backend| backend.name() == name).context("no such back end")?;
    backend.activate().ok().context("the back end cannot run here")?;
    Ok(arguments.collect())
}
