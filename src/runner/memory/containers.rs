//! Finds the items of the standard library's containers, as GCC's library and Clang's lay them out.

use std::ops::Range;

use super::bytes::Memory;
use super::types::{Container, Template, Types};

pub(super) const MAX_ITEMS: u64 = 1_000;
/// No real container has this many items, so one that says so has not been constructed.
const MAX_COUNT: u64 = 1 << 32;

/// Items that lie next to each other.
pub(super) struct Run {
    /// The memory that it depends on, which includes a node's links and its key.
    pub memory: Range<u64>,
    pub key: u64,
    pub first_item: u64,
    pub count: u64,
}

pub(super) struct Contents {
    /// These have the first items, as far as their memory is known.
    pub runs: Vec<Run>,
    pub total: u64,
}

struct Walker<'a> {
    memory: &'a Memory,
    types: &'a Types,
    container: &'a Container,
    runs: Vec<Run>,
}

impl Walker<'_> {
    fn item_size(&self) -> u64 {
        self.types[self.container.item].size.max(1)
    }

    fn add_items(&mut self, first_item: u64, wanted: u64) -> u64 {
        let count = wanted.min(self.memory.known_bytes(first_item) / self.item_size());
        let memory = first_item..first_item + count * self.item_size();
        self.runs.extend((count > 0).then_some(Run {
            memory,
            key: 0,
            first_item,
            count,
        }));
        count
    }

    /// `links` is the size of what comes before the node's value. Returns whether to go on.
    fn add_node(&mut self, node: u64, links: u64) -> bool {
        let (key, item) = (
            self.container.key.map(|it| &self.types[it]),
            &self.types[self.container.item],
        );
        let key_offset =
            links.next_multiple_of(item.alignment.max(key.map_or(1, |it| it.alignment)));
        let item_offset =
            (key_offset + key.map_or(0, |it| it.size)).next_multiple_of(item.alignment);
        let is_known = self.memory.known_bytes(node) >= item_offset + item.size;
        self.runs.extend(is_known.then(|| Run {
            memory: node..node + item_offset + item.size,
            key: node + key_offset,
            first_item: node + item_offset,
            count: 1,
        }));
        is_known && (self.runs.len() as u64) < MAX_ITEMS
    }

    fn add_chain(&mut self, head: u64, next: u64, links: u64) {
        let mut node = self.memory.word(head + next);
        while node != 0 && node != head && self.add_node(node, links) {
            node = self.memory.word(node + next);
        }
    }

    fn add_tree(&mut self, root: u64, [left, right]: [u64; 2], links: u64) {
        const MAX_HEIGHT: usize = 128;
        let (mut node, mut above) = (root, Vec::new());
        loop {
            while node != 0 && above.len() < MAX_HEIGHT {
                above.push(node);
                node = self.memory.word(node.wrapping_add(left));
            }
            match above.pop() {
                Some(next) if self.add_node(next, links) => node = self.memory.word(next + right),
                _ => return,
            }
        }
    }

    fn add_deque(&mut self, address: u64) -> Option<u64> {
        let (word, size) = (
            |offset| self.memory.word(address + offset),
            self.item_size(),
        );
        let (per_block, map, first, total) = if self.container.is_libcxx {
            (
                if size < 256 { 4096 / size } else { 16 },
                word(8),
                word(32),
                word(40),
            )
        } else {
            let per_block = (512 / size).max(1);
            let index_in_block =
                |iterator| Some(word(iterator).checked_sub(word(iterator + 8))? / size);
            let blocks = word(72).checked_sub(word(40))? / 8;
            let end = blocks
                .checked_mul(per_block)?
                .checked_add(index_in_block(48)?)?;
            (
                per_block,
                word(40),
                index_in_block(16)?,
                end.checked_sub(index_in_block(16)?)?,
            )
        };
        let (mut index, end) = (first, first.checked_add(total.min(MAX_ITEMS))?);
        while index < end {
            let block = self
                .memory
                .word(map.wrapping_add((index / per_block).wrapping_mul(8)));
            let wanted = (per_block - index % per_block).min(end - index);
            if self.add_items(block.wrapping_add(index % per_block * size), wanted) < wanted {
                break;
            }
            index += wanted;
        }
        Some(total)
    }

    /// Returns the number of items.
    fn walk(&mut self, address: u64) -> Option<u64> {
        let memory = self.memory;
        let Container {
            template,
            is_libcxx,
            start,
            ..
        } = *self.container;
        let word = |offset| memory.word(address + offset);
        match (template, is_libcxx) {
            (Template::Vector, _) => {
                let total = word(8)
                    .checked_sub(word(0))
                    .filter(|_| word(8) <= word(16))?
                    / self.item_size();
                self.add_items(word(0), total.min(MAX_ITEMS));
                return (word(0) == 0 || memory.block_at(word(0)).is_some()).then_some(total);
            }
            (Template::Deque, _) => return self.add_deque(address),
            (Template::List, _) => self.add_chain(address, if is_libcxx { 8 } else { 0 }, 16),
            (Template::ForwardList, _) => {
                self.add_chain(address, 0, 8);
                // It does not know its own length, so there is at least one more.
                return Some(
                    self.runs.len() as u64 + u64::from(self.runs.len() as u64 == MAX_ITEMS),
                );
            }
            (Template::Tree, false) => self.add_tree(word(start + 8), [16, 24], 32),
            (Template::Tree, true) => self.add_tree(word(8), [0, 8], 25),
            (Template::Hash, false) => self.add_chain(address + start, 0, 8),
            (Template::Hash, true) => self.add_chain(address + 16, 0, 16),
            _ => return None,
        }
        Some(word(match (template, is_libcxx) {
            (Template::Tree, false) => start + 32,
            (Template::Hash, false) => start + 8,
            (Template::Hash, true) => 24,
            _ => 16,
        }))
    }
}

/// Returns `None` if the container has not been constructed, or has been destroyed.
pub(super) fn contents(
    memory: &Memory,
    types: &Types,
    container: &Container,
    address: u64,
) -> Option<Contents> {
    let mut walker = Walker {
        memory,
        types,
        container,
        runs: Vec::new(),
    };
    let total = walker.walk(address).filter(|&it| it < MAX_COUNT)?;
    Some(Contents {
        runs: walker.runs,
        total,
    })
}

/// The address and the number of a string's letters.
pub(super) fn letters(
    memory: &Memory,
    container: &Container,
    letter_size: u64,
    address: u64,
) -> Option<(u64, u64)> {
    let word = |offset| memory.word(address + offset);
    let (first_byte, last_byte) = (
        u64::from(memory.byte(address)),
        u64::from(memory.byte(address + 23)),
    );
    let is_apples = cfg!(all(target_os = "macos", target_arch = "aarch64"));
    let (start, count) = match (container.template, container.is_libcxx) {
        (Template::StringView, false) => (word(8), word(0)),
        (Template::StringView, true) | (_, false) => (word(0), word(8)),
        // Clang's library keeps a short string in the place of its pointer and its lengths.
        _ if is_apples && last_byte < 128 => (address, last_byte),
        _ if is_apples => (word(0), word(8)),
        _ if first_byte % 2 == 0 => (address + letter_size, first_byte / 2),
        _ => (word(16), word(8)),
    };
    (count < MAX_COUNT && (count == 0 || memory.known_bytes(start) > 0)).then_some((start, count))
}

/// The address of the words of a `vector<bool>`, and its number of bits.
pub(super) fn bits(memory: &Memory, container: &Container, address: u64) -> Option<(u64, u64)> {
    let start = memory.word(address);
    let count = if container.is_libcxx {
        memory.word(address + 8)
    } else {
        (memory
            .word(address + 16)
            .checked_sub(start)?
            .checked_mul(8)?)
        .checked_add(memory.number(address + 24, 4))?
    };
    (count < MAX_COUNT && (count == 0 || memory.known_bytes(start) > 0)).then_some((start, count))
}

pub(super) fn first_node_and_size(memory: &Memory, tree: &Container, address: u64) -> (u64, u64) {
    let [first, size] = if tree.is_libcxx {
        [0, 16]
    } else {
        [tree.start + 16, tree.start + 32]
    };
    (memory.word(address + first), memory.word(address + size))
}
