//! A workbench that can go on an errand.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Replay;
use crate::platform::{Progress, run_now};
use crate::sim::Result;
use crate::workbench::Workbench;

/// Where the errand is sent away, the workbench travels as its replay, and is played again there.
pub(crate) struct SerializableWorkbench(pub Workbench);

impl Serialize for SerializableWorkbench {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let text = Replay::of(&self.0).json().map_err(ser::Error::custom)?;
        serializer.serialize_str(&text)
    }
}

impl<'de> Deserialize<'de> for SerializableWorkbench {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        play(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

fn play(text: &str) -> Result<SerializableWorkbench> {
    let opened = run_now(Replay::parse(text)?.open("the workbench", &Progress::default()))?;
    Ok(SerializableWorkbench(opened.workbench))
}
