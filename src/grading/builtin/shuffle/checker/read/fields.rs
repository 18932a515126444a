//! Splits printed lines into fields, which may be items, and the gaps between them.

use std::ops::Range;

use crate::grading::output::tokens::{Commas, Kind, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spacing {
    Touching,
    Space,
    NewLine,
    BlankLine,
}

/// Everything between two fields. Quotes, and the amount of space, make no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    /// A hash of the punctuation, or 0 if there is none.
    punctuation: u64,
    spacing: Spacing,
}

impl Gap {
    pub(super) const NONE: Self = Self {
        punctuation: 0,
        spacing: Spacing::Touching,
    };
    pub(super) const SPACE: Self = Self {
        punctuation: 0,
        spacing: Spacing::Space,
    };

    fn new(punctuation: u64, spacing: Spacing) -> Self {
        // Next to punctuation, only a line break matters.
        let spacing = match punctuation {
            0 => spacing,
            _ => spacing.clamp(Spacing::Space, Spacing::NewLine),
        };
        Self {
            punctuation,
            spacing,
        }
    }

    pub(super) fn has_punctuation(self) -> bool {
        self.punctuation != 0
    }

    /// The same gap, with a line break treated as a space.
    pub(super) fn unwrapped(self) -> Self {
        match self.spacing {
            Spacing::NewLine => Self::new(self.punctuation, Spacing::Space),
            _ => self,
        }
    }

    /// Whether this is the `,,` that a missing item leaves between commas.
    pub(super) fn is_two_commas(self) -> bool {
        self == Self::new(add_to_hash(add_to_hash(0, ','), ','), Spacing::Space)
    }
}

fn add_to_hash(hash: u64, symbol: char) -> u64 {
    match symbol {
        '\'' | '"' | '‘' | '’' | '“' | '”' => hash,
        _ => hash.wrapping_mul(257).wrapping_add(u64::from(symbol)),
    }
}

/// Dashes, arrows and table borders separate items. A card suit or an emoji is part of an item.
fn is_punctuation(symbol: char) -> bool {
    !symbol.is_alphanumeric()
        && matches!(symbol, '\0'..='¿' | '‐'..='⁞' | '←'..='⇿' | '─'..='╿' | '、'..='】' | '！'..='～')
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub gap_before: Gap,
    pub text: &'a str,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SplitBy {
    Words,
    /// For items that are printed with nothing between them, as in `312`.
    Characters,
}

#[derive(Clone, Debug)]
pub(super) struct FieldSplitter {
    split_by: SplitBy,
    /// A hash of the punctuation since the last field.
    punctuation: u64,
    last_line: usize,
}

impl FieldSplitter {
    pub(super) fn new(split_by: SplitBy) -> Self {
        Self {
            split_by,
            punctuation: 0,
            last_line: 0,
        }
    }

    pub(super) fn split<'a>(
        &mut self,
        number: usize,
        line: &'a str,
        mut take: impl FnMut(Field<'a>),
    ) {
        // Tokens that touch, as in `10♠`, are one word.
        let mut word: Range<usize> = 0..0;
        for token in Tokens::new(line, Commas::Separate) {
            let symbol = match token.kind {
                Kind::Symbol => token.text.chars().next().filter(|&c| is_punctuation(c)),
                Kind::Word | Kind::Number => None,
            };
            if symbol.is_some() || token.start != word.end {
                self.split_word(number, &line[word], &mut take);
                word = token.start..token.start;
            }
            match symbol {
                Some(symbol) => self.punctuation = add_to_hash(self.punctuation, symbol),
                None => word.end = token.end(),
            }
        }
        self.split_word(number, &line[word], &mut take);
    }

    #[inline]
    fn split_word<'a>(&mut self, line: usize, word: &'a str, take: &mut impl FnMut(Field<'a>)) {
        if word.is_empty() {
            return;
        }
        if self.split_by == SplitBy::Words {
            take(self.field(line, word, Spacing::Space));
            return;
        }
        let mut spacing = Spacing::Space;
        for (start, character) in word.char_indices() {
            if is_punctuation(character) {
                self.punctuation = add_to_hash(self.punctuation, character);
            } else {
                let text = &word[start..start + character.len_utf8()];
                take(self.field(line, text, spacing));
                spacing = Spacing::Touching;
            }
        }
    }

    fn field<'a>(&mut self, line: usize, text: &'a str, within_a_line: Spacing) -> Field<'a> {
        let spacing = match line - self.last_line {
            0 => within_a_line,
            1 => Spacing::NewLine,
            _ => Spacing::BlankLine,
        };
        self.last_line = line;
        Field {
            gap_before: Gap::new(std::mem::take(&mut self.punctuation), spacing),
            text,
            line,
        }
    }
}
