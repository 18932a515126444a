//! A copy of the memory that the harness watches.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// These must match `steplab_memory.h`.
const PAGE_BYTES: u64 = 1 << 10;
pub(super) const MAX_WATCHED_BYTES: u64 = 1 << 18;
/// The program can write reports too, so they must not be able to use up steplab's memory.
const MAX_PAGES: usize = 1 << 18;

/// The read-only parts of the program's file, each with its address.
pub(super) type Constants = Arc<[(u64, Vec<u8>)]>;

#[derive(Default)]
pub(super) struct Memory {
    pages: FxHashMap<u64, Box<[u8; PAGE_BYTES as usize]>>,
    /// The end of each live heap block, by its start.
    pub blocks: BTreeMap<u64, u64>,
    /// The end of each global or static variable, by its start.
    pub globals: BTreeMap<u64, u64>,
    pub stack: Range<u64>,
    pub constants: Constants,
    /// What to add to an address in the program's file.
    pub bias: u64,
    /// The bytes that have changed, and have not been decoded yet.
    pub changed: Vec<Range<u64>>,
}

fn range_at(ranges: &BTreeMap<u64, u64>, address: u64) -> Option<Range<u64>> {
    let (&start, &end) = ranges.range(..=address).next_back()?;
    (address < end).then_some(start..end)
}

impl Memory {
    pub(super) fn fill(&mut self, address: u64, word: u64, count: u64) {
        let first = address & !7;
        let addresses = (0..count.min(1 << 23)).map_while(|index| first.checked_add(8 * index + 8));
        for address in addresses.map(|end| end - 8) {
            if self.pages.len() == MAX_PAGES {
                return;
            }
            let page = self
                .pages
                .entry(address / PAGE_BYTES)
                .or_insert_with(|| Box::new([0; _]));
            let bytes = &mut page.as_chunks_mut::<8>().0[(address % PAGE_BYTES / 8) as usize];
            let difference =
                u64::from_le_bytes(std::mem::replace(bytes, word.to_le_bytes())) ^ word;
            if difference != 0 {
                let start = address + u64::from(difference.trailing_zeros() / 8);
                let end = address + 8 - u64::from(difference.leading_zeros() / 8);
                match self.changed.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => self.changed.push(start..end),
                }
            }
        }
    }

    pub(super) fn block_at(&self, address: u64) -> Option<Range<u64>> {
        range_at(&self.blocks, address)
    }

    /// The read-only bytes from this address on.
    pub(super) fn constant_at(&self, address: u64) -> Option<&[u8]> {
        self.constants.iter().find_map(|(start, bytes)| {
            let offset = address.checked_sub(start.wrapping_add(self.bias))?;
            bytes.get(offset as usize..).filter(|rest| !rest.is_empty())
        })
    }

    /// How many bytes from this address on are watched, and belong together.
    pub(super) fn known_bytes(&self, address: u64) -> u64 {
        if self.stack.contains(&address) {
            return self.stack.end - address;
        }
        match self
            .block_at(address)
            .or_else(|| range_at(&self.globals, address))
        {
            Some(range) => range
                .end
                .min(range.start.saturating_add(MAX_WATCHED_BYTES))
                .saturating_sub(address),
            None => self
                .constant_at(address)
                .map_or(0, |bytes| bytes.len() as u64),
        }
    }

    /// Memory that the harness has reported nothing of holds zeros.
    pub(super) fn byte(&self, address: u64) -> u8 {
        self.number(address, 1) as u8
    }

    /// Reads up to 8 bytes.
    pub(super) fn number(&self, address: u64, size: u64) -> u64 {
        let (offset, size) = ((address % PAGE_BYTES) as usize, size.min(8) as usize);
        let bytes = match self.pages.get(&(address / PAGE_BYTES)) {
            Some(page) => &page[offset..],
            None => self.constant_at(address).unwrap_or(&[0; 8]),
        };
        let mut number = [0; 8];
        let count = size.min(bytes.len());
        number[..count].copy_from_slice(&bytes[..count]);
        let rest = (count < size)
            .then(|| self.number(address.wrapping_add(count as u64), (size - count) as u64));
        u64::from_le_bytes(number) | rest.map_or(0, |it| it << (8 * count))
    }

    pub(super) fn word(&self, address: u64) -> u64 {
        self.number(address, 8)
    }

    pub(super) fn bytes(&self, address: u64, count: u64) -> Vec<u8> {
        let words = (0..count.div_ceil(8)).map(|index| self.word(address.wrapping_add(8 * index)));
        words
            .flat_map(u64::to_le_bytes)
            .take(count as usize)
            .collect()
    }
}
