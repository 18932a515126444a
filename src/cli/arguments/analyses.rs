//! The arguments of `analyze` and `check` for each lab.

use std::path::PathBuf;

use clap::Args;

use super::scenes::SceneArguments;
use super::values::{angle, n, names_of, pairs, size, trials, x};
use crate::labs::exp::Method;
use crate::labs::pig::Strategy;
use crate::labs::shuffle::Algorithm;
use crate::sim::{Named, number};

#[derive(Debug, Args)]
pub(crate) struct SeriesArguments {
    /// From -1000 to 1000
    #[arg(value_parser = x, allow_hyphen_values = true)]
    pub x: f64,
    /// The highest power, up to 10000
    #[arg(value_parser = n, allow_negative_numbers = true)]
    pub n: usize,
}

#[derive(Debug, Args)]
pub(crate) struct ShuffleArguments {
    /// fisher-yates, naive, sattolo or random-swaps
    #[arg(long, value_name = "NAME", value_parser = Algorithm::from_name)]
    #[arg(required_unless_present = "script")]
    pub algorithm: Option<Algorithm>,
    /// A shuffle of your own, written in Rhai
    #[arg(long, value_name = "FILE", conflicts_with = "algorithm")]
    pub script: Option<PathBuf>,
    /// The number of items
    #[arg(long, value_name = "N", default_value = "20", value_parser = size)]
    pub size: usize,
    /// Measure the chances over this many shuffles, in place of the exact ones
    #[arg(long, value_name = "T", value_parser = trials)]
    pub trials: Option<usize>,
    /// The random seed for the trials [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed)]
    pub seed: Option<u64>,
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum AnalysisRequest {
    /// Split the sum's error into truncation and rounding
    #[command(after_help = "Example:\n  steplab analyze exp -20 100 --method reciprocal")]
    Exp {
        #[command(flatten)]
        series: SeriesArguments,
        #[arg(long, value_name = "NAME", help = names_of::<Method>())]
        #[arg(default_value = "running-term", value_parser = Method::from_name)]
        method: Method,
    },
    /// The exact odds of a pairing
    #[command(after_help = "Example:\n  steplab analyze pig --first optimal --second hold-20")]
    Pig {
        /// hold-N or optimal
        #[arg(long, value_name = "PLAYER", value_parser = Strategy::parse)]
        first: Strategy,
        /// hold-N or optimal
        #[arg(long, value_name = "PLAYER", value_parser = Strategy::parse)]
        second: Strategy,
    },
    /// Par for a perfect memory
    #[command(after_help = "Example:\n  steplab analyze memory --pairs 18")]
    Memory {
        /// The number of pairs
        #[arg(long, value_name = "P", default_value = "8", value_parser = pairs)]
        pairs: usize,
    },
    /// The chance that each item ends in each row
    #[command(after_help = "Example:\n  steplab analyze shuffle --algorithm naive --size 3")]
    Shuffle(ShuffleArguments),
    /// The fewest balls that win from a scene
    #[command(after_help = "Example:\n  steplab analyze cannon --seed 7")]
    Cannon(SceneArguments),
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Subject {
    /// The results of many shuffles
    #[command(after_help = "Example:\n  steplab check shuffle class --csv")]
    Shuffle {
        /// Files or folders; with none, standard input is read
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// The sum that a program printed for x and n
    #[command(
        after_help = "Examples:\n  steplab check exp 5 20 121949.57164048999\n  \
                            ./series | steplab check exp 5 20"
    )]
    Exp {
        #[command(flatten)]
        series: SeriesArguments,
        /// The sum exactly as it was printed, or a file or folder; with none, standard input is read
        #[arg(value_name = "VALUE|FILE", allow_hyphen_values = true)]
        first: Option<PathBuf>,
        /// More files or folders
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// One flight or several, with x and y on each line
    #[command(after_help = "Example:\n  python3 cannon.py | steplab check cannon --angle 45")]
    Cannon {
        /// The angle at which the ball was meant to be fired [default: the one that fits]
        #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = angle)]
        angle: Option<f64>,
        /// Files or folders; with none, standard input is read
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}
