//! The browser's local storage, as small text files. All the tabs of a site share it.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_time::SystemTime;

use crate::sim::{Result, refuse};

/// The prefix of all our keys. Other pages of the same site may use local storage too.
pub(super) const ROOT: &str = "steplab-storage";

#[wasm_bindgen(js_namespace = storage)]
extern "C" {
    #[wasm_bindgen(js_name = read)]
    fn read_entry(key: &str) -> Option<String>;
    #[wasm_bindgen(js_name = write)]
    fn write_entry(key: &str, entry: &str) -> WriteStatus;
    pub(super) fn remove(key: &str);
    pub(super) fn keys() -> Vec<String>;
}

#[wasm_bindgen]
enum WriteStatus {
    Written = "written",
    Full = "full",
    Blocked = "blocked",
}

/// Stored as one line with the write time, in milliseconds since 1970, followed by the text.
pub(super) struct Entry {
    pub age: Duration,
    pub text: String,
}

pub(super) fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub(super) fn read(key: &str) -> Option<Entry> {
    let entry = read_entry(key)?;
    let (time, text) = entry.split_once('\n')?;
    let written = Duration::from_millis(time.parse().ok()?);
    Some(Entry {
        age: since_1970().saturating_sub(written),
        text: text.to_owned(),
    })
}

pub(super) fn write(key: &str, text: &str) -> Result {
    match write_entry(key, &format!("{}\n{text}", since_1970().as_millis())) {
        WriteStatus::Written => Ok(()),
        WriteStatus::Full => {
            refuse!("the browser's storage is full: File → Recent → Delete all makes room")
        }
        _ => refuse!("this browser does not let the page store anything"),
    }
}
