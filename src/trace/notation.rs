//! Writes a value as the program's own language would.

use std::fmt::Write;

use super::language::Language;
use super::snapshot::Snapshot;
use super::sources::Sources;
use super::value::{Record, Shown, Value};

/// Deeper objects are only named by their type.
const MAX_DEPTH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Java,
    C,
    Cpp,
    Python,
}

impl Notation {
    pub(crate) fn of(sources: &Sources) -> Self {
        let extension = sources.title().rsplit('.').next().unwrap_or_default();
        match sources.language {
            Language::Java => Self::Java,
            Language::Cpp if extension == "c" => Self::C,
            Language::Cpp => Self::Cpp,
            Language::Python => Self::Python,
        }
    }

    pub(crate) fn null(self) -> &'static str {
        match self {
            Self::Java => "null",
            Self::C => "NULL",
            Self::Cpp => "nullptr",
            Self::Python => "None",
        }
    }

    /// Follows references. A text longer than `max_chars` is cut short, and ends with `…`.
    pub(crate) fn write(self, snapshot: &Snapshot, value: &Value, max_chars: usize) -> String {
        let mut writer = Writer {
            notation: self,
            snapshot,
            text: String::new(),
            // A character has at most four bytes.
            max_bytes: 4 * max_chars,
        };
        writer.value(value, "", 0);
        shortened(writer.text, max_chars)
    }
}

pub(crate) fn shortened(mut text: String, max_chars: usize) -> String {
    if text.len() > max_chars {
        let mut ends = text.char_indices().skip(max_chars.saturating_sub(1));
        if let (Some((end, _)), Some(_)) = (ends.next(), ends.next()) {
            text.truncate(end);
            text.push('…');
        }
    }
    text
}

/// Whether a list of this type has no order that the program can index.
pub(crate) fn is_set(kind: &str) -> bool {
    kind.ends_with("set") || kind.ends_with("Set")
}

struct Writer<'a> {
    notation: Notation,
    snapshot: &'a Snapshot,
    text: String,
    max_bytes: usize,
}

impl Writer<'_> {
    /// `kind` is the value's type, where that is known.
    fn value(&mut self, value: &Value, kind: &str, depth: usize) {
        let is_python = self.notation == Notation::Python;
        match value {
            Value::Nothing => self.text.push_str(self.notation.null()),
            Value::Bool(true) if is_python => self.text.push_str("True"),
            Value::Bool(false) if is_python => self.text.push_str("False"),
            Value::Text(text) if is_python && !text.contains('\'') => self.quoted(text, '\''),
            Value::Text(text) => self.quoted(text, '"'),
            Value::Char(letter) => self.quoted(letter.encode_utf8(&mut [0; 4]), '\''),
            Value::Pointer(to) => {
                self.text.push_str("→ ");
                self.value(to, "", depth);
            }
            Value::List(items) => self.list(items, kind, depth),
            Value::Record(record) => self.record(record, depth),
            Value::Ref(_) | Value::Link(_) => self.reference(value, depth),
            _ => _ = write!(self.text, "{value}"),
        }
    }

    fn quoted(&mut self, text: &str, quote: char) {
        self.text.push(quote);
        for letter in text.chars().take(self.max_bytes) {
            match letter {
                '\0' => self.text.push_str("\\0"),
                '\n' | '\t' | '\r' | '\\' => self.text.extend(letter.escape_default()),
                _ if letter == quote => self.text.extend(['\\', quote]),
                _ if letter.is_control() => _ = write!(self.text, "\\x{:02x}", letter as u32),
                _ => self.text.push(letter),
            }
        }
        self.text.push(quote);
    }

    fn reference(&mut self, value: &Value, depth: usize) {
        let Some(target) = self.snapshot.hop(value).filter(|_| depth <= MAX_DEPTH) else {
            return self.text.push('…');
        };
        if matches!(value, Value::Link(link) if link.shown == Shown::Pointee) {
            self.text.push_str("→ ");
        }
        let slot = self.snapshot.slot(&target.place.root);
        let kind = slot.map_or("", |it| &it.name);
        match target.value {
            Value::List(items) => self.list(items.get(target.first..).unwrap_or(&[]), kind, depth),
            Value::Record(record) => self.record(record, depth),
            other => self.value(other, kind, depth + 1),
        }
    }

    fn list(&mut self, items: &[Value], kind: &str, depth: usize) {
        let [open, close] = match self.notation {
            Notation::Python if kind == "tuple" && items.len() == 1 => ["(", ",)"],
            Notation::Python if kind == "tuple" => ["(", ")"],
            Notation::Python if is_set(kind) && items.is_empty() => ["set(", ")"],
            Notation::Python if is_set(kind) => ["{", "}"],
            Notation::Python | Notation::Java => ["[", "]"],
            Notation::C | Notation::Cpp => ["{", "}"],
        };
        self.text.push_str(open);
        self.each(items, depth, |writer, item| {
            writer.value(item, "", depth + 1);
        });
        self.text.push_str(close);
    }

    fn record(&mut self, record: &Record, depth: usize) {
        let is_map = record.is_map();
        let [open, between, close] = match (self.notation, is_map) {
            (Notation::Python, false) => ["(", "=", ")"],
            (Notation::Java, _) | (_, false) => ["{", "=", "}"],
            (_, true) => ["{", ": ", "}"],
        };
        if !is_map {
            self.text.push_str(&record.kind);
            // The fields of linked objects would drown those of the one that was asked for.
            if depth > 1 {
                return;
            }
        }
        self.text.push_str(open);
        self.each(&record.fields, depth, |writer, (key, value)| {
            match key.text().filter(|_| !is_map) {
                Some(name) => writer.text.push_str(name),
                None => writer.value(key, "", depth + 1),
            }
            writer.text.push_str(between);
            writer.value(value, "", depth + if is_map { 1 } else { 2 });
        });
        self.text.push_str(close);
    }

    fn each<T>(&mut self, parts: &[T], depth: usize, write: impl Fn(&mut Self, &T)) {
        for (index, part) in parts.iter().enumerate() {
            if depth > MAX_DEPTH || self.text.len() > self.max_bytes {
                return self.text.push('…');
            }
            if index > 0 {
                self.text.push_str(", ");
            }
            write(self, part);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::trace::Change;
    use crate::trace::change::NewObject;

    /// Writes the first object.
    fn written(notation: Notation, objects: &[(&str, serde_json::Value)]) -> String {
        let mut snapshot = Snapshot::default();
        for (id, (kind, value)) in objects.iter().enumerate() {
            let value = serde_json::from_value(value.clone()).expect("a value");
            let kind = (*kind).into();
            snapshot.apply(&Change::Object(Box::new(NewObject { id, kind, value })), 1);
        }
        notation.write(&snapshot, &Value::Ref(0), 60)
    }

    #[test]
    fn each_language_has_its_own_words_and_brackets() {
        let list = [("list", json!([null, true, "a\n", "it's", 2.0]))];
        for (notation, expected) in [
            (Notation::Python, r#"[None, True, 'a\n', "it's", 2.0]"#),
            (Notation::Java, r#"[null, true, "a\n", "it's", 2.0]"#),
            (Notation::Cpp, r#"{nullptr, true, "a\n", "it's", 2.0}"#),
            (Notation::C, r#"{NULL, true, "a\n", "it's", 2.0}"#),
        ] {
            assert_eq!(written(notation, &list), expected);
        }
        let map = json!({ "kind": "dict", "fields": [["a", { "ref": 1 }], [2, { "ref": 2 }]] });
        let objects = [("dict", map), ("tuple", json!([1])), ("set", json!([]))];
        assert_eq!(written(Notation::Python, &objects), "{'a': (1,), 2: set()}");
    }

    #[test]
    fn a_cycle_or_a_long_value_ends() {
        let node = json!({ "kind": "Node", "fields": [["n", 1], ["next", { "ref": 0 }]] });
        let text = written(Notation::Python, &[("Node", node)]);
        assert_eq!(text, "Node(n=1, next=Node)");
        let text = written(Notation::Python, &[("list", json!([{ "ref": 0 }]))]);
        assert_eq!(text, "[[[[…]]]]");
        let text = written(Notation::Java, &[("int[]", json!(vec![7; 900]))]);
        assert!(text.ends_with('…') && text.chars().count() == 60, "{text}");
    }
}
