//! Parses a JSON object and rejects duplicate keys. By default, serde keeps only the last value.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::sim::number::excerpt;

pub(super) fn unique_names<'de, D: Deserializer<'de>, V: Deserialize<'de>>(
    json: D,
) -> Result<BTreeMap<String, V>, D::Error> {
    json.deserialize_map(UniqueNames(PhantomData))
}

struct UniqueNames<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for UniqueNames<V> {
    type Value = BTreeMap<String, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = BTreeMap::new();
        while let Some(name) = entries.next_key::<String>()? {
            if map.contains_key(&name) {
                return Err(A::Error::custom(format_args!(
                    "`{}` is listed twice: merge the two entries, or delete one of them",
                    excerpt(name)
                )));
            }
            map.insert(name, entries.next_value()?);
        }
        Ok(map)
    }
}
