//! A message to sign, which is at hand whole if it is short, and must not change meanwhile.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::failure::Failure;
use crate::input::{Input, PIECE_BYTES};

type Fingerprint = [u8; 64];

pub struct Message {
    name: String,
    start: Vec<u8>,
    /// `None` once the end was seen: a terminal would wait for a second one.
    rest: Option<Input>,
    /// The hash of a first reading, unless the message is long and can be read only once.
    pub fingerprint: Option<Fingerprint>,
    /// `None` unless the message is a regular file.
    watch: Option<Watch>,
}

impl Message {
    pub fn begin(mut input: Input) -> Result<Self, Failure> {
        let watch =
            Watch::new(&input.file).map_err(|error| Failure::trouble(&input.name, error))?;
        let start = input.read_up_to(PIECE_BYTES + 1)?;
        let (mut hash, is_short) = (Shake256::default().chain(&start), start.len() <= PIECE_BYTES);
        let is_hashed = is_short || input.preview(|piece| hash.update(piece))?;
        Ok(Self {
            name: input.name.clone(),
            watch,
            fingerprint: is_hashed.then(|| finish(hash)),
            rest: (!is_short).then_some(input),
            start,
        })
    }

    /// All of it, if it fits one piece.
    pub fn whole(&self) -> Option<&[u8]> {
        self.rest.is_none().then_some(&self.start)
    }

    /// Fails if the message is not the one that was read first. A commitment that was hedged with
    /// one message must not answer another.
    pub fn stream(&mut self, mut take_piece: impl FnMut(&[u8])) -> Result<(), Failure> {
        take_piece(&self.start);
        let Some(rest) = &mut self.rest else { return Ok(()) };
        let Some(expected) = self.fingerprint else { return rest.stream(take_piece) };
        let mut hash = Shake256::default().chain(&self.start);
        rest.stream(|piece| {
            hash.update(piece);
            take_piece(piece);
        })?;
        if finish(hash) == expected { Ok(()) } else { Err(self.changed()) }
    }

    /// Fails if the file has changed since [`Self::begin`].
    pub fn check_unchanged(&self) -> Result<(), Failure> {
        match self.watch.as_ref().map(|watch| watch.is_unchanged(&self.start)) {
            None | Some(Ok(true)) => Ok(()),
            Some(Ok(false)) => Err(self.changed()),
            Some(Err(error)) => Err(Failure::trouble(&self.name, error)),
        }
    }

    fn changed(&self) -> Failure {
        Failure::trouble(&self.name, "changed while it was read, so nothing was signed")
    }
}

/// Notices that a file changes. Its metadata show a write to a part that was read already. A second
/// reading shows a write through a memory map, or within one tick of the file system's clock.
struct Watch {
    file: File,
    before: Metadata,
    /// The place where the message begins.
    offset: u64,
}

impl Watch {
    /// Only a regular file can be watched.
    fn new(mut file: &File) -> io::Result<Option<Self>> {
        let Some(before) = file.metadata().ok().filter(Metadata::is_file) else { return Ok(None) };
        Ok(Some(Self { file: file.try_clone()?, before, offset: file.stream_position()? }))
    }

    /// Compares the first piece of the file too, which [`Message::stream`] does not read again.
    fn is_unchanged(&self, first_piece: &[u8]) -> io::Result<bool> {
        let (mut file, mut start) = (&self.file, Vec::new());
        // The message shares this position.
        let position = file.stream_position()?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.take(PIECE_BYTES as u64 + 1).read_to_end(&mut start)?;
        file.seek(SeekFrom::Start(position))?;
        Ok(start == first_piece && stamp(&file.metadata()?) == stamp(&self.before))
    }
}

/// A writer can set the time of modification back, but not Unix's time of change.
fn stamp(metadata: &Metadata) -> impl PartialEq {
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;
    let change = cfg_select! {
        unix => { Some((metadata.ctime(), metadata.ctime_nsec())) }
        _ => { None::<()> }
    };
    (metadata.len(), metadata.modified().ok(), change)
}

fn finish(hash: Shake256) -> Fingerprint {
    let mut fingerprint = [0; _];
    hash.finalize_xof_into(&mut fingerprint);
    fingerprint
}
