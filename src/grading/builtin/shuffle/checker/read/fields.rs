//! Cuts printed lines into fields, which may be items, and the gaps between them.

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
    /// A fingerprint of the punctuation, which is 0 if there is none.
    marks: u64,
    spacing: Spacing,
}

impl Gap {
    pub(super) const NONE: Self = Self {
        marks: 0,
        spacing: Spacing::Touching,
    };
    pub(super) const SPACE: Self = Self {
        marks: 0,
        spacing: Spacing::Space,
    };

    fn new(marks: u64, spacing: Spacing) -> Self {
        // Beside punctuation, all that matters is whether the line ended.
        let spacing = match marks {
            0 => spacing,
            _ => spacing.clamp(Spacing::Space, Spacing::NewLine),
        };
        Self { marks, spacing }
    }

    pub(super) fn has_overlays(self) -> bool {
        self.marks != 0
    }

    /// The same gap, had the line not been broken there.
    pub(super) fn unwrapped(self) -> Self {
        match self.spacing {
            Spacing::NewLine => Self::new(self.marks, Spacing::Space),
            _ => self,
        }
    }

    /// Whether this is the `,,` that a missing item leaves between commas.
    pub(super) fn is_two_commas(self) -> bool {
        self == Self::new(with_mark(with_mark(0, ','), ','), Spacing::Space)
    }
}

fn with_mark(marks: u64, mark: char) -> u64 {
    match mark {
        '\'' | '"' | '‘' | '’' | '“' | '”' => marks,
        _ => marks.wrapping_mul(257).wrapping_add(u64::from(mark)),
    }
}

/// Dashes, arrows and the lines of a table part items. A suit or an emoji belongs to one.
fn is_punctuation(mark: char) -> bool {
    !mark.is_alphanumeric()
        && matches!(mark, '\0'..='¿' | '‐'..='⁞' | '←'..='⇿' | '─'..='╿' | '、'..='】' | '！'..='～')
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub gap_before: Gap,
    pub text: &'a str,
    pub line: usize,
}

/// How finely the text is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grain {
    Words,
    /// For items that are printed with nothing between them, as in `312`.
    Characters,
}

#[derive(Clone, Debug)]
pub(super) struct FieldCutter {
    grain: Grain,
    /// The punctuation since the last field.
    marks: u64,
    last_line: usize,
}

impl FieldCutter {
    pub(super) fn new(grain: Grain) -> Self {
        Self {
            grain,
            marks: 0,
            last_line: 0,
        }
    }

    pub(super) fn cut<'a>(
        &mut self,
        number: usize,
        line: &'a str,
        mut take: impl FnMut(Field<'a>),
    ) {
        // Tokens that touch, as in `10♠`, are one word.
        let mut word: Range<usize> = 0..0;
        for token in Tokens::new(line, Commas::Separate) {
            let mark = match token.kind {
                Kind::Mark => token.text.chars().next().filter(|&c| is_punctuation(c)),
                Kind::Word | Kind::Number => None,
            };
            if mark.is_some() || token.start != word.end {
                self.cut_word(number, &line[word], &mut take);
                word = token.start..token.start;
            }
            match mark {
                Some(mark) => self.marks = with_mark(self.marks, mark),
                None => word.end = token.end(),
            }
        }
        self.cut_word(number, &line[word], &mut take);
    }

    #[inline]
    fn cut_word<'a>(&mut self, line: usize, word: &'a str, take: &mut impl FnMut(Field<'a>)) {
        if word.is_empty() {
            return;
        }
        if self.grain == Grain::Words {
            take(self.field(line, word, Spacing::Space));
            return;
        }
        let mut spacing = Spacing::Space;
        for (start, character) in word.char_indices() {
            if is_punctuation(character) {
                self.marks = with_mark(self.marks, character);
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
            gap_before: Gap::new(std::mem::take(&mut self.marks), spacing),
            text,
            line,
        }
    }
}
