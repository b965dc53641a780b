//! Chains against Kani's lemma, on isogenies of small odd degree from Vélu's formulas.

mod kani;
mod velu;
