//! A message to sign, which is at hand whole if it is short.

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::failure::Failure;
use crate::input::{Input, PIECE_BYTES};

pub type Fingerprint = [u8; 64];

pub struct Message {
    start: Vec<u8>,
    /// `None` once the end was seen: a terminal would wait for a second one.
    rest: Option<Input>,
    /// What a first reading gave.
    fingerprint: Option<Fingerprint>,
}

impl Message {
    pub fn begin(mut input: Input) -> Result<Self, Failure> {
        let start = input.read_up_to(PIECE_BYTES + 1)?;
        Ok(Self { rest: (start.len() > PIECE_BYTES).then_some(input), start, fingerprint: None })
    }

    /// All of it, if it fits one piece.
    pub fn whole(&self) -> Option<&[u8]> {
        self.rest.is_none().then_some(&self.start)
    }

    /// Hashes all of it ahead of [`Self::stream`], unless it is long and can be read only once.
    pub fn read_ahead(&mut self) -> Result<Option<Fingerprint>, Failure> {
        let mut hash = Shake256::default().chain(&self.start);
        let is_whole = match &mut self.rest {
            Some(rest) => rest.preview(|piece| hash.update(piece))?,
            None => true,
        };
        self.fingerprint = is_whole.then(|| finish(hash));
        Ok(self.fingerprint)
    }

    /// Fails if the message is not the one that was read ahead. A commitment that was hedged with
    /// one message must not answer another.
    pub fn stream(self, mut take_piece: impl FnMut(&[u8])) -> Result<(), Failure> {
        take_piece(&self.start);
        let Some(mut rest) = self.rest else { return Ok(()) };
        let Some(expected) = self.fingerprint else { return rest.stream(take_piece) };
        let mut hash = Shake256::default().chain(&self.start);
        rest.stream(|piece| {
            hash.update(piece);
            take_piece(piece);
        })?;
        if finish(hash) != expected {
            return Err(Failure::trouble(
                rest.name,
                "changed while it was read, so nothing was signed",
            ));
        }
        Ok(())
    }
}

fn finish(hash: Shake256) -> Fingerprint {
    let mut fingerprint = [0; _];
    hash.finalize_xof_into(&mut fingerprint);
    fingerprint
}
