//! The command line. `docs/command-line.md` describes it.

mod analyze;
mod arguments;
mod check;
mod console;
mod doctor;
mod exercise;
mod grades;
mod lessons;
#[cfg(test)]
mod listing_tests;
mod mark;
mod record;
mod replay_file;
mod scenes;
mod terminal;
mod verdicts;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Subcommand};
use self::terminal::{Exit, Output, warn};
use self::verdicts::Format;
use crate::sim::Result;

pub(crate) fn main() -> ExitCode {
    // Windows shells do not expand wildcards such as `*.txt`, so `wild` expands them.
    let exit = run_and_flush(Arguments::parse_from(wild::args_os())).unwrap_or_else(|error| {
        warn(format_args!("steplab: {error}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run_and_flush(arguments: Arguments) -> Result<Exit> {
    let mut output = Output::default();
    let exit = run(arguments, &mut output)?;
    output.finish()?;
    Ok(exit)
}

fn run(arguments: Arguments, output: &mut Output) -> Result<Exit> {
    let Some(subcommand) = arguments.command else {
        scenes::open_window(&arguments.scene, &arguments.panel)?;
        return Ok(Exit::Done);
    };
    match subcommand {
        Subcommand::Exp { x, n } => console::exp::run(x, n, output)?,
        Subcommand::Pig { game, opponent } => console::pig::play(&game, opponent, output)?,
        Subcommand::Memory { game, fixed } => console::memory::play(&game, fixed, output)?,
        Subcommand::Run { scene, json, save } => scenes::run(&scene, json, save, output)?,
        Subcommand::Record(arguments) => record::run(arguments, output)?,
        Subcommand::Mark(arguments) => return mark::run(arguments, output),
        Subcommand::Grades(arguments) => grades::run(arguments, output)?,
        Subcommand::Exercise(command) => exercise::run(command, output)?,
        Subcommand::Doctor { json } => doctor::run(json, output),
        Subcommand::Export(export) => scenes::export(&export, output)?,
        Subcommand::Gallery { folder } => scenes::gallery(folder, output)?,
        Subcommand::Lessons { json } => lessons::list(json, output),
        Subcommand::Analyze { question, json } => {
            let result = analyze::run(question)?;
            output.line(if json {
                result.json.to_string()
            } else {
                result.lines.join("\n")
            });
        }
        Subcommand::Check { subject, json, csv } => {
            return check::run(subject, Format::from_flags(json, csv), output);
        }
        Subcommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "steplab", &mut script);
            output.write(String::from_utf8_lossy(&script));
        }
    }
    Ok(Exit::Done)
}
