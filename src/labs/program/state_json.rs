//! A recorded program's state, as `steplab run --json` prints it.

use serde_json::{Map, Value as Json, json};

use super::rules::Program;
use crate::trace::value::labels;
use crate::trace::{End, Root, Scope, Snapshot, Value};

pub(super) fn of(program: &Program) -> Json {
    let snapshot = &program.snapshot;
    let name_of = |file| program.sources().map(|sources| sources.name_of(file));
    let mut objects = Objects {
        snapshot,
        unlisted: Vec::new(),
    };
    let exit_code = match program.end() {
        Some(End::Exited(code)) => Some(code),
        _ => None,
    };
    let calls = snapshot
        .calls
        .iter()
        .enumerate()
        .filter(|_| exit_code.is_none());
    let stack: Vec<_> = calls
        .map(|(index, call)| {
            json!({
                "function": call.function,
                "file": name_of(call.file),
                "line": call.line,
                "variables": variables(snapshot, Some(index)),
                "references": objects.references(Some(index)),
            })
        })
        .collect();
    let global_references = objects.references(None);
    let returned = program
        .returned()
        .zip(snapshot.calls.last())
        .map(|(value, call)| {
            let mut json =
                json!({ "function": call.function, "value": whole(&snapshot.expanded(value)) });
            if let Some(id) = objects.id_of(value) {
                json["ref"] = id.into();
            }
            json
        });
    let error = program.failure().map(|failure| {
        json!({ "file": name_of(failure.file), "line": failure.line, "message": failure.message })
    });
    let written = program.written_files().iter();
    let call = program.running_call();
    json!({
        "file": call.and_then(|call| name_of(call.file)),
        "line": call.map(|call| call.line),
        "stack": stack,
        "globals": variables(snapshot, None),
        "global_references": global_references,
        "objects": objects.all(),
        "returned": returned,
        "output": program.output(),
        "files": written.map(|file| (&file.name, file.text.as_str())).collect::<Json>(),
        "frames": program.frames,
        "waiting": matches!(program.end(), Some(End::WantsLine | End::WantsKey)),
        "ended": program.has_ended(),
        "exit_code": exit_code,
        "error": error,
        "notes": program.notes_and_warnings(),
        "remark": program.remark().map(|remark| json!({ "step": remark.step, "text": remark.value })),
        "cause": program.cause().map(|it| {
            let cause = &it.value.cause;
            json!({ "step": it.step, "file": cause.file, "line": cause.line, "proven": cause.proven })
        }),
    })
}

fn variables(snapshot: &Snapshot, scope: Scope) -> Json {
    let slots = snapshot.variables(scope).iter();
    let values = slots.map(|slot| (&*slot.name, snapshot.expanded(&slot.value)));
    values
        .filter(|(_, value)| *value != Value::Unset)
        .map(|(name, value)| (name, whole(&value)))
        .collect()
}

/// For a value that has been expanded.
fn whole(value: &Value) -> Json {
    match value {
        Value::Nothing | Value::Unset | Value::Ref(_) | Value::Link(_) => Json::Null,
        Value::Bool(boolean) => json!(boolean),
        Value::Int(number) => json!(number),
        Value::Float(real) => json!(real),
        Value::Char(letter) => json!(letter),
        Value::Text(text) => json!(text),
        Value::Word(word) => word
            .parse::<u64>()
            .map_or(json!(word), |number| json!(number)),
        Value::Pointer(to) => whole(to),
        Value::List(items) => items.iter().map(whole).collect(),
        Value::Record(record) => {
            (record.labels().into_iter().zip(value.children().map(whole))).collect()
        }
    }
}

/// Lists the objects that can be reached, each once.
struct Objects<'a> {
    snapshot: &'a Snapshot,
    unlisted: Vec<(String, Root)>,
}

impl Objects<'_> {
    /// A plain variable counts as an object when something points at it.
    fn id_of(&mut self, value: &Value) -> Option<String> {
        let root = value.referent()?;
        let id = match &root {
            Root::Object(id) => id.to_string(),
            Root::Variable(None, name) => name.to_string(),
            Root::Variable(Some(call), name) => {
                format!("{name}@{call}.{}", self.snapshot.calls.get(*call)?.began)
            }
        };
        self.unlisted.push((id.clone(), root));
        Some(id)
    }

    fn references(&mut self, scope: Scope) -> Json {
        let slots = self.snapshot.variables(scope).iter();
        slots
            .filter_map(|slot| Some((&*slot.name, self.id_of(&slot.value)?)))
            .collect()
    }

    fn shallow(&mut self, value: &Value) -> Json {
        if let Some(id) = self.id_of(value) {
            return json!({ "ref": id });
        }
        match value {
            Value::List(items) => items.iter().map(|item| self.shallow(item)).collect(),
            Value::Record(record) => {
                let keys = record
                    .fields
                    .iter()
                    .map(|(key, _)| self.snapshot.expanded(key));
                let labels = labels(keys.collect::<Vec<_>>().iter());
                labels
                    .into_iter()
                    .zip(value.children().map(|it| self.shallow(it)))
                    .collect()
            }
            _ => whole(value),
        }
    }

    fn all(mut self) -> Json {
        let mut objects = Map::new();
        while let Some((id, root)) = self.unlisted.pop() {
            let Some(slot) = self
                .snapshot
                .slot(&root)
                .filter(|_| !objects.contains_key(&id))
            else {
                continue;
            };
            let (kind, contents) = (&slot.name, self.shallow(&slot.value));
            let object = match (&root, &slot.value) {
                (Root::Variable(_, name), _) => {
                    json!({ "type": "variable", "fields": { &**name: contents } })
                }
                (_, Value::Record(_)) => json!({ "type": kind, "fields": contents }),
                (_, Value::List(_)) => json!({ "type": kind, "items": contents }),
                (_, Value::Text(_)) => json!({ "type": kind, "text": contents }),
                _ => json!({ "type": kind, "items": [contents] }),
            };
            objects.insert(id, object);
        }
        objects.into()
    }
}
