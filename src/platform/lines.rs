//! Reads text of any length, one line at a time.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::progress::Progress;
use crate::sim::number::byte_size;
use crate::sim::{Context, Result, refuse};

const LONGEST_LINE: usize = 64 << 10;

/// Passes on each line with its number. A line may end in LF, CRLF or CR. `limit` is in bytes.
pub(crate) async fn for_each_line(
    stream: impl Read,
    limit: usize,
    progress: &Progress,
    mut take: impl FnMut(usize, &str) -> Result,
) -> Result {
    let mut reader = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(stream));
    let mut line = Vec::new();
    let mut number = 1;
    let mut total = 0;
    let mut is_after_return = false;
    loop {
        let buffer = reader.fill_buf().at(|| "cannot be read")?;
        let length = buffer.len();
        if length == 0 {
            return take(number, &String::from_utf8_lossy(&line));
        }
        total += length;
        if total > limit {
            refuse!("the file is larger than the limit of {}", byte_size(limit));
        }
        for piece in buffer.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let is_rest_of_crlf = is_after_return && piece == b"\n";
            is_after_return = piece.ends_with(b"\r");
            if is_rest_of_crlf {
                continue;
            }
            line.extend_from_slice(piece);
            if line.len() > LONGEST_LINE {
                refuse!(
                    "line {number} is longer than the limit of {}: print one result a line",
                    byte_size(LONGEST_LINE)
                );
            }
            if piece.ends_with(b"\r") || piece.ends_with(b"\n") {
                take(number, &String::from_utf8_lossy(&line))?;
                line.clear();
                number += 1;
            }
        }
        reader.consume(length);
        progress.advance(length).await?;
    }
}
