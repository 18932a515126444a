//! Lets a workbench be passed to a worker task.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Replay;
use crate::platform::{Progress, run_now};
use crate::sim::Result;
use crate::workbench::Workbench;

/// Serialises a workbench as its replay. Deserialising rebuilds it by replaying every action.
pub(crate) struct SerializableWorkbench(pub Workbench);

impl Serialize for SerializableWorkbench {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let text = Replay::of(&self.0).json().map_err(ser::Error::custom)?;
        serializer.serialize_str(&text)
    }
}

impl<'de> Deserialize<'de> for SerializableWorkbench {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        from_replay_text(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

fn from_replay_text(text: &str) -> Result<SerializableWorkbench> {
    let opened = run_now(Replay::parse(text)?.open("the workbench", &Progress::default()))?;
    Ok(SerializableWorkbench(opened.workbench))
}
