//! What both programs share.

use std::env;

use isosign::Backend;

/// Activates the back end that the first argument names, and returns the second.
pub fn start() -> Result<String, &'static str> {
    let [_, name, operation] =
        Vec::from_iter(env::args()).try_into().or(Err("two arguments are needed"))?;
    let backend =
        Backend::ALL.iter().find(|backend| backend.name() == name).ok_or("no such back end")?;
    backend.activate().or(Err("the back end cannot run here"))?;
    Ok(operation)
}
