//! A variable's value, in any of the languages.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde_json::json;

use crate::sim::number;

pub(crate) type Name = Arc<str>;

/// The limit on the items in a list, the fields in an object and the variables in a call.
pub(crate) const MAX_CHILDREN: usize = 1_100;

/// A copy-on-write tree. An object that two variables refer to appears in both of their values.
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
    Pointer(Arc<Value>),
    List(Arc<Vec<Value>>),
    Object(Arc<Object>),
}

/// An object, or a map with its keys as the field names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Object {
    pub kind: Name,
    pub fields: Vec<(Name, Value)>,
}

impl Value {
    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            &Self::Int(whole) => Some(whole as f64),
            &Self::Float(real) => Some(real),
            Self::Word(word) => word.parse().ok().filter(|real: &f64| real.is_finite()),
            Self::Pointer(to) => to.number(),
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
        matches!(self, Self::List(_) | Self::Object(_))
    }

    /// An item of a list, or a field of an object.
    pub(crate) fn child(&self, index: usize) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(index),
            Self::Object(object) => object.fields.get(index).map(|(_, value)| value),
            _ => None,
        }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        (0..).map_while(|index| self.child(index))
    }

    /// The suffix that names a child, such as `[3]` or `.score`.
    pub(crate) fn suffix_of(&self, index: usize) -> String {
        match self {
            Self::Object(object) if index < object.fields.len() => {
                format!(".{}", object.fields[index].0)
            }
            _ => format!("[{index}]"),
        }
    }

    pub(crate) fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter()
            .try_fold(self, |value, &index| value.child(index))
    }

    /// Sets the value at `path` and returns the old value. An index just past a list's end appends.
    pub(crate) fn set_at(&mut self, path: &[usize], value: Self) -> Option<Self> {
        let Some((&index, deeper)) = path.split_first() else {
            return Some(std::mem::replace(self, value));
        };
        let child = match self {
            Self::List(items) => {
                let items = Arc::make_mut(items);
                if index == items.len() && index < MAX_CHILDREN {
                    items.push(Self::Unset);
                }
                items.get_mut(index)?
            }
            Self::Object(object) => &mut Arc::make_mut(object).fields.get_mut(index)?.1,
            _ => return None,
        };
        child.set_at(deeper, value)
    }

    /// Whether this value can be turned into `other` just by setting children and appending items.
    pub(crate) fn can_be_patched_to(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(ours), Self::List(theirs)) => ours.len() <= theirs.len(),
            (Self::Object(ours), Self::Object(theirs)) => {
                let names = ours.fields.iter().map(|(name, _)| name);
                ours.kind == theirs.kind && names.eq(theirs.fields.iter().map(|(name, _)| name))
            }
            _ => false,
        }
    }

    /// As `steplab run --json` prints it.
    pub(crate) fn json(&self) -> serde_json::Value {
        match self {
            Self::Nothing | Self::Unset => json!(null),
            Self::Bool(boolean) => json!(boolean),
            Self::Int(whole) => json!(whole),
            Self::Float(real) => json!(real),
            Self::Char(letter) => json!(letter),
            Self::Text(text) => json!(text),
            Self::Word(word) => word
                .parse::<u64>()
                .map_or(json!(word), |whole| json!(whole)),
            Self::Pointer(to) => to.json(),
            Self::List(items) => items.iter().map(Self::json).collect(),
            Self::Object(object) => {
                let fields = object.fields.iter();
                fields
                    .map(|(name, value)| (&**name, value.json()))
                    .collect()
            }
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index > 0 { ", " } else { "" };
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
            Self::List(items) => {
                write!(f, "[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                write!(f, "]")
            }
            Self::Object(object) => {
                write!(f, "{} {{", object.kind)?;
                for (index, (name, value)) in object.fields.iter().enumerate() {
                    write!(f, "{}{name}: {value}", comma(index))?;
                }
                write!(f, "}}")
            }
        }
    }
}
