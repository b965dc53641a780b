//! The cursor against the `shake` crate.

use isosign_quaternion::ByteStream;
use isosign_quaternion::secret::Cursor;

use crate::common::Stream;

const RATE: usize = 136;

fn output(seed: &[u8]) -> [u8; 6 * RATE] {
    let mut bytes = [0; 6 * RATE];
    Stream::new(seed, "").fill(&mut bytes);
    bytes
}

/// Checks the block that the cursor shows, and moves it on.
fn assert_reads(cursor: &mut Cursor, expected: &[u8], advance: usize) {
    let mut shown = [0; RATE / 8];
    cursor.read(&mut |block| {
        shown = block;
        advance as u64
    });
    assert_eq!(shown.map(u64::to_le_bytes).as_flattened(), &expected[..RATE]);
}

#[test]
fn the_cursor_absorbs_any_input_of_less_than_a_block() {
    let input = output(b"input");
    for length in 0..RATE {
        let (first, second) = input[..length].split_at(length / 3);
        assert_reads(&mut Cursor::new(&[first, second]), &output(&input[..length]), 0);
    }
}

#[test]
fn the_cursor_shows_the_stream_from_every_offset() {
    let expected = output(b"seed");
    for offset in 0..=RATE {
        for advance in [0, 1, 77, (RATE - offset).saturating_sub(1), RATE - offset, RATE] {
            let mut cursor = Cursor::new(&[b"seed"]);
            assert_reads(&mut cursor, &expected, offset);
            assert_reads(&mut cursor, &expected[offset..], advance);
            let (mut stream, mut rest) = (cursor.into_stream(), [0; 2 * RATE + 1]);
            let (first, second) = rest.split_at_mut(offset);
            stream.fill(first);
            stream.fill(second);
            assert_eq!(rest, expected[offset + advance..][..rest.len()]);
        }
    }
}
