//! A sheet of separated values that knows where each cell is in its file, so that some cells can be
//! replaced while every other byte stays as it is.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::sim::{Result, refuse};

/// A file's text, with its byte order mark if it has one.
pub(super) struct Document {
    text: String,
    encoding: &'static Encoding,
}

pub(super) struct Table<'a> {
    document: &'a Document,
    pub separator: u8,
    pub rows: Vec<Row>,
}

pub(super) struct Row(Vec<Cell>);

struct Cell {
    value: String,
    /// Includes its quotes.
    span: Range<usize>,
}

impl Document {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let (encoding, _) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        match text.filter(|it| !it.contains('\0')) {
            Some(text) => Ok(Self {
                text: text.into_owned(),
                encoding,
            }),
            None => refuse!(
                "it is not text in UTF-8: use the sheet as it was downloaded, or save it as “CSV UTF-8”"
            ),
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        // The library decodes UTF-16, but does not encode it.
        let units = text.encode_utf16();
        if self.encoding == UTF_16LE {
            units.flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            units.flat_map(u16::to_be_bytes).collect()
        } else {
            text.as_bytes().to_vec()
        }
    }

    pub(super) fn table(&self, separator: u8) -> Table<'_> {
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let mut rest = self.text.trim_start_matches('\u{feff}').as_bytes();
        let mut start = self.text.len() - rest.len();
        let (mut buffer, mut length) = (vec![0; rest.len() + 1], 0);
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        loop {
            let (result, read, written) = reader.read_field(rest, &mut buffer[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::Field { record_end } => {
                    let end = self.text.len() - rest.len();
                    // The reader takes in the separator after a field, and any line ends before a row.
                    let own_end = end - usize::from(read > 0);
                    let raw = self.text[start..own_end].trim_start_matches(['\r', '\n']);
                    cells.push(Cell {
                        value: String::from_utf8_lossy(&buffer[..length]).trim().to_owned(),
                        span: own_end - raw.len()..own_end,
                    });
                    rows.extend(record_end.then(|| Row(std::mem::take(&mut cells))));
                    (start, length) = (end, 0);
                }
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => break,
            }
        }
        Table {
            document: self,
            separator,
            rows,
        }
    }
}

impl Row {
    /// A short row is empty at its end.
    pub(super) fn get(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |cell| &cell.value)
    }

    pub(super) fn values(
        &self,
    ) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.0.iter().map(|cell| cell.value.as_str())
    }

    /// Ignores empty cells at its end.
    pub(super) fn width(&self) -> usize {
        self.values()
            .rposition(|it| !it.is_empty())
            .map_or(0, |it| it + 1)
    }
}

impl Table<'_> {
    /// The file with new numbers in one column. `numbers` are by row, in order.
    pub(super) fn with_numbers(
        &self,
        column: usize,
        numbers: impl Iterator<Item = (usize, String)>,
    ) -> Vec<u8> {
        let (old, separator) = (&self.document.text, char::from(self.separator));
        let (mut text, mut copied) = (String::new(), 0);
        for (row, number) in numbers {
            let cells = &self.rows[row].0;
            let row_end = cells.last().map_or(copied, |it| it.span.end);
            let span = cells
                .get(column)
                .map_or(row_end..row_end, |it| it.span.clone());
            text.push_str(&old[copied..span.start]);
            text.extend(std::iter::repeat_n(
                separator,
                (column + 1).saturating_sub(cells.len()),
            ));
            let quote = if old[span.clone()].starts_with('"') || number.contains(separator) {
                "\""
            } else {
                ""
            };
            text.extend([quote, &number, quote]);
            copied = span.end;
        }
        self.document.encode(&(text + &old[copied..]))
    }
}
