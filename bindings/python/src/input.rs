//! Python's bytes-like objects as Rust's bytes.
//!
//! Once the GIL is released, another thread can write to any buffer but `bytes`, even to one that is
//! seen through a read-only view. So Rust borrows only from `bytes`, and copies all others.

use isosign::{Context, Prehash};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PySlice, PyString};
use zeroize::Zeroizing;

use crate::error::value_error;

/// How much of a message is copied at a time.
const PIECE_BYTES: usize = 1 << 20;
/// The program has the same limit. The largest key takes 11 MiB in PEM.
const COPY_LIMIT: usize = 16 << 20;

/// Public bytes of any length.
pub enum Buffer<'py> {
    /// The caller's own `bytes`, or a copy of a buffer that fits one piece.
    Whole(Bound<'py, PyBytes>),
    /// A view of a longer buffer. While it lives, the buffer cannot be resized or closed.
    Long(Bound<'py, PyMemoryView>),
}

/// A copy of a key, a seed, a context or a file, which is wiped on drop.
pub struct Copied(pub Zeroizing<Vec<u8>>);

/// As [`Copied`], but it also takes a `str`.
pub struct Text(pub Zeroizing<Vec<u8>>);

fn byte_count(view: &Bound<'_, PyAny>) -> PyResult<usize> {
    view.getattr(intern!(view.py(), "nbytes"))?.extract()
}

/// Python makes this copy, so a lack of memory raises `MemoryError` where Rust would abort.
fn to_bytes<'py>(view: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
    Ok(view.call_method0(intern!(view.py(), "tobytes"))?.cast_into()?)
}

fn check_limit(length: usize) -> PyResult<()> {
    if length > COPY_LIMIT {
        return Err(value_error("only a message may be longer than 16 MiB"));
    }
    Ok(())
}

impl<'py> FromPyObject<'_, 'py> for Buffer<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Whole(bytes.to_owned()));
        }
        let view = PyMemoryView::from(&object)?;
        if byte_count(&view)? > PIECE_BYTES {
            return Ok(Self::Long(view));
        }
        to_bytes(&view).map(Self::Whole)
    }
}

impl<'py> Buffer<'py> {
    /// All the bytes at once, which copies a long buffer.
    pub fn to_bytes(&self) -> PyResult<Bound<'py, PyBytes>> {
        match self {
            Self::Whole(bytes) => Ok(bytes.clone()),
            Self::Long(view) => to_bytes(view),
        }
    }

    /// Gives `take` the bytes in the order of `memoryview.tobytes`, and heeds Ctrl-C between pieces.
    pub fn for_each_piece(
        &self,
        mut take: impl FnMut(&Bound<'py, PyBytes>) -> PyResult<()>,
    ) -> PyResult<()> {
        let view = match self {
            Self::Whole(bytes) => return take(bytes),
            Self::Long(view) => view.as_any(),
        };
        // A view can be sliced along its first dimension only, and flattened only if it has no gaps.
        let has_gaps = !view.getattr("c_contiguous")?.is_truthy()?;
        let rows = if has_gaps { view.clone() } else { view.call_method1("cast", ("B",))? };
        let count = rows.len()?;
        let step = PIECE_BYTES.div_ceil(byte_count(&rows)? / count);
        (0..count).step_by(step).try_for_each(|start| {
            view.py().check_signals()?;
            let end = count.min(start + step);
            let slice = PySlice::new(view.py(), start.try_into()?, end.try_into()?, 1);
            take(&to_bytes(&rows.get_item(slice)?)?)
        })
    }

    /// These bytes as a hash by the named function.
    pub fn to_prehash(&self, function: &str) -> PyResult<Prehash> {
        let Self::Whole(hash) = self else {
            return Err(value_error("with prehashed, give the hash of the message in its place"));
        };
        Prehash::new(hash_function(function)?, hash.as_bytes()).map_err(value_error)
    }
}

impl FromPyObject<'_, '_> for Copied {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let view = PyMemoryView::from(&object)?;
        let length = byte_count(&view)?;
        check_limit(length)?;
        // The copy passes through a `bytearray`, since `bytes` could not be wiped.
        let passing = PyByteArray::from(&view)?;
        let copy = Zeroizing::new(passing.to_vec());
        let zeros = PyByteArray::new_with(object.py(), length, |_| Ok(()))?;
        passing.set_item(PySlice::full(object.py()), zeros)?;
        Ok(Self(copy))
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(text) = object.cast::<PyString>() else {
            return object.extract().map(|Copied(bytes)| Self(bytes));
        };
        check_limit(text.len()?)?;
        // A strict conversion would raise an exception whose `repr` shows the whole text.
        Ok(Self(Zeroizing::new(text.to_string_lossy().into_owned().into_bytes())))
    }
}

pub fn to_context(context: Option<&Copied>) -> PyResult<Context<'_>> {
    context.map_or(Ok(Context::EMPTY), |Copied(bytes)| Context::new(bytes).map_err(value_error))
}

/// The library's name for a hash function. `hashlib` writes an underscore for its hyphen.
pub fn hash_function(name: &str) -> PyResult<&'static str> {
    let is_named = |function: &&str| name == *function || name == function.replace('-', "_");
    let function = Prehash::FUNCTIONS.iter().copied().find(is_named);
    function.ok_or_else(|| value_error(isosign::PrehashError::UnknownFunction))
}
