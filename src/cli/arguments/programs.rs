//! The flags of the commands that run a student's own program.

use std::path::PathBuf;

use clap::{ArgAction, ArgGroup, Args, Subcommand};

use crate::grading::Folders;
use crate::grading::lms::Scaling;
use crate::sim::{Named, number};

#[derive(Debug, Args)]
pub(crate) struct RecordArguments {
    /// The program's files, or their folder. Files that they need are found beside them
    #[arg(value_name = "SOURCE", required_unless_present = "words")]
    pub sources: Vec<PathBuf>,
    /// The program's own arguments
    #[arg(value_name = "ARGUMENT", last = true)]
    pub words: Vec<String>,
    /// A text file to put beside the program, for it to read
    #[arg(long = "file", value_name = "DATA")]
    pub files: Vec<PathBuf>,
    /// What to type when the program asks [default: stop there]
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
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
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
    /// Also write the marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "class")]
    pub gradescope: Option<PathBuf>,
    /// Do not search for the line that causes each fault. That takes seconds for each program
    #[arg(long)]
    pub no_causes: bool,
    /// Also print the edit that mends each fault
    #[arg(long, conflicts_with_all = ["class", "csv", "no_causes"])]
    pub show_edit: bool,
    /// Run a class or an exercise's solution even where there is no sandbox, with your own rights
    #[arg(long)]
    pub unconfined: bool,
}

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("action").args(["set", "undo", "summary", "into", "feedback"])))]
#[command(group(ArgGroup::new("export").args(["into", "feedback"]).requires("out").conflicts_with_all(["json", "csv"])))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct GradesArguments {
    /// The folder that `mark --out` wrote
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Print one JSON object for each student
    #[arg(long)]
    pub json: bool,
    /// Print a mark sheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print the spread of scores and the commonest mistakes
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    pub summary: bool,
    /// Decide a rule. POINTS is a number, pass, fault, or auto for steplab's own verdict
    #[arg(long, num_args = 3, value_names = ["STUDENT", "RULE", "POINTS"], allow_negative_numbers = true, action = ArgAction::Set)]
    pub set: Vec<String>,
    /// What the student is told about that rule
    #[arg(
        long,
        value_name = "TEXT",
        requires = "set",
        allow_hyphen_values = true
    )]
    pub remark: Option<String>,
    /// Decide it for everyone who has the same mistake
    #[arg(long, requires = "set")]
    pub group: bool,
    /// Take back the last decision or comment
    #[arg(long)]
    pub undo: bool,
    /// Fill in the sheet that you downloaded from Canvas, Moodle, Blackboard or Brightspace
    #[arg(long, value_name = "SHEET")]
    pub into: Option<PathBuf>,
    /// The sheet's column for the grades [default: the only one, or the one named like the exercise]
    #[arg(long, value_name = "NAME", requires = "into")]
    pub column: Option<String>,
    /// If that column is out of another total than the exercise: scaled or as-is
    #[arg(long, value_name = "HOW", value_parser = Scaling::from_name, requires = "into")]
    pub points: Option<Scaling>,
    /// Write every student's feedback as a zip that their course system takes back
    #[arg(long)]
    pub feedback: bool,
    /// The file to write
    #[arg(short, long, value_name = "FILE", requires = "export")]
    pub out: Option<PathBuf>,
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
        /// Write an autograder's zip for Gradescope instead, with the solution and the hidden rules
        #[arg(long)]
        gradescope: bool,
        /// steplab for Linux, to put in that zip [default: this program]
        #[arg(long, value_name = "FILE", requires = "gradescope")]
        steplab: Option<PathBuf>,
        /// Run the solution even where there is no sandbox, with your own rights
        #[arg(long)]
        unconfined: bool,
    },
}
