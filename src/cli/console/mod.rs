//! The three text programs. They drive the same labs as the window.

pub(crate) mod exp;
pub(crate) mod memory;
pub(crate) mod pig;

use std::io::{self, BufRead, IsTerminal, Read};

use super::arguments::GameArguments;
use super::replay_file::ReplayFile;
use super::terminal::{Output, warn};
use crate::labs::LabId;
use crate::platform::{File, fresh_seed};
use crate::sim::{Action, Context, Result, Steps, TICK, Watchdog};
use crate::workbench::Workbench;

/// No answer is anywhere near this long, in bytes.
const LONGEST_ANSWER: usize = 4_096;

/// Asks until `understand` accepts the answer. `None` means that the user has quit, or gone.
fn ask<T>(
    output: &mut Output,
    question: &str,
    understand: impl Fn(&str) -> Result<T>,
) -> Result<Option<T>> {
    loop {
        output.write(format_args!("{question} "));
        if !output.is_open() {
            return Ok(None);
        }
        let line = read_line().at(|| "the input cannot be read")?;
        // On a terminal, the user's own Enter has ended the line.
        if line.is_none() || !io::stdin().is_terminal() {
            output.line("");
        }
        let Some(line) = line else { return Ok(None) };
        match line.to_lowercase().trim_start_matches('\u{feff}').trim() {
            "q" | "quit" | "exit" => return Ok(None),
            "" => {}
            answer => match understand(answer) {
                Ok(understood) => return Ok(Some(understood)),
                Err(error) => warn(format_args!("Warning: {error}.")),
            },
        }
    }
}

/// The start of the next line of input, or `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    input
        .by_ref()
        .take(LONGEST_ANSWER as u64)
        .read_until(b'\n', &mut line)?;
    if line.len() == LONGEST_ANSWER && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

struct Game {
    workbench: Workbench,
    replay_file: Option<ReplayFile>,
    /// Whether someone is watching, and so wants time to look.
    is_watched: bool,
}

impl Game {
    fn new(lab: LabId, arguments: &GameArguments) -> Result<Self> {
        let mut game = Self {
            workbench: Workbench::new(arguments.seed.unwrap_or_else(fresh_seed), lab),
            replay_file: (arguments.save.as_ref())
                .map(|path| ReplayFile::new(File::new(path), None)),
            is_watched: io::stdout().is_terminal(),
        };
        // A file that cannot be written is better known before the game than after it.
        game.save()?;
        Ok(game)
    }

    /// Called before each question, so that even Ctrl+C loses nothing.
    fn save(&mut self) -> Result {
        match &mut self.replay_file {
            Some(file) => file.save(&self.workbench),
            None => Ok(()),
        }
    }

    fn act(&mut self, action: impl Action) -> Result {
        self.workbench
            .record(&Steps::once(action), &Watchdog::default())
    }

    fn tick(&mut self) -> Result {
        if self.is_watched {
            std::thread::sleep(TICK);
        }
        self.workbench
            .record(&Steps::Wait { ticks: 1 }, &Watchdog::default())
    }
}
