//! The three text programs. They drive the same labs as the window.

pub(crate) mod exp;
pub(crate) mod memory;
pub(crate) mod pig;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use super::arguments::GameArguments;
use super::terminal::{Output, warn};
use crate::labs::LabId;
use crate::sim::{Context, Result, TICK};
use crate::workbench::{Replay, Workbench, fresh_seed};

/// No answer is anywhere near this long, in bytes.
const LONGEST_ANSWER: u64 = 4_096;

/// Asks until `understand` accepts the answer. `None` means that the user has quit, or gone.
fn ask<T>(
    output: &mut Output,
    question: &str,
    mut understand: impl FnMut(&str) -> Result<T>,
) -> Result<Option<T>> {
    loop {
        output.write(format_args!("{question} "));
        let mut line = Vec::new();
        if !output.is_open() {
            return Ok(None);
        }
        let length = io::stdin()
            .lock()
            .take(LONGEST_ANSWER)
            .read_until(b'\n', &mut line)
            .at(|| "the input cannot be read")?;
        if length as u64 == LONGEST_ANSWER && !line.ends_with(b"\n") {
            io::stdin()
                .lock()
                .skip_until(b'\n')
                .at(|| "the input cannot be read")?;
        }
        // On a terminal, the user's own Enter has ended the line.
        if length == 0 || !io::stdin().is_terminal() {
            output.line("");
        }
        let line = String::from_utf8_lossy(&line).to_lowercase();
        match line.trim_start_matches('\u{feff}').trim() {
            _ if length == 0 => return Ok(None),
            "q" | "quit" | "exit" => return Ok(None),
            "" => {}
            answer => match understand(answer) {
                Ok(understood) => return Ok(Some(understood)),
                Err(error) => warn(format_args!("Warning: {error}.")),
            },
        }
    }
}

struct Game<'a> {
    workbench: Workbench,
    save: Option<&'a Path>,
    /// Whether someone is watching, and so wants time to look.
    is_watched: bool,
}

impl<'a> Game<'a> {
    fn new(lab: LabId, arguments: &'a GameArguments) -> Result<Self> {
        let workbench = Workbench::new(arguments.seed.unwrap_or_else(fresh_seed), lab);
        let game = Self {
            workbench,
            save: arguments.save.as_deref(),
            is_watched: io::stdout().is_terminal(),
        };
        // A file that cannot be written is better known before the game than after it.
        game.keep()?;
        Ok(game)
    }

    /// Called before each question, so that even Ctrl+C loses nothing.
    fn keep(&self) -> Result {
        self.save
            .map_or(Ok(()), |path| Replay::of(&self.workbench).save(path))
    }

    fn tick(&mut self) -> Result {
        if self.is_watched {
            std::thread::sleep(TICK);
        }
        self.workbench.record_text("wait 1")
    }
}
