//! What a program is given as it runs: typed lines, and keys for its window.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::sim::number::{byte_size, excerpt, grouped};
use crate::sim::{Error, Result, Words, refuse, split_actions};

const MAX_LINE_BYTES: usize = 64 << 10;
/// The limit on typed lines plus key presses in one run.
pub(crate) const MAX_ANSWERS: usize = 5_000;
/// The character of Ctrl+D. It marks a last line that the program gets with no newline.
pub(crate) const NO_NEWLINE: char = '\u{4}';
const MAX_FRAMES: usize = 100_000;
const NAMED_KEYS: [&str; 8] = [
    "space", "esc", "enter", "tab", "up", "down", "left", "right",
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Input {
    /// `None` ends the input, as Ctrl+D does. So does a line that ends with [`NO_NEWLINE`].
    pub lines: Vec<Option<String>>,
    /// Key presses, indexed by the number of frames shown before each press.
    pub keys: BTreeMap<usize, Key>,
    /// A graphical program runs for at least this many frames.
    pub frames: usize,
    /// Set when a referee runs the program. These values replace the first random numbers, and each
    /// typed line advances the program's clock by one second.
    pub rigged: Option<Arc<[u32]>>,
}

impl Input {
    /// The input that gives a program exactly this text.
    pub(crate) fn of_exact_text(text: &str) -> Result<Self> {
        let mut input = Self::default();
        for line in text.split_inclusive('\n') {
            let whole = line.strip_suffix('\n').map(str::to_owned);
            input.add_line(whole.unwrap_or_else(|| format!("{line}{NO_NEWLINE}")))?;
        }
        Ok(input)
    }

    fn add_line(&mut self, line: String) -> Result {
        if line.len() > MAX_LINE_BYTES {
            refuse!(
                "a line of input can be at most {} long",
                byte_size(MAX_LINE_BYTES)
            );
        }
        self.lines.push(Some(line));
        self.check_size()
    }

    /// Parses keys such as `up 5; space; wait 40; esc`. Each key press takes one frame.
    pub(crate) fn add_keys(&mut self, text: &str) -> Result {
        for entry in split_actions(&text.replace(',', ";")) {
            let words = Words::new(entry);
            if words.verb() == "wait" {
                self.frames += words.integer(0..=MAX_FRAMES)?;
            } else {
                let key = Key::try_from(words.verb().to_owned())?;
                let count = if words.rest.is_empty() {
                    1
                } else {
                    words.integer(0..=MAX_ANSWERS)?
                };
                for _ in 0..count {
                    self.frames += 1;
                    self.keys.insert(self.frames, key.clone());
                }
            }
            self.check_size()?;
        }
        Ok(())
    }

    fn check_size(&self) -> Result {
        if self.lines.len() + self.keys.len() >= MAX_ANSWERS || self.frames > MAX_FRAMES {
            refuse!(
                "a run must have fewer than {} lines and keys, and at most {} frames: shorten the input",
                grouped(MAX_ANSWERS),
                grouped(MAX_FRAMES)
            );
        }
        Ok(())
    }
}

/// A key on the keyboard, identified by its name in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Key(String);

impl Key {
    pub(crate) fn space() -> Self {
        Self("space".to_owned())
    }

    pub(crate) fn esc() -> Self {
        Self("esc".to_owned())
    }
}

impl TryFrom<String> for Key {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        let name = name.to_lowercase().replace("escape", "esc");
        let is_letter_or_digit = name.len() == 1 && name.starts_with(char::is_alphanumeric);
        if !is_letter_or_digit && !NAMED_KEYS.contains(&name.as_str()) {
            refuse!(
                "unknown key `{}`: choose a letter, a digit, {} or wait FRAMES",
                excerpt(name),
                NAMED_KEYS.join(", ")
            );
        }
        Ok(Self(name))
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
