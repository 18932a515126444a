//! `steplab check`: prints a verdict for each input, and exits with the code of the worst verdict.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::arguments::Subject;
use super::terminal::{Exit, Output, warn};
use super::verdicts::{self, Format};
use crate::grading::builtin::cannon::checker::FlightChecker;
use crate::grading::builtin::exp::checker::SumChecker;
use crate::grading::builtin::shuffle::checker::OrderChecker;
use crate::grading::marks::Marks;
use crate::grading::output::checker::Checker;
use crate::grading::output::tokens::{Commas, Kind, Tokens};
use crate::grading::output::{check_file, check_stream};
use crate::platform::{File, Folder, Progress, map_in_parallel, run_now};
use crate::sim::{Result, refuse};

const END_OF_INPUT_KEYS: &str = if cfg!(windows) {
    "Ctrl+Z and Enter"
} else {
    "Ctrl+D"
};

pub(crate) fn run(subject: Subject, format: Format, output: &mut Output) -> Result<Exit> {
    let (checker, inputs): (Box<dyn Checker>, _) = match subject {
        Subject::Shuffle { files } => (Box::new(OrderChecker::default()), Input::from_paths(files)),
        Subject::Cannon { angle, files } => (
            Box::new(FlightChecker::new(angle)),
            Input::from_paths(files),
        ),
        Subject::Exp {
            series,
            first,
            files,
        } => {
            let checker = SumChecker::new(series.x, series.n);
            let paths = first.into_iter().chain(files).collect();
            (Box::new(checker), Input::from_value_or_paths(paths))
        }
    };
    let rows = map_in_parallel(inputs, |input| Ok(run_now(input.check(&*checker))))?;
    // If the only input cannot be read, that is an ordinary error and not a verdict.
    if let [only] = &rows[..]
        && only.judgement().is_none()
        && format != Format::Csv
    {
        refuse!("{}: {}", only.student, only.note);
    }
    verdicts::print(&rows, rows.len() > 1, format, output)
}

/// One program's output.
enum Input {
    /// A value given directly on the command line.
    Value(String),
    File(File),
    Stdin,
}

impl Input {
    /// Expands each folder to its files. The path `-`, or an empty list, means standard input.
    fn from_paths(paths: Vec<PathBuf>) -> Vec<Self> {
        let mut inputs = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                inputs.push(Self::Stdin);
            } else {
                let files = Folder::files_at(File::new(path));
                inputs.extend(files.into_iter().map(Self::File));
            }
        }
        if inputs.is_empty() {
            inputs.push(Self::Stdin);
        }
        inputs
    }

    fn from_value_or_paths(paths: Vec<PathBuf>) -> Vec<Self> {
        match &paths[..] {
            [only] if is_value(only) => vec![Self::Value(only.to_string_lossy().into_owned())],
            _ => Self::from_paths(paths),
        }
    }

    async fn check(self, checker: &dyn Checker) -> Marks {
        let progress = Progress::default();
        match self {
            Self::Value(text) => check_stream(checker, "VALUE", text.as_bytes(), &progress).await,
            Self::File(file) => check_file(checker, &file, &progress).await,
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    warn(format_args!(
                        "Paste the program's output, then press {END_OF_INPUT_KEYS}."
                    ));
                }
                check_stream(checker, "standard input", io::stdin(), &progress).await
            }
        }
    }
}

/// Whether an argument is a value that a program printed, rather than a path. The digits in a
/// mistyped path, such as `run-1.txt` or `class/7`, must not be checked as a sum.
fn is_value(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    let tokens: Vec<_> = Tokens::new(&text, Commas::InNumbers).collect();
    if let [only] = &tokens[..] {
        return only.kind == Kind::Number;
    }
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| {
        !extension.is_empty() && extension.chars().all(char::is_alphabetic)
    });
    let is_one_word = !text.trim().contains([' ', '\n', '=']);
    let looks_like_path =
        text.contains(['/', '\\']) || text.starts_with(char::is_alphabetic) && !text.contains(':');
    !(argument.exists() || has_extension || (is_one_word && looks_like_path))
}
