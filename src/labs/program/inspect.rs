//! What a recorded program tells the debugger and the command line.

use serde_json::json;

use super::rules::Program;
use crate::sim::number::excerpt;
use crate::sim::{Breakpoints, Checksum, Inspect, Secrets, Variable};
use crate::trace::{Answer, Change, End, Place, Scope, Value};

impl Inspect for Program {
    fn needs_ticks(&self) -> bool {
        self.is_before_frame()
    }

    fn summary(&self) -> String {
        let Some(sources) = self.sources() else {
            return "no program yet".to_owned();
        };
        let title = sources.title();
        // The last line typed is included, because it tells branches apart.
        let after = self
            .last_typed()
            .map(|line| format!(" after “{}”", excerpt(line)))
            .unwrap_or_default();
        match (self.end(), self.running_call()) {
            (Some(End::Failed(failure)), _) => {
                let name = sources.name_of(failure.file);
                match failure.line {
                    Some(line) => format!("{name}, line {line}: {}", failure.message),
                    None => format!("{name}: {}", failure.message),
                }
            }
            (Some(End::Exited(_)), _) => format!("{title} has ended{after}"),
            (Some(End::WantsLine), _) => format!("{title} waits for input{after}"),
            (_, Some(call)) => format!("{}, before line {}", sources.name_of(call.file), call.line),
            (_, None) => format!("{title}, at frame {}", self.frames),
        }
    }

    /// Returns the innermost call's variables, the globals, and the last line of output.
    fn variables(&self, _secrets: Secrets) -> Vec<Variable> {
        let innermost = self.snapshot.calls.len().checked_sub(1);
        let scopes = innermost.map(Some).into_iter().chain([None]);
        let slots = scopes.flat_map(|scope| self.snapshot.variables(scope));
        let mut variables: Vec<_> = slots
            .map(|slot| Variable::new(&slot.name, &slot.value, ""))
            .collect();
        if let Some(line) = self.output().trim_end().lines().next_back() {
            variables.push(Variable::new("last printed", line, ""));
        }
        variables
    }

    fn json(&self) -> serde_json::Value {
        let name_of = |file| self.sources().map(|sources| sources.name_of(file));
        let call = self.running_call();
        let calls = self
            .snapshot
            .calls
            .iter()
            .enumerate()
            .filter(|_| !self.has_ended());
        let stack: Vec<_> = calls
            .map(|(index, call)| {
                json!({
                    "function": call.function,
                    "file": name_of(call.file),
                    "line": call.line,
                    "variables": self.variables_as_json(Some(index)),
                })
            })
            .collect();
        let error = self.failure().map(|failure| {
            json!({ "file": name_of(failure.file), "line": failure.line, "message": failure.message })
        });
        json!({
            "file": call.and_then(|call| name_of(call.file)),
            "line": call.map(|call| call.line),
            "stack": stack,
            "globals": self.variables_as_json(None),
            "output": self.output(),
            "frames": self.frames,
            "waiting": matches!(self.end(), Some(End::WantsLine | End::WantsKey)),
            "ended": self.has_ended(),
            "error": error,
            "notes": self.notes(),
            "remark": self.remark().map(|remark| json!({ "step": remark.step, "text": remark.value })),
        })
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        checksum.integer(self.frames as u64);
        checksum.integer(self.has_ended());
        for call in &self.snapshot.calls {
            checksum.integer(call.line as u64);
        }
    }

    fn reached(&self, breakpoints: &Breakpoints) -> Option<String> {
        if let Some(call) = self.running_call()
            && let Some(lines) = breakpoints.files.get(self.sources()?.name_of(call.file))
            && lines.contains(&call.line)
        {
            return Some(format!("line {} is about to run", call.line));
        }
        self.last_changes().iter().find_map(|change| match change {
            Change::Set(place, _)
                if breakpoints.variables.contains(&*place.name) && !self.is_argument(place) =>
            {
                Some(format!("{} has changed", self.snapshot.full_name(place)))
            }
            _ => None,
        })
    }
}

impl Program {
    fn last_typed(&self) -> Option<&str> {
        self.recordings()
            .iter()
            .rev()
            .find_map(|entry| match &entry.recording.answer {
                Answer::Line(line) => line.as_deref(),
                _ => None,
            })
    }

    /// Whether the last step set this variable only by passing it as an argument to a call.
    fn is_argument(&self, place: &Place) -> bool {
        let is_a_call = |change: &Change| matches!(change, Change::Call { .. });
        let innermost = self.snapshot.calls.len().checked_sub(1);
        place.scope.is_some()
            && place.scope == innermost
            && self.last_changes().iter().any(is_a_call)
    }

    fn variables_as_json(&self, scope: Scope) -> serde_json::Value {
        let slots = self.snapshot.variables(scope).iter();
        slots
            .filter(|slot| slot.value != Value::Unset)
            .map(|slot| (&*slot.name, slot.value.json()))
            .collect()
    }
}
