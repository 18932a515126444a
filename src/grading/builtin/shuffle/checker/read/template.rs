//! Line templates for long outputs, in which nearly every line is printed by the same statement.
//!
//! A template is built from a line that the general parser has read. It accepts only lines that
//! differ from that line in their numbering and item order. The general parser reads the rest.

use crate::grading::builtin::shuffle::checker::deck::{Deck, Order};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Template(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Byte(u8),
    /// Any sequence of digits, such as a run number.
    Digits,
    Order {
        separator: Vec<u8>,
    },
}

impl Template {
    /// `None` unless the line contains each of the orders, with the same separator throughout.
    pub(super) fn learn(line: &str, orders: &[Order], deck: &Deck) -> Option<Self> {
        let mut pieces = Vec::new();
        let mut rest = line.trim_end();
        for order in orders {
            let names: Vec<_> = order.iter().map(|&row| deck.name(row.into())).collect();
            let (before, separator, after) = find_list(rest, &names)?;
            pieces.extend(pieces_of_text(before));
            let separator = separator.into();
            pieces.push(Piece::Order { separator });
            rest = after;
        }
        pieces.extend(pieces_of_text(rest));
        (!orders.is_empty()).then_some(Self(pieces))
    }

    /// Returns whether the line fits. If it does, `rows` contains its orders, concatenated.
    pub(super) fn read(&self, line: &str, names: &NameTrie, rows: &mut Vec<u8>) -> bool {
        rows.clear();
        let mut rest = line.as_bytes();
        for piece in &self.0 {
            let after = match piece {
                Piece::Byte(byte) => rest.strip_prefix(&[*byte]),
                Piece::Digits => after_digits(rest),
                Piece::Order { separator } => names.read_order(rest, separator, rows),
            };
            let Some(after) = after else { return false };
            rest = after;
        }
        rest.iter().all(u8::is_ascii_whitespace)
    }
}

/// Returns the text before the names, the separator between them, and the text after them.
fn find_list<'a>(text: &'a str, names: &[&str]) -> Option<(&'a str, &'a str, &'a str)> {
    /// If the list is not among the first few matches, the line is too unusual for a template.
    const MAX_TRIES: usize = 16;
    let mut starts = text.match_indices(names[0]).take(MAX_TRIES);
    starts.find_map(|(start, first)| {
        let (before, from_first) = text.split_at(start);
        let after_first = &from_first[first.len()..];
        let mut seconds = after_first.match_indices(names[1]).take(MAX_TRIES);
        seconds.find_map(|(second, _)| {
            let separator = &after_first[..second];
            let after = from_first.strip_prefix(&names.join(separator))?;
            Some((before, separator, after))
        })
    })
}

fn pieces_of_text(text: &str) -> Vec<Piece> {
    let piece_of = |byte: u8| match byte {
        b'0'..=b'9' => Piece::Digits,
        _ => Piece::Byte(byte),
    };
    let mut pieces: Vec<_> = text.bytes().map(piece_of).collect();
    pieces.dedup_by(|a, b| *a == Piece::Digits && *b == Piece::Digits);
    pieces
}

fn after_digits(text: &[u8]) -> Option<&[u8]> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &text[digits..])
}

/// The items' names as a trie, which finds an item in one step for each of its bytes.
#[derive(Clone, Debug)]
pub(super) struct NameTrie {
    /// Node 0 is the root. No byte leads to the root, so 0 can also mean "no child".
    nodes: Vec<Node>,
    size: usize,
    /// Indexed by row, as in [`Deck::copies`].
    copies: [u8; 256],
}

#[derive(Clone, Debug)]
struct Node {
    /// The child node for each possible next byte, or 0.
    next: [u16; 256],
    /// The row of the item whose name ends at this node.
    row: Option<u8>,
}

const EMPTY_NODE: Node = Node {
    next: [0; 256],
    row: None,
};

impl NameTrie {
    /// `None` if the names are so long that the trie would be too large.
    pub(super) fn new(deck: &Deck) -> Option<Self> {
        const MAX_NODES: usize = 4_096;
        let mut nodes = vec![EMPTY_NODE];
        for row in 0..deck.size() {
            let mut node = 0;
            for byte in deck.name(row).bytes().map(usize::from) {
                if nodes.len() == MAX_NODES {
                    return None;
                }
                if nodes[node].next[byte] == 0 {
                    nodes[node].next[byte] = nodes.len() as u16;
                    nodes.push(EMPTY_NODE);
                }
                node = nodes[node].next[byte].into();
            }
            nodes[node].row.get_or_insert(row as u8);
        }
        Some(Self {
            nodes,
            size: deck.size(),
            copies: std::array::from_fn(|row| deck.copies(row) as u8),
        })
    }

    /// Reads every item once, appends their rows to `rows`, and returns the rest of the text.
    fn read_order<'a>(
        &self,
        mut text: &'a [u8],
        separator: &[u8],
        rows: &mut Vec<u8>,
    ) -> Option<&'a [u8]> {
        let mut copies_left = self.copies;
        for place in 0..self.size {
            if place > 0 {
                for byte in separator {
                    text = text.strip_prefix(&[*byte])?;
                }
            }
            let (row, rest) = self.longest_name(text)?;
            let left = &mut copies_left[usize::from(row)];
            *left = left.checked_sub(1)?;
            rows.push(row);
            text = rest;
        }
        Some(text)
    }

    fn longest_name<'a>(&self, mut text: &'a [u8]) -> Option<(u8, &'a [u8])> {
        let mut node = &self.nodes[0];
        while let [byte, rest @ ..] = text
            && let next @ 1.. = node.next[usize::from(*byte)]
        {
            node = &self.nodes[usize::from(next)];
            text = rest;
        }
        Some((node.row?, text))
    }
}
