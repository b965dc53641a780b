//! A message to sign, which is at hand whole if it is short, and must not change meanwhile.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::failure::Failure;
use crate::input::{Input, PIECE_BYTES};

pub type Fingerprint = [u8; 64];

pub struct Message {
    start: Vec<u8>,
    /// `None` once the end was seen: a terminal would wait for a second one.
    rest: Option<Input>,
    /// The hash of a first reading, unless the message is long and can be read only once.
    pub fingerprint: Option<Fingerprint>,
    /// `None` unless the message is a regular file.
    pub watch: Option<Rc<Watch>>,
}

impl Message {
    pub fn begin(mut input: Input) -> Result<Self, Failure> {
        let origin = origin(&input.file).map_err(|error| Failure::trouble(&input.name, error))?;
        let start = input.read_up_to(PIECE_BYTES + 1)?;
        let (mut hash, is_short) = (Shake256::default().chain(&start), start.len() <= PIECE_BYTES);
        let is_hashed = is_short || input.preview(|piece| hash.update(piece))?;
        Ok(Self {
            watch: origin.map(|(file, before, offset)| {
                Rc::new(Watch {
                    name: input.name.clone(),
                    file,
                    before,
                    offset,
                    start: start.clone(),
                })
            }),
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
    pub fn stream(self, mut take_piece: impl FnMut(&[u8])) -> Result<(), Failure> {
        take_piece(&self.start);
        let Some(mut rest) = self.rest else { return Ok(()) };
        let Some(expected) = self.fingerprint else { return rest.stream(take_piece) };
        let mut hash = Shake256::default().chain(&self.start);
        rest.stream(|piece| {
            hash.update(piece);
            take_piece(piece);
        })?;
        if finish(hash) == expected { Ok(()) } else { Err(changed(&rest.name)) }
    }
}

/// Notices that a file changes. Its metadata show a write to a part that was read already. A second
/// reading shows a write through a memory map, or within one tick of the file system's clock.
pub struct Watch {
    name: String,
    file: File,
    before: Metadata,
    offset: u64,
    /// The first piece of the file, which [`Message::stream`] does not read again.
    start: Vec<u8>,
}

impl Watch {
    pub fn check(&self) -> Result<(), Failure> {
        match self.is_unchanged() {
            Ok(true) => Ok(()),
            Ok(false) => Err(changed(&self.name)),
            Err(error) => Err(Failure::trouble(&self.name, error)),
        }
    }

    fn is_unchanged(&self) -> io::Result<bool> {
        let (mut file, mut start) = (&self.file, Vec::new());
        // The message shares this position.
        let position = file.stream_position()?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.take(PIECE_BYTES as u64 + 1).read_to_end(&mut start)?;
        file.seek(SeekFrom::Start(position))?;
        Ok(start == self.start && stamp(&file.metadata()?) == stamp(&self.before))
    }
}

/// Of a regular file, a second handle, the metadata, and the place where the message begins.
fn origin(mut file: &File) -> io::Result<Option<(File, Metadata, u64)>> {
    let Some(metadata) = file.metadata().ok().filter(Metadata::is_file) else { return Ok(None) };
    Ok(Some((file.try_clone()?, metadata, file.stream_position()?)))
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

fn changed(name: &str) -> Failure {
    Failure::trouble(name, "changed while it was read, so nothing was signed")
}

fn finish(hash: Shake256) -> Fingerprint {
    let mut fingerprint = [0; _];
    hash.finalize_xof_into(&mut fingerprint);
    fingerprint
}
