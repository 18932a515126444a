//! The console versions of exp, Memory and Pig. They run the same labs as the window.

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

const MAX_ANSWER_BYTES: usize = 4_096;

/// Asks until `parse` accepts the answer. Returns `None` if the user quits or a stream is closed.
fn ask<T>(
    output: &mut Output,
    question: &str,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Option<T>> {
    loop {
        output.write(format_args!("{question} "));
        if !output.is_open() {
            return Ok(None);
        }
        let line = read_line().at(|| "the input cannot be read")?;
        // A terminal has already echoed the newline that the user typed.
        if line.is_none() || !io::stdin().is_terminal() {
            output.line("");
        }
        let Some(line) = line else { return Ok(None) };
        match line.to_lowercase().trim_start_matches('\u{feff}').trim() {
            "q" | "quit" | "exit" => return Ok(None),
            "" => {}
            answer => match parse(answer) {
                Ok(parsed) => return Ok(Some(parsed)),
                Err(error) => warn(format_args!("Warning: {error}.")),
            },
        }
    }
}

/// Reads a line, truncated to `MAX_ANSWER_BYTES`. Returns `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    input
        .by_ref()
        .take(MAX_ANSWER_BYTES as u64)
        .read_until(b'\n', &mut line)?;
    if line.len() == MAX_ANSWER_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

struct Game {
    workbench: Workbench,
    replay_file: Option<ReplayFile>,
    /// On a terminal, the game runs in real time so that the player can follow it.
    is_on_terminal: bool,
}

impl Game {
    fn new(lab: LabId, arguments: &GameArguments) -> Result<Self> {
        let mut game = Self {
            workbench: Workbench::new(arguments.seed.unwrap_or_else(fresh_seed), lab),
            replay_file: (arguments.save.as_ref())
                .map(|path| ReplayFile::new(File::new(path), None)),
            is_on_terminal: io::stdout().is_terminal(),
        };
        // Save now, so that an unwritable file is reported before the game starts.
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
        if self.is_on_terminal {
            std::thread::sleep(TICK);
        }
        self.workbench
            .record(&Steps::Wait { ticks: 1 }, &Watchdog::default())
    }
}
