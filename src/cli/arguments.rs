//! Every command and flag. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser};

use crate::labs::LabId;
use crate::labs::cannon::AIMS;
use crate::labs::exp::{Method, N_LIMITS, X_LIMITS};
use crate::labs::listings::Language;
use crate::labs::memory::PAIR_LIMITS;
use crate::labs::pig::{Opponent, Strategy};
use crate::labs::shuffle::analysis::MAX_TRIALS;
use crate::labs::shuffle::{Algorithm, SIZE_LIMITS};
use crate::sim::{MAX_STEPS, Named, Result, number, one_of};
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::workbench::lessons::Lesson;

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

/// As in `light or dark`.
fn names_of<T: Named>() -> String {
    one_of(T::ALL.iter().map(|choice| choice.name()))
}

/// The long help of `--do`.
fn actions_help() -> String {
    let mut lines = vec![
        "Actions, with `;` between them:".to_owned(),
        "  all      wait TICKS, new".to_owned(),
    ];
    for lab in LabId::ALL {
        // Not every terminal can show an ellipsis.
        let usage = lab.profile().usage.replace('…', "...");
        lines.push(format!("  {:<8} {usage}", lab.name()));
    }
    lines.join("\n")
}

pub(crate) fn x(text: &str) -> Result<f64> {
    number::real_in(text, "x", X_LIMITS)
}

pub(crate) fn n(text: &str) -> Result<usize> {
    number::whole_in(text, "n", N_LIMITS)
}

fn step(text: &str) -> Result<usize> {
    number::whole_in(text, "a step", 0..=MAX_STEPS)
}

fn slide(text: &str) -> Result<usize> {
    number::whole_in(text, "a slide", 1..=MAX_STEPS)
}

fn size(text: &str) -> Result<usize> {
    number::whole_in(text, "the size", SIZE_LIMITS)
}

fn trials(text: &str) -> Result<usize> {
    number::whole_in(text, "trials", 1..=MAX_TRIALS)
}

fn pairs(text: &str) -> Result<usize> {
    number::whole_in(text, "pairs", PAIR_LIMITS)
}

fn angle(text: &str) -> Result<f64> {
    number::real_in(text, "the angle", 0.0..=(AIMS - 1) as f64)
}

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

#[derive(Debug, Default, PartialEq, Args)]
pub(crate) struct SceneArguments {
    /// A .steplab replay, a link, or a PNG, SVG or page that steplab made
    pub file: Option<PathBuf>,
    /// A lesson, in place of a file: `steplab lessons` lists them
    #[arg(long, value_name = "NAME", value_parser = Lesson::from_name, conflicts_with = "file")]
    pub lesson: Option<Lesson>,
    /// Show this slide of the file or the lesson, counted from 1
    #[arg(long, value_name = "K", value_parser = slide, allow_negative_numbers = true)]
    pub slide: Option<usize>,
    #[arg(long, help = names_of::<LabId>(), value_parser = LabId::from_name)]
    pub lab: Option<LabId>,
    /// Everything random follows from this number [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Actions to apply after the file's own, as in "aim 45; fire; wait 40"
    #[arg(long = "do", value_name = "ACTIONS", long_help = actions_help())]
    pub actions: Vec<String>,
    /// Then go to this step
    #[arg(long, value_name = "STEP", value_parser = step, allow_negative_numbers = true)]
    pub at: Option<usize>,
    /// A shuffle of your own, written in Rhai
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// The output of a program that prints its array after each swap
    #[arg(long, value_name = "FILE", conflicts_with = "script")]
    pub trace: Option<PathBuf>,
}

#[derive(Debug, Default, PartialEq, Args)]
pub(crate) struct PanelArguments {
    /// The side panel to open: play, debug, explain or check
    #[arg(long, value_parser = Panel::from_name)]
    pub panel: Option<Panel>,
    /// One of the lab's Explain charts, by its name in the window
    #[arg(long, value_name = "NAME", conflicts_with = "panel")]
    pub chart: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct GameArguments {
    /// The dice or the deal follow from this number [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Keep a replay of the game, finished or not
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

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

#[derive(Debug, Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct ExportArguments {
    #[command(flatten)]
    pub scene: SceneArguments,
    /// The file to write: .png, .svg, .gif, .pdf or .csv
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The lab or its chart alone, not the whole workbench
    #[arg(long)]
    pub canvas: bool,
    /// With --canvas, add the debugger's marks
    #[arg(long)]
    pub marks: bool,
    /// Give the picture the shape 16:9
    #[arg(long)]
    pub wide: bool,
    /// Words to put under the picture
    #[arg(long, value_name = "TEXT")]
    pub caption: Option<String>,
    /// Keep the replay, with its notes and scripts, out of a PNG or SVG
    #[arg(long)]
    pub no_scene: bool,
    /// Pixels for each point [default: 1]
    #[arg(long, value_name = "S", value_parser = number::parse, allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// light or dark [default: light]
    #[arg(long, value_name = "T", value_parser = Theme::from_name)]
    pub theme: Option<Theme>,
    /// That of the listings: java, c++ or python [default: java]
    #[arg(long, value_name = "NAME", value_parser = Language::from_name)]
    pub language: Option<Language>,
    /// The first step of an animation, which ends at the scene's step [default: 0]
    #[arg(long, value_name = "STEP", value_parser = step, allow_negative_numbers = true)]
    pub from: Option<usize>,
    /// Write an animation as numbered pictures: OUT-0001.png and so on
    #[arg(long)]
    pub frames: bool,
    #[command(flatten)]
    pub panel: PanelArguments,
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
        question: Question,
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
    /// The trials follow from this number [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = number::seed)]
    pub seed: Option<u64>,
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Question {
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
