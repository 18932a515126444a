//! A variable's value, in any of the languages.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;

use super::place::{Name, ObjectId, Place};
use crate::sim::number;

/// The limit on the items in a list, the fields in an object and the variables in a call.
pub(crate) const MAX_CHILDREN: usize = 1_100;

/// The word for a pointer whose target has been freed, or has gone out of scope.
pub(crate) const DANGLING: &str = "dangling";

/// A copy-on-write tree, whose leaves may refer to objects that are stored elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// `null`, `nullptr` or `None`.
    Nothing,
    /// A C++ variable that has not been initialised.
    Unset,
    Bool(bool),
    Int(i64),
    Float(f64),
    Char(char),
    Text(Name),
    /// Text shown without quotes: an enum constant, a huge number, or a library object's type.
    Word(Name),
    /// A pointer with a copy of what it points at.
    Pointer(Arc<Value>),
    List(Arc<Vec<Value>>),
    Record(Arc<Record>),
    Ref(ObjectId),
    Link(Arc<Link>),
}

/// The fields of an object, or the entries of a map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub kind: Name,
    /// A field's key is its name, as text.
    pub fields: Vec<(Value, Value)>,
}

/// A C or C++ pointer or reference, which can lead to a variable or into an object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub place: Place,
    pub shown: Shown,
}

/// What stands for a link where a value is written out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shown {
    /// The value at its place, as for a reference.
    Target,
    /// The same, for a variable that is that array or struct, and does not merely point at it.
    Itself,
    /// The same, after an arrow.
    Pointee,
    /// The array's items from its place on.
    Rest,
    /// A value that has no place of its own, such as the end of a string.
    Copy(Value),
}

/// The libraries' types whose keys are values, and not the names of fields.
const MAPS: &str = "dict defaultdict OrderedDict Counter HashMap TreeMap LinkedHashMap EnumMap \
    Hashtable Map map multimap unordered_map unordered_multimap";

impl Value {
    pub(crate) fn word(text: impl Into<Name>) -> Self {
        Self::Word(text.into())
    }

    pub(crate) fn list(items: Vec<Self>) -> Self {
        Self::List(Arc::new(items))
    }

    pub(crate) fn record(kind: &Name, fields: Vec<(Self, Self)>) -> Self {
        let kind = Arc::clone(kind);
        Self::Record(Arc::new(Record { kind, fields }))
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            &Self::Int(whole) => Some(whole as f64),
            &Self::Float(real) => Some(real),
            Self::Word(word) => word.parse().ok().filter(|real: &f64| real.is_finite()),
            Self::Pointer(to) => to.number(),
            _ => None,
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_record(&self) -> Option<&Record> {
        match self {
            Self::Record(record) => Some(record),
            _ => None,
        }
    }

    pub(crate) fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Record(_))
    }

    /// Whether it neither holds other values nor leads to any.
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_container() && !matches!(self, Self::Ref(_) | Self::Link(_))
    }

    pub(crate) fn child_count(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Record(record) => record.fields.len(),
            _ => 0,
        }
    }

    /// An item of a list, or a field of a record.
    pub(crate) fn child(&self, index: usize) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(index),
            Self::Record(record) => record.fields.get(index).map(|(_, value)| value),
            _ => None,
        }
    }

    pub(crate) fn key(&self, index: usize) -> Option<&Self> {
        match self {
            Self::Record(record) => record.fields.get(index).map(|(key, _)| key),
            _ => None,
        }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        (0..).map_while(|index| self.child(index))
    }

    pub(crate) fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter()
            .try_fold(self, |value, &index| value.child(index))
    }

    /// An index just past a list's end appends an unset item.
    pub(super) fn at_mut(&mut self, path: &[usize]) -> Option<&mut Self> {
        path.iter().try_fold(self, |value, &index| match value {
            Self::List(items) => {
                let items = Arc::make_mut(items);
                if index == items.len() && index < MAX_CHILDREN {
                    items.push(Self::Unset);
                }
                items.get_mut(index)
            }
            Self::Record(record) => Some(&mut Arc::make_mut(record).fields.get_mut(index)?.1),
            _ => None,
        })
    }

    /// Replaces `removed` children from `at` on by those of `inserted`, if all of that fits.
    pub(crate) fn splice(&mut self, at: usize, removed: usize, inserted: &Self) {
        let (range, count) = (at..at.saturating_add(removed), self.child_count());
        if range.end > count || count - removed + inserted.child_count() > MAX_CHILDREN {
            return;
        }
        match (self, inserted) {
            (Self::List(items), Self::List(new)) => {
                Arc::make_mut(items).splice(range, new.iter().cloned());
            }
            (Self::Record(record), Self::Record(new)) => {
                let fields = &mut Arc::make_mut(record).fields;
                fields.splice(range, new.fields.iter().cloned());
            }
            _ => {}
        }
    }

    /// The text of a key: a string or a letter has no quotes.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Text(text) => text.to_string(),
            Self::Char(letter) => letter.to_string(),
            other => other.to_string(),
        }
    }
}

/// A distinct label for each key. Where `1` and `"1"` are both keys, the string keeps its quotes.
pub(crate) fn labels<'a>(keys: impl Iterator<Item = &'a Value> + Clone) -> Vec<String> {
    let shared: HashSet<_> = keys.clone().map(Value::label).duplicates().collect();
    let mut taken = HashSet::new();
    let label_of = |(index, key): (usize, &Value)| match key.label() {
        label if !shared.contains(&label) => label,
        _ if taken.insert(key.to_string()) => key.to_string(),
        _ => format!("{key} (entry {})", index + 1),
    };
    keys.enumerate().map(label_of).collect()
}

impl Record {
    pub(crate) fn is_map(&self) -> bool {
        let has_names = || self.fields.iter().all(|it| matches!(it.0, Value::Text(_)));
        MAPS.split(' ').any(|map| map == &*self.kind) || !has_names()
    }

    /// The index of the field with this name.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        (self.fields.iter()).position(|(key, _)| key.text() == Some(name))
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        labels(self.fields.iter().map(|(key, _)| key))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "null"),
            Self::Unset => write!(f, "?"),
            Self::Bool(boolean) => write!(f, "{boolean}"),
            Self::Int(whole) => write!(f, "{whole}"),
            Self::Float(real) if real.fract() == 0.0 && real.abs() < 1e15 => write!(f, "{real:.1}"),
            &Self::Float(real) => write!(f, "{}", number::exact(real)),
            Self::Char(letter) => write!(f, "{letter:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Word(word) => write!(f, "{word}"),
            Self::Pointer(to) => write!(f, "→ {to}"),
            Self::List(items) => write!(f, "[{}]", items.iter().format(", ")),
            Self::Record(record) => {
                let fields = record.labels().into_iter().zip(self.children());
                let fields = fields.map(|(label, value)| format!("{label}: {value}"));
                write!(f, "{} {{{}}}", record.kind, fields.format(", "))
            }
            Self::Ref(id) => write!(f, "object {id}"),
            Self::Link(_) => write!(f, "pointer"),
        }
    }
}
