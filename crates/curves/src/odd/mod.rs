//! Isogenies of odd degree, from generators over extensions of Fp².
