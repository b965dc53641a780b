//! The WebAssembly side of the npm package, on `isosign::dynamic`.
//!
//! Nothing here is public to JavaScript. The classes in `js/` wrap it, and check the type and size of
//! each argument first. The crate does without `std`, whose panic messages would only add to a download.
#![no_std]

extern crate alloc;

mod host;
mod signature;
#[cfg(feature = "sign")]
mod signing;
mod verifying;

use alloc::format;
use alloc::string::String;

use isosign::dynamic::Scheme;
use wasm_bindgen::prelude::*;

use host::{Result, error};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// No input should lead here. If one does, JavaScript gets a `WebAssembly.RuntimeError`.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

/// The names of the schemes in this build, each followed by a space.
#[wasm_bindgen]
pub fn scheme_names() -> String {
    Scheme::all().fold(String::new(), |names, scheme| names + scheme.info().name + " ")
}

fn named(name: &str) -> Result<&'static Scheme> {
    Scheme::from_name(name).ok_or_else(|| error(&format!("this build has no scheme named {name}")))
}
