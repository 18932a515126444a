//! Every command and flag. The doc comments in these modules are the text of `--help`.

mod analyses;
mod programs;
mod scenes;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser};

pub(crate) use self::analyses::{AnalysisRequest, ShuffleArguments, Subject};
pub(crate) use self::programs::{ExerciseCommand, GradesArguments, MarkArguments, RecordArguments};
pub(crate) use self::scenes::{ExportArguments, PanelArguments, SceneArguments};
pub(crate) use self::values::{n, x};
use crate::labs::pig::Opponent;
use crate::sim::number;

const EXAMPLES: &str = r#"Examples:
  steplab --lab cannon --seed 7
  steplab exp -20 100
  steplab pig --save game.steplab
  steplab memory --fixed
  steplab run --lab shuffle --seed 7 --do "swap 3" --json
  steplab export --lab cannon --seed 7 --do "aim 45; fire; wait 90" --canvas -o shot.gif
  steplab gallery pictures
  steplab lessons
  steplab export --lesson naive -o naive.pdf
  steplab analyze pig --first optimal --second hold-20
  steplab check exp 2 5 7.0
  steplab completions bash"#;

/// Step, rewind and explain five classic exercises. With no command, opens the window.
#[derive(Debug, Parser)]
#[command(name = "steplab", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub scene: SceneArguments,
    #[command(flatten)]
    pub panel: PanelArguments,
}

#[derive(Debug, Args)]
pub(crate) struct GameArguments {
    /// The random seed for the dice or the deal [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Keep a replay of the game, finished or not
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Subcommand {
    /// Sum the series for e^x, asking for what is missing
    #[command(after_help = "Example:\n  steplab exp -20 100")]
    Exp {
        /// From -1000 to 1000
        #[arg(value_parser = x, allow_hyphen_values = true)]
        x: Option<f64>,
        /// The highest power, up to 10000
        #[arg(value_parser = n, allow_negative_numbers = true)]
        n: Option<usize>,
    },
    /// Play Pig in the terminal
    #[command(after_help = "Example:\n  steplab pig --seed 7 --save game.steplab")]
    Pig {
        #[command(flatten)]
        game: GameArguments,
        /// hold-N, optimal or person [default: hold-20]
        #[arg(long, value_name = "NAME", value_parser = Opponent::parse)]
        opponent: Option<Opponent>,
    },
    /// Play Memory in the terminal
    #[command(after_help = "Example:\n  steplab memory --fixed")]
    Memory {
        #[command(flatten)]
        game: GameArguments,
        /// Use the fixed table, not a random deal
        #[arg(long)]
        fixed: bool,
    },
    /// Print the state of a scene
    #[command(after_help = "Example:\n  steplab run --lab shuffle --seed 7 --do \"swap 3\" --json")]
    Run {
        #[command(flatten)]
        scene: SceneArguments,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// Also write the scene as a replay
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
    },
    /// Record your own Java, C++, C or Python program, line by line
    #[command(after_help = "Examples:\n  steplab record Pig.java\n  \
        steplab record shuffle.cpp --keys \"space 20; esc\" --save shuffle.steplab")]
    Record(RecordArguments),
    /// Play your own program, or a class's, against an exercise's rules (exit code 0 pass, 1 fault, 3 unsure)
    #[command(after_help = "Examples:\n  steplab mark pig Pig.java\n  \
        steplab mark memory --class submissions.zip --out feedback")]
    Mark(MarkArguments),
    /// Read a gradebook, decide its points, and send the grades and the feedback back
    #[command(
        after_help = "Examples:\n  steplab grades feedback --set ada style 2 --remark \"Clear names\"\n  \
        steplab grades feedback --into canvas.csv -o filled.csv\n  \
        steplab grades feedback --feedback -o feedback.zip"
    )]
    Grades(GradesArguments),
    /// Make, check or pack an exercise of your own
    #[command(subcommand)]
    Exercise(ExerciseCommand),
    /// Show which compilers were found, whether programs are confined, and how to add what is missing
    #[command(after_help = "Example:\n  steplab doctor")]
    Doctor {
        /// Print one JSON array
        #[arg(long)]
        json: bool,
    },
    /// Write a scene as a picture, an animation, slides or a table; needs no display
    #[command(
        after_help = "Example:\n  steplab export --lab shuffle --seed 7 --do \"swap 5\" \
                      --canvas -o shuffle.svg"
    )]
    Export(ExportArguments),
    /// Draw every lab in mid-play; needs no display
    #[command(after_help = "Example:\n  steplab gallery pictures")]
    Gallery {
        /// The folder to fill
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// List the lessons
    #[command(after_help = "Example:\n  steplab lessons --json")]
    Lessons {
        /// Print one JSON array
        #[arg(long)]
        json: bool,
    },
    /// Explain a lab's numbers
    #[command(after_help = "Example:\n  steplab analyze exp -20 100")]
    Analyze {
        #[command(subcommand)]
        question: AnalysisRequest,
        /// Print one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// Judge what your own program printed (exit code 0 pass, 1 fault, 3 unsure)
    #[command(after_help = "Example:\n  java Shuffle.java | steplab check shuffle")]
    Check {
        #[command(subcommand)]
        subject: Subject,
        /// Print one JSON object for each input
        #[arg(long, global = true)]
        json: bool,
        /// Print a mark sheet
        #[arg(long, global = true, conflicts_with = "json")]
        csv: bool,
    },
    /// Print a script that completes steplab's commands in a shell
    #[command(after_help = "Example:\n  source <(steplab completions bash)")]
    Completions { shell: clap_complete::Shell },
}
