//! The output of SHAKE256, read at a secret position.
//!
//! The known answers make the length of a response's draws depend on its lattice, and go on from
//! wherever its last try ended. So the position is a Keccak state and a secret offset into its block.

use isosign_fp::array::from_fn;

use super::Mask;
use super::int::limbs;
use crate::ByteStream;

/// The limbs of output that one permutation gives.
const RATE: usize = 17;
const RATE_BYTES: usize = 8 * RATE;

/// 136 bytes of the stream, as little-endian limbs.
pub type Block = [u64; RATE];

/// A position in the output of SHAKE256.
pub struct Cursor {
    state: [u64; 25],
    /// It is below 136.
    offset: u64,
}

fn permuted(mut state: [u64; 25]) -> [u64; 25] {
    keccak::Keccak::new().with_f1600(|permute| permute(&mut state));
    state
}

impl Cursor {
    /// The start of the output for the concatenated `pieces`.
    ///
    /// # Panics
    /// If they have 136 bytes or more.
    pub fn new(pieces: &[&[u8]]) -> Self {
        // SHAKE's padding is in FIPS 202, §B.2.
        let mut state = [0; 25];
        for (index, &byte) in pieces.iter().copied().flatten().chain(&[0x1f]).enumerate() {
            state[..RATE][index / 8] |= u64::from(byte) << (8 * (index % 8));
        }
        state[RATE - 1] |= 1 << 63;
        Self { state: permuted(state), offset: 0 }
    }

    /// Shows the next 136 bytes to `reader`, and moves on by the secret number of them that it returns.
    pub fn read(&mut self, reader: &mut dyn FnMut(Block) -> u64) {
        let next = permuted(self.state);
        let mut joined: [u64; 2 * RATE] =
            from_fn(|k| if k < RATE { self.state[k] } else { next[k - RATE] });
        limbs::shift_right(&mut joined, self.offset << 3, RATE);
        let end = self.offset.wrapping_add(reader(from_fn(|k| joined[k])));
        let crosses = !Mask::below(end, RATE_BYTES as u64);
        limbs::assign_if(&mut self.state, &next, crosses);
        self.offset = end.wrapping_sub(RATE_BYTES as u64 & crosses.word());
    }

    /// The rest of the stream, for reads of public lengths.
    pub fn into_stream(self) -> impl ByteStream {
        Rest { cursor: self, block: [0; RATE], used: RATE_BYTES }
    }
}

struct Rest {
    cursor: Cursor,
    block: Block,
    used: usize,
}

impl ByteStream for Rest {
    fn fill(&mut self, bytes: &mut [u8]) {
        for byte in bytes {
            if self.used == RATE_BYTES {
                self.cursor.read(&mut |block| {
                    self.block = block;
                    RATE_BYTES as u64
                });
                self.used = 0;
            }
            *byte = (self.block[self.used / 8] >> (8 * (self.used % 8))) as u8;
            self.used += 1;
        }
    }
}
