//! `steplab doctor`.

use serde_json::json;

use super::terminal::Output;
use crate::runner::requirements;

pub(super) fn run(as_json: bool, output: &mut Output) {
    let requirements = requirements();
    if as_json {
        return output.line(json!(requirements));
    }
    for it in requirements {
        let state = if it.found { "found" } else { "missing" };
        output.line(format_args!("{:<11}{state:<9}{}", it.name, it.detail));
        if let Some(command) = it.command {
            output.line(format_args!("{:<20}To add it, run: {command}", ""));
        }
    }
}
