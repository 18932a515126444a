//! Reads text of any length, one line at a time.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::file::check_length;
use super::progress::Progress;
use crate::sim::number::byte_size;
use crate::sim::{Context, Result, refuse};

const MAX_LINE_BYTES: usize = 64 << 10;

/// Calls `on_line` with each line's number and text. Lines end in LF, CRLF or CR.
pub(crate) async fn for_each_line(
    stream: impl Read,
    max_bytes: usize,
    progress: &Progress,
    mut on_line: impl FnMut(usize, &str) -> Result,
) -> Result {
    let mut reader = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(stream));
    let mut line = Vec::new();
    let mut number = 1;
    let mut total = 0;
    let mut is_after_cr = false;
    loop {
        let buffer = reader.fill_buf().at(|| "cannot be read")?;
        let length = buffer.len();
        if length == 0 {
            return on_line(number, &String::from_utf8_lossy(&line));
        }
        total += length;
        check_length(total as u64, max_bytes)?;
        for piece in buffer.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let is_rest_of_crlf = is_after_cr && piece == b"\n";
            is_after_cr = piece.ends_with(b"\r");
            if is_rest_of_crlf {
                continue;
            }
            line.extend_from_slice(piece);
            if line.len() > MAX_LINE_BYTES {
                refuse!(
                    "line {number} is longer than the limit of {}: print one result per line",
                    byte_size(MAX_LINE_BYTES)
                );
            }
            if piece.ends_with(b"\r") || piece.ends_with(b"\n") {
                on_line(number, &String::from_utf8_lossy(&line))?;
                line.clear();
                number += 1;
            }
        }
        reader.consume(length);
        progress.advance(length).await?;
    }
}
