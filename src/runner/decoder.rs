//! Passes one process's reports of its steps on to an encoder, whatever its language.

use super::build::Runnable;
use super::encoder::TraceEncoder;
use super::memory::Mirror;
use super::report::Report;

pub(super) struct Decoder {
    /// The file names that the harness uses in its reports.
    names: Vec<String>,
    /// What is known of a C or C++ program's memory.
    pub mirror: Option<Mirror>,
}

impl Decoder {
    pub(super) fn new(runnable: &Runnable) -> Self {
        Self {
            names: runnable.names.clone(),
            mirror: runnable.symbols.as_ref().map(Mirror::new),
        }
    }

    pub(super) fn file_of(&self, name: &str) -> usize {
        self.names
            .iter()
            .position(|known| known == name)
            .unwrap_or(0)
    }

    pub(super) fn decode(&mut self, report: Report, encoder: &mut TraceEncoder) {
        match (report, &mut self.mirror) {
            (Report::Steps(updates), _) => {
                for update in updates {
                    encoder.update(update, |name| self.file_of(name));
                }
            }
            (Report::Machine(events), Some(mirror)) => {
                for event in events {
                    mirror.handle(event, encoder);
                }
            }
            _ => {}
        }
    }
}
