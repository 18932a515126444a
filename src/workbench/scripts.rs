//! Reads users' scripts and traces from files.

use crate::platform::File;
use crate::sim::{Result, ScriptKind, UserScript};

pub(crate) fn read_script(file: &File, kind: ScriptKind) -> Result<UserScript> {
    let text = file.read_text(kind.max_bytes())?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(UserScript {
        name: file.stem(),
        kind,
        text,
    })
}
