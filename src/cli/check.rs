//! `steplab check`: one verdict for each input, and an exit code for them all.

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

const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl+Z and Enter"
} else {
    "Ctrl+D"
};

pub(crate) fn judge(subject: Subject, format: Format, output: &mut Output) -> Result<Exit> {
    let (checker, inputs): (Box<dyn Checker>, _) = match subject {
        Subject::Shuffle { files } => (Box::new(OrderChecker::default()), Input::all_at(files)),
        Subject::Cannon { angle, files } => {
            (Box::new(FlightChecker::new(angle)), Input::all_at(files))
        }
        Subject::Exp {
            series,
            first,
            files,
        } => {
            let checker = SumChecker::new(series.x, series.n);
            let paths = first.into_iter().chain(files).collect();
            (Box::new(checker), Input::value_or_all_at(paths))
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
    /// Typed on the command line.
    Value(String),
    File(File),
    Standard,
}

impl Input {
    /// A folder stands for the files in it. The name `-`, or no name, stands for standard input.
    fn all_at(paths: Vec<PathBuf>) -> Vec<Self> {
        let mut inputs = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                inputs.push(Self::Standard);
            } else {
                let files = Folder::files_at(File::new(path));
                inputs.extend(files.into_iter().map(Self::File));
            }
        }
        if inputs.is_empty() {
            inputs.push(Self::Standard);
        }
        inputs
    }

    fn value_or_all_at(paths: Vec<PathBuf>) -> Vec<Self> {
        match &paths[..] {
            [only] if is_value(only) => vec![Self::Value(only.to_string_lossy().into_owned())],
            _ => Self::all_at(paths),
        }
    }

    async fn check(self, checker: &dyn Checker) -> Marks {
        let progress = Progress::default();
        match self {
            Self::Value(text) => check_stream(checker, "VALUE", text.as_bytes(), &progress).await,
            Self::File(file) => check_file(checker, &file, &progress).await,
            Self::Standard => {
                if io::stdin().is_terminal() {
                    warn(format_args!(
                        "Paste the program's output, then press {END_OF_INPUT}."
                    ));
                }
                check_stream(checker, "standard input", io::stdin(), &progress).await
            }
        }
    }
}

/// Whether an argument is what a program printed, and not a name. The digits in a mistyped name,
/// such as `run-1.txt` or `class/7`, must not be judged as a sum.
fn is_value(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    let tokens: Vec<_> = Tokens::new(&text, Commas::InNumbers).collect();
    if let [only] = &tokens[..] {
        return only.kind == Kind::Number;
    }
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, ending)| !ending.is_empty() && ending.chars().all(char::is_alphabetic));
    let is_one_word = !text.trim().contains([' ', '\n', '=']);
    let has_name_marks =
        text.contains(['/', '\\']) || text.starts_with(char::is_alphabetic) && !text.contains(':');
    !(argument.exists() || has_extension || (is_one_word && has_name_marks))
}
