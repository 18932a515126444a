//! Splits a line of a program's output into words, numbers and symbols.
//!
//! Each checker decides what they mean. A token is a slice of the line, so nothing is allocated.

mod number;
#[cfg(test)]
mod tests;

pub(crate) use self::number::Commas;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A letter, and the letters, digits and underscores after it.
    Word,
    /// Includes infinity and NaN. `2C` and `5m` are each a number followed directly by a word.
    Number,
    /// Any other single character.
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes from the start of the line.
    pub start: usize,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether `next` follows with no space between.
    pub(crate) fn touches(&self, next: &Token<'_>) -> bool {
        self.end() == next.start
    }

    /// Whether this token is one of the characters in `symbols`.
    pub(crate) fn is_symbol_in(&self, symbols: &str) -> bool {
        self.kind == Kind::Symbol && symbols.contains(self.text)
    }

    /// `None` for a word, a symbol, or digits whose commas make no sense, such as `1,2,3`.
    pub(crate) fn value(&self) -> Option<f64> {
        match self.kind {
            Kind::Number => number::value(self.text),
            Kind::Word | Kind::Symbol => None,
        }
    }

    /// The value of one unit in a number's last digit: 0.01 for `2.72`, 100 for `1.5e3`.
    pub(crate) fn last_digit(&self) -> f64 {
        number::last_digit(self.text)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    line: &'a str,
    position: usize,
    commas: Commas,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(line: &'a str, commas: Commas) -> Self {
        Self {
            line,
            position: 0,
            commas,
        }
    }

    /// Skips whitespace and terminal colour codes, and returns the next character.
    #[inline]
    fn next_visible(&mut self) -> Option<char> {
        loop {
            let rest = &self.line[self.position..];
            let first = rest.chars().next()?;
            if is_blank(first) {
                self.position += first.len_utf8();
            } else if let Some(code) = rest.strip_prefix("\u{1b}[") {
                let after = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
                let after = after.strip_prefix(char::is_alphabetic).unwrap_or(after);
                self.position = self.line.len() - after.len();
            } else {
                return Some(first);
            }
        }
    }

    /// The dashes of `3-1-2` and the last point of `1.2.3` do not start a number.
    #[inline]
    fn may_start_number(&self, first: char) -> bool {
        match first {
            '0'..='9' | '∞' => true,
            '+' | '-' | '−' | '.' => {
                let before = &self.line[..self.position];
                !before.ends_with(|last: char| last.is_alphanumeric() || last == first)
            }
            _ => false,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let first = self.next_visible()?;
        let start = self.position;
        let rest = &self.line[start..];
        let (kind, length) = if self.may_start_number(first)
            && let Some(length) = number::length(rest, self.commas)
        {
            (Kind::Number, length)
        } else if first.is_alphabetic() {
            match number::non_finite_length(rest) {
                Some(length) => (Kind::Number, length),
                None => (Kind::Word, word_length(rest)),
            }
        } else {
            (Kind::Symbol, first.len_utf8())
        };
        self.position += length;
        let text = &rest[..length];
        Some(Token { kind, text, start })
    }
}

/// A byte order mark and a zero-width space are as invisible as a space.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn word_length(text: &str) -> usize {
    text.find(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .unwrap_or(text.len())
}
