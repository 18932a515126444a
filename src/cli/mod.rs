//! The command line. `docs/command-line.md` describes it.

mod analyze;
mod arguments;
mod check;
mod console;
mod scenes;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::terminal::{Output, warn};
use crate::sim::Result;

const BAD_INPUT: u8 = 2;

pub(crate) fn main() -> ExitCode {
    let mut output = Output::default();
    let outcome =
        run(Arguments::parse(), &mut output).and_then(|code| output.finish().map(|()| code));
    ExitCode::from(outcome.unwrap_or_else(|error| {
        warn(format_args!("steplab: {error}"));
        BAD_INPUT
    }))
}

/// Gives the exit code.
fn run(arguments: Arguments, output: &mut Output) -> Result<u8> {
    match arguments.command {
        None => scenes::window(arguments.scene, &arguments.panel)?,
        Some(Command::Exp { x, n }) => console::exp::ask_and_sum(x, n, output)?,
        Some(Command::Pig { game, opponent }) => console::pig::play(&game, opponent, output)?,
        Some(Command::Memory { game, fixed }) => console::memory::play(&game, fixed, output)?,
        Some(Command::Run { scene, json, save }) => {
            scenes::run(scene, json, save.as_deref(), output)?;
        }
        Some(Command::Export(export)) => scenes::export(export, output)?,
        Some(Command::Gallery { folder }) => scenes::gallery(folder, output)?,
        Some(Command::Analyze { question, json }) => analyze::answer(question, json, output)?,
        Some(Command::Check { subject, json, csv }) => {
            return check::judge(subject, json, csv, output);
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "steplab", &mut script);
            output.write(String::from_utf8_lossy(&script));
        }
    }
    Ok(0)
}
