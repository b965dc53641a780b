//! A message to sign, which is at hand whole if it is short.

use crate::failure::Failure;
use crate::input::{Input, PIECE_BYTES};

pub struct Message {
    start: Vec<u8>,
    /// `None` once the end was seen: a terminal would wait for a second one.
    rest: Option<Input>,
}

impl Message {
    pub fn begin(mut input: Input) -> Result<Self, Failure> {
        let start = input.read_up_to(PIECE_BYTES + 1)?;
        Ok(Self { rest: (start.len() > PIECE_BYTES).then_some(input), start })
    }

    /// All of it, if it fits one piece.
    pub fn whole(&self) -> Option<&[u8]> {
        self.rest.is_none().then_some(&self.start)
    }

    pub fn stream(self, mut take_piece: impl FnMut(&[u8])) -> Result<(), Failure> {
        take_piece(&self.start);
        self.rest.map_or(Ok(()), |rest| rest.stream(take_piece))
    }
}
