//! SQIsignHD and Π-signHD.

mod lists;
mod signing;
mod vectors;

use isosign_sqisign_family::hd::{Compressed, PiSign};

/// The compressed form.
type Listed<H> = Compressed<PiSign<H>>;
