//! Isogenies of odd degree.
