//! Errors and copies that JavaScript makes for this module: see `js/host.ts`.

use alloc::format;
use core::fmt::Display;

use isosign::VerifyError;
use wasm_bindgen::prelude::*;

/// An error is thrown in JavaScript, after Rust has returned.
pub type Result<T = ()> = core::result::Result<T, JsValue>;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = invalidSignature)]
    fn invalid_signature(message: &str) -> JsValue;

    /// A `Uint8Array` of these bytes. Returning a `Vec` would leave an unwiped copy in the module.
    #[wasm_bindgen(js_name = copyBytes)]
    pub fn copy_bytes(bytes: &[u8]) -> JsValue;
}

/// An `Error` with this cause.
pub fn error(cause: &dyn Display) -> JsValue {
    JsError::new(&format!("{cause}")).into()
}

/// An `Error` that names the argument at fault.
pub fn error_in(argument: &str, cause: &dyn Display) -> JsValue {
    error(&format_args!("{argument}: {cause}"))
}

/// An `InvalidSignatureError` with this cause.
pub fn invalid(cause: &dyn Display) -> JsValue {
    invalid_signature(&format!("invalid signature: {cause}"))
}

/// The error for a verification that failed. A missing list entry says nothing about the signature.
pub fn refusal(cause: VerifyError) -> JsValue {
    if cause == VerifyError::ListEntry { error(&cause) } else { invalid(&cause) }
}
