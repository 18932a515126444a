//! What a Memory exercise states under `[interface]`. Whatever it leaves out is found by trying.

use serde::{Deserialize, Deserializer, de};

use super::position::is_valid_template;

/// `remote` turns the derived code into a plain function, so that the trait can validate its result.
#[derive(Default, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::grading) struct StatedInterface {
    pub(super) opening: Option<Vec<String>>,
    pub(super) position: Option<String>,
    pub(super) between_cards: Option<String>,
    pub(super) count_from: Option<isize>,
    pub(super) pause_seconds: Option<f64>,
}

impl<'de> Deserialize<'de> for StatedInterface {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stated = Self::deserialize(deserializer)?;
        let opening = stated.opening.as_deref().unwrap_or_default();
        let position = stated.position.as_deref().unwrap_or("{card}");
        let between_cards = stated.between_cards.as_deref().unwrap_or_default();
        let problem = if opening.len() > 20 || !opening.iter().all(|line| is_typable(line, 1)) {
            "opening must be at most 20 lines, each of at most 80 ordinary characters"
        } else if !is_typable(position, 3) || !is_valid_template(position) {
            "position must be a short template that names a row and a column, such as \"{row} {column}\", or a \"{card}\""
        } else if !is_typable(between_cards, 3) {
            "between-cards must be a short text, such as \" \" or \"\\n\""
        } else if !matches!(stated.count_from, None | Some(0 | 1)) {
            "count-from must be 0 or 1"
        } else if !matches!(stated.pause_seconds, None | Some(0.1..=30.0)) {
            "pause-seconds must be from 0.1 to 30"
        } else {
            return Ok(stated);
        };
        Err(de::Error::custom(problem))
    }
}

fn is_typable(text: &str, max_lines: usize) -> bool {
    text.split('\n').count() <= max_lines
        && text.chars().count() <= 80
        && !text.replace('\n', "").contains(char::is_control)
}
