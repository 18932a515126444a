//! The flags that describe a scene, and how to export it.

use std::path::PathBuf;

use clap::Args;

use super::values::{actions_help, names_of, slide, step};
use crate::labs::LabId;
use crate::sim::{Named, number};
use crate::trace::Language;
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::workbench::lessons::Lesson;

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
    /// The seed for everything random [default: a fresh one]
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
    /// With --canvas, add the debugger's overlays
    #[arg(long)]
    pub marks: bool,
    /// Give the picture the shape 16:9
    #[arg(long)]
    pub wide: bool,
    /// Words to put under the picture
    #[arg(long, value_name = "TEXT")]
    pub caption: Option<String>,
    /// Put nothing in a PNG or SVG but the picture, so that steplab cannot open it
    #[arg(long)]
    pub no_scene: bool,
    /// Put the whole replay in a PNG or SVG, with its slides, scripts and hidden cards
    #[arg(long, conflicts_with = "no_scene")]
    pub with_replay: bool,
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
