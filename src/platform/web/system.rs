//! System information in a browser: the time, random numbers and memory use.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::file::File;
use super::storage;
use crate::platform::folder::Folder;
use crate::platform::host::Host;
use crate::platform::user_paths::UserPaths;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = navigator, js_name = userAgent)]
    static USER_AGENT: js_sys::JsString;
}

impl Host {
    pub(crate) fn current() -> Self {
        Self::Browser
    }
}

/// Whether shortcuts are written with Cmd. An iPad says that it is a Mac too.
pub(crate) fn is_mac() -> bool {
    USER_AGENT.with(|agent| agent.includes("Mac", 0))
}

pub(in crate::platform) fn how_to_get_more_time() -> String {
    "steplab on the desktop is faster".to_owned()
}

pub(in crate::platform) fn chosen_time_limit() -> Option<Duration> {
    None
}

/// This instance's peak memory use, in bytes. WebAssembly memory never shrinks.
pub(in crate::platform) fn memory_in_use() -> usize {
    const PAGE_BYTES: usize = 64 << 10;
    core::arch::wasm32::memory_size::<0>().saturating_mul(PAGE_BYTES)
}

/// A seed short enough to read out to a class.
pub(crate) fn fresh_seed() -> u64 {
    random_number()
}

/// A random number below a million.
pub(crate) fn random_number() -> u64 {
    (js_sys::Math::random() * 1e6) as u64
}

pub(crate) fn milliseconds_since_1970() -> u128 {
    storage::since_1970().as_millis()
}

impl UserPaths {
    pub(crate) fn of_user() -> Self {
        let downloads = Folder::new("");
        Self {
            autosaves: Folder::new(format!("{}/autosave", storage::ROOT)),
            marks: Folder::new(format!("{}/marks", storage::ROOT)),
            settings: Folder::new(storage::ROOT).file("settings.json"),
            screenshots: downloads.clone(),
            start: downloads,
            blank_page: File::this_page(),
        }
    }
}
