//! The flags of the commands that run a student's own program.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::grading::Folders;
use crate::sim::{Named, number};

#[derive(Debug, Args)]
pub(crate) struct RecordArguments {
    /// The program's files, or their folder. Files that they need are found beside them
    #[arg(value_name = "SOURCE", required = true)]
    pub sources: Vec<PathBuf>,
    /// Lines to type when the program asks [default: stop there]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Keys for its window, one a frame, as in "up 5; space; wait 40; esc"
    #[arg(long, value_name = "KEYS")]
    pub keys: Option<String>,
    /// The seed for the program's random numbers [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Write the recording as a replay, and open no window
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print its last step as one JSON object, and open no window
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct MarkArguments {
    /// exp, pig, memory, shuffle or cannon, or an exercise's file or folder, or a packed one
    pub exercise: String,
    /// The program's files, or a folder or a zip in which to find it
    #[arg(value_name = "SOURCE", required_unless_present = "class")]
    pub sources: Vec<PathBuf>,
    /// A folder of submissions, or a zip from Canvas, Moodle, Blackboard, Brightspace or Gradescope
    #[arg(long, value_name = "FOLDER|ZIP", conflicts_with = "sources")]
    pub class: Option<PathBuf>,
    /// Where a class can be read in two ways, what its folders are: students or sections
    #[arg(long, value_name = "KIND", value_parser = Folders::from_name, requires = "class")]
    pub folders: Option<Folders>,
    /// Points by rule, one a line, as in "fair-die 4"
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Print one JSON object for each student
    #[arg(long)]
    pub json: bool,
    /// Print a mark sheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Add the marks to the gradebook in this folder: a mark sheet, feedback and replays
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Run a class or an exercise's solution even where there is no sandbox, with your own rights
    #[arg(long)]
    pub unconfined: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum ExerciseCommand {
    /// Draft an exercise from your solution, or copy a built-in one
    New {
        /// The folder to write it in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Your solution, in Java, C++, C or Python. It is run, to see what it reads
        #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "from")]
        solution: Vec<PathBuf>,
        /// An example (change, rainfall, gcd, temperatures, leap-year, pyramid, caesar or brackets) or a
        /// classic (exp, pig, memory, shuffle or cannon)
        #[arg(long, value_name = "NAME", conflicts_with = "solution")]
        from: Option<String>,
    },
    /// Run the solution, and list the small changes to it that no rule catches
    Check {
        /// The exercise's file or folder
        exercise: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// Run the solution even where there is no sandbox, with your own rights
        #[arg(long)]
        unconfined: bool,
    },
    /// Write one file for students, with no solution and no hidden rule
    Pack {
        /// The exercise's file or folder
        exercise: String,
        /// The file to write, such as change.exercise
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
        /// Run the solution even where there is no sandbox, with your own rights
        #[arg(long)]
        unconfined: bool,
    },
}
