//! What a recorded program tells the debugger and the command line.

use super::rules::Program;
use super::state_json;
use crate::sim::number::excerpt;
use crate::sim::{Breakpoints, Checksum, Inspect, MOVE_TICKS, Secrets, Variable};
use crate::trace::{Answer, Change, End, Name, Place, Root, Scope};

/// In bytes. The search for the start of the last line of output stops here.
const MAX_LAST_PRINTED: usize = 2_000;
const MAX_VALUE_CHARS: usize = 2_000;

impl Inspect for Program {
    fn needs_ticks(&self) -> bool {
        self.is_before_frame()
    }

    /// Only a step that changes a value or the calls moves anything in the diagram.
    fn motion_ticks(&self) -> u32 {
        let moves = |change: &Change| {
            !matches!(
                change,
                Change::Line(..) | Change::Print(_) | Change::Stderr(_)
            )
        };
        let is_in_call = !self.snapshot.calls.is_empty() && self.steps_taken() > 1;
        u32::from(is_in_call && self.last_changes().iter().any(moves)) * MOVE_TICKS
    }

    fn reason_to_wait(&self) -> String {
        self.may_step()
            .map_or_else(|error| error.to_string(), |()| String::new())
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
            .map(|slot| Variable::new(&slot.name, self.written(&slot.value, MAX_VALUE_CHARS), ""))
            .collect();
        variables.extend(
            self.last_printed()
                .map(|line| Variable::new("last printed", line, "")),
        );
        variables
    }

    fn json(&self) -> serde_json::Value {
        state_json::of(self)
    }

    fn add_to_checksum(&self, checksum: &mut Checksum) {
        checksum.integer(self.frames as u64);
        checksum.integer(self.has_ended());
        for call in &self.snapshot.calls {
            checksum.integer(call.line as u64);
        }
    }

    fn reached(&self, breakpoints: &Breakpoints) -> Option<String> {
        // A return is a step of its own, but usually on a line that has already been reached.
        let moves = |change: &Change| matches!(change, Change::Line(..));
        if let Some(call) = self.running_call()
            && let Some(lines) = breakpoints.files.get(self.sources()?.name_of(call.file))
            && lines.contains(&call.line)
            && (self.returned().is_none() || self.last_changes().iter().any(moves))
        {
            return Some(format!("line {} is about to run", call.line));
        }
        if breakpoints.variables.is_empty() {
            return None;
        }
        let mut written = self.last_changes().iter().filter_map(Change::written);
        let route = written.find_map(|place| self.watched_route_to(place, breakpoints))?;
        Some(format!("{} has changed", self.snapshot.full_name(&route)))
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

    /// The last line of output that is not blank.
    fn last_printed(&self) -> Option<String> {
        let mut tail = String::new();
        for text in self.printed().rev() {
            tail.insert_str(0, text);
            if tail.trim_end().contains('\n') || tail.len() > MAX_LAST_PRINTED {
                break;
            }
        }
        tail.trim_end().lines().next_back().map(str::to_owned)
    }

    /// How a variable with a breakpoint reaches this place, if one does.
    fn watched_route_to(&self, place: &Place, breakpoints: &Breakpoints) -> Option<Place> {
        let is_watched = |name: &Name| breakpoints.variables.contains(&**name);
        if let Root::Variable(scope, name) = &place.root
            && is_watched(name)
        {
            return (!self.is_new_call(*scope)).then(|| place.clone());
        }
        let watched = self.snapshot.scopes().flat_map(|scope| {
            let slots = self.snapshot.variables(scope).iter();
            let slots = slots.filter(|slot| !slot.value.is_plain() && is_watched(&slot.name));
            slots.map(move |slot| Place::variable(scope, &slot.name))
        });
        self.snapshot.route_from(watched, place)
    }

    /// Passing an argument to a call does not count as changing a variable.
    fn is_new_call(&self, scope: Scope) -> bool {
        let call = scope.and_then(|call| self.snapshot.calls.get(call));
        call.is_some_and(|call| call.began == self.step)
    }
}
