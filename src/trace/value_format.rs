//! How a value is written, by the harnesses and in recordings. A value that JSON cannot express
//! directly is written as a tagged object.

use std::fmt;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::place::{Name, ObjectId, Place};
use super::value::{Link, MAX_CHILDREN, Shown, Value};

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => to.serialize_unit(),
            Self::Bool(boolean) => boolean.serialize(to),
            Self::Int(whole) => whole.serialize(to),
            Self::Float(real) => real.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::List(items) => items.serialize(to),
            Self::Unset => to.collect_map([("unset", true)]),
            Self::Char(letter) => to.collect_map([("letter", letter)]),
            Self::Word(word) => to.collect_map([("word", word)]),
            Self::Pointer(value) => to.collect_map([("to", value)]),
            Self::Record(record) => {
                let mut map = to.serialize_map(Some(2))?;
                map.serialize_entry("kind", &record.kind)?;
                map.serialize_entry("fields", &record.fields)?;
                map.end()
            }
            Self::Ref(id) => to.collect_map([("ref", id)]),
            Self::Link(link) => match &link.shown {
                Shown::Target => to.collect_map([("target", &link.place)]),
                Shown::Itself => to.collect_map([("itself", &link.place)]),
                Shown::Pointee => to.collect_map([("pointee", &link.place)]),
                Shown::Rest => to.collect_map([("rest", &link.place)]),
                Shown::Copy(value) => to.collect_map([("copy", (&link.place, value))]),
            },
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ValueVisitor)
    }
}

/// A tagged object. If it has none of these tags, the value is `Unset`.
#[derive(Deserialize)]
struct Tagged {
    letter: Option<char>,
    word: Option<Name>,
    to: Option<Arc<Value>>,
    kind: Option<Name>,
    #[serde(default)]
    fields: Vec<(Value, Value)>,
    #[serde(rename = "ref")]
    object: Option<ObjectId>,
    target: Option<Place>,
    itself: Option<Place>,
    pointee: Option<Place>,
    rest: Option<Place>,
    copy: Option<(Place, Value)>,
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variable's value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_bool<E>(self, boolean: bool) -> Result<Value, E> {
        Ok(Value::Bool(boolean))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::Int(whole))
    }

    fn visit_u64<E: Error>(self, whole: u64) -> Result<Value, E> {
        whole.try_into().map(Value::Int).map_err(E::custom)
    }

    fn visit_f64<E>(self, real: f64) -> Result<Value, E> {
        Ok(Value::Float(real))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == MAX_CHILDREN {
                return Err(Error::custom("a list is too long"));
            }
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(Arc::new(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Value, A::Error> {
        let tagged = Tagged::deserialize(MapAccessDeserializer::new(map))?;
        let fields = tagged.fields;
        if fields.len() > MAX_CHILDREN {
            return Err(Error::custom("an object has too many fields"));
        }
        let link = |place, shown| Value::Link(Arc::new(Link { place, shown }));
        Ok((tagged.letter.map(Value::Char))
            .or(tagged.word.map(Value::Word))
            .or(tagged.to.map(Value::Pointer))
            .or(tagged.kind.map(|kind| Value::record(&kind, fields)))
            .or(tagged.object.map(Value::Ref))
            .or(tagged.target.map(|place| link(place, Shown::Target)))
            .or(tagged.itself.map(|place| link(place, Shown::Itself)))
            .or(tagged.pointee.map(|place| link(place, Shown::Pointee)))
            .or(tagged.rest.map(|place| link(place, Shown::Rest)))
            .or(tagged
                .copy
                .map(|(place, value)| link(place, Shown::Copy(value))))
            .unwrap_or(Value::Unset))
    }
}
