//! Rust expressions for constant data.

use isosign_fp::{Fp2, Prime};
use num_bigint::BigUint;

/// With three levels of indentation, such a line stays within 100 columns.
const BYTES_PER_LINE: usize = 42;

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let indent =
        |text: String| text.lines().map(|line| format!("    {line}\n")).collect::<Vec<_>>();
    lines.into_iter().flat_map(indent).collect()
}

/// An array of expressions.
pub fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}]", indented(items.into_iter().map(|item| item + ",")))
}

/// A `&[u8]`, for a file that imports `hex_literal::hex`.
fn bytes(bytes: &[u8]) -> String {
    let lines = bytes.chunks(BYTES_PER_LINE).map(|chunk| format!("\"{}\"", hex::encode(chunk)));
    format!("&hex!(\n{})", indented(lines))
}

/// The bytes that `Fp2::from_bytes` reads.
pub fn element<P: Prime>(value: Fp2<P>) -> String {
    let mut encoding = vec![0; Fp2::<P>::BYTES];
    value.write_bytes(&mut encoding);
    bytes(&encoding)
}

/// The little-endian bytes of an integer below 2^`bits`.
pub fn integer(value: &BigUint, bits: usize) -> String {
    assert!(value.bits() <= bits as u64, "{value} has more than {bits} bits");
    let mut encoding = value.to_bytes_le();
    encoding.resize(bits.div_ceil(8), 0);
    bytes(&encoding)
}
