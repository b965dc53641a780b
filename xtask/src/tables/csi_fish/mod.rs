//! The lattice tables of CSI-FiSh.

use super::GeneratedFile;

pub const FILES: &[GeneratedFile] = &[];
