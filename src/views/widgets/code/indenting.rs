//! A text buffer that indents as a code editor does.

use std::any::TypeId;
use std::ops::Range;

use egui::TextBuffer;
use egui::text::{CCursor, CharIndex};

const SPACES: &str = "    ";

pub(super) struct Indenting<'a>(pub &'a mut String);

impl Indenting<'_> {
    /// The cursor's line, up to the cursor.
    fn line_before(&self, cursor: CCursor) -> &str {
        let before = self.char_range(CharIndex::ZERO..cursor.index);
        before.rsplit('\n').next().unwrap_or_default()
    }

    /// One level of indentation. Python refuses a file that mixes tabs and spaces.
    fn level(&self) -> &'static str {
        if self.0.contains("\n\t") {
            "\t"
        } else {
            SPACES
        }
    }

    /// Removes one level, if there is nothing but indentation before the cursor.
    fn dedent(&mut self, cursor: CCursor) -> Option<CCursor> {
        let (line, level) = (self.line_before(cursor), self.level());
        let can_dedent = line.trim().is_empty() && line.ends_with(level);
        can_dedent.then(|| self.delete_selected_ccursor_range([cursor - level.len(), cursor]))
    }
}

impl TextBuffer for Indenting<'_> {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        self.0
    }

    fn insert_text(&mut self, text: &str, index: CharIndex) -> usize {
        self.0.insert_text(text, index)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.0.delete_char_range(range);
    }

    fn insert_text_at(&mut self, cursor: &mut CCursor, text: &str, _limit: usize) {
        let text = match text {
            "\t" => self.level().to_owned(),
            "\n" => {
                let line = self.line_before(*cursor);
                let indent = &line[..line.len() - line.trim_start().len()];
                let opens_block = line.trim_end().ends_with(['{', ':']);
                ["\n", indent, if opens_block { self.level() } else { "" }].concat()
            }
            _ => {
                *cursor = (text == "}")
                    .then(|| self.dedent(*cursor))
                    .flatten()
                    .unwrap_or(*cursor);
                text.replace("\r\n", "\n")
            }
        };
        cursor.index += self.insert_text(&text, cursor.index);
    }

    fn delete_previous_char(&mut self, cursor: CCursor) -> CCursor {
        (self.dedent(cursor)).unwrap_or_else(|| self.0.delete_previous_char(cursor))
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Indenting<'static>>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `<` stands for Backspace.
    fn typed(start: &str, keys: &str) -> String {
        let mut text = start.to_owned();
        let mut cursor = CCursor::new(start.chars().count());
        let mut buffer = Indenting(&mut text);
        for key in keys.chars() {
            match key {
                '<' => cursor = buffer.delete_previous_char(cursor),
                _ => buffer.insert_text_at(&mut cursor, &key.to_string(), usize::MAX),
            }
        }
        text
    }

    #[test]
    fn blocks_indent_themselves_in_the_files_own_way() {
        assert_eq!(typed("", "f() {\né;\n}"), "f() {\n    é;\n}");
        assert_eq!(typed("", "if a:\nb\n<cd<"), "if a:\n    b\nc");
        assert_eq!(
            typed("if a:\n\tif b:", "\nc\n<<\td"),
            "if a:\n\tif b:\n\t\tc\n\td"
        );
    }
}
