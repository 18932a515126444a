//! `steplab lessons`.

use serde_json::{Value, json};

use super::terminal::Output;
use crate::sim::Named;
use crate::workbench::lessons::Lesson;

pub(crate) fn list(as_json: bool, output: &mut Output) {
    let mut objects = Vec::new();
    for &lesson in Lesson::ALL {
        let (name, lab, title) = (lesson.name(), lesson.lab().name(), lesson.title());
        if as_json {
            objects.push(json!({ "name": name, "lab": lab, "title": title }));
        } else {
            output.line(format_args!("{name:<14}{lab:<9}{title}"));
        }
    }
    if as_json {
        output.line(Value::Array(objects));
    }
}
