//! The flags of the commands that run a student's own program.

use std::path::PathBuf;

use clap::Args;

use crate::sim::number;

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
    /// Its random numbers follow from this number [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Write the recording as a replay, and open no window
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print its last step as one JSON object, and open no window
    #[arg(long)]
    pub json: bool,
}
