//! The signature traits that every isosign scheme implements.
#![no_std]
