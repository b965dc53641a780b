//! The torsion tables of AprèsSQI.

use super::GeneratedFile;

pub const FILES: &[GeneratedFile] = &[];
