//! A picture of every lab in mid-play.

use std::path::Path;

use crate::labs::LabId;
use crate::sim::{Context, Result};
use crate::views::dialogs::ExportForm;
use crate::views::{Choices, Figure, Panel, Preferences, Theme};
use crate::workbench::background::Progress;
use crate::workbench::{Scene, Workbench};

const SEED: u64 = 7;
const PIG: &str = "dice 5 6 4 3 6; roll; roll; roll; roll; roll; hold; wait 999; dice 4 3; roll; roll; hold; wait 999; \
                   dice 6 2 5 6; roll; roll; roll; roll; hold; wait 999; dice 3 6 2 5; roll; roll; roll; roll";
const MEMORY: &str = "table fixed; flip 1 1; flip 1 2; wait 80; flip 1 3; flip 3 2; flip 4 2; flip 1 1; flip 2 2; flip 4 4; \
                      flip 3 4; flip 2 3; wait 24";
const CANNON: &str = "wait 2; fire; wait 77; fire; wait 60";
const CANNON_WIN: &str = "wait 2; fire; wait 77; fire; wait 200";

pub(super) struct Exhibit {
    name: &'static str,
    lab: LabId,
    actions: &'static str,
    panel: Panel,
    chart: &'static str,
    theme: Theme,
}

const fn exhibit(name: &'static str, lab: LabId, actions: &'static str, panel: Panel) -> Exhibit {
    Exhibit {
        name,
        lab,
        actions,
        panel,
        chart: "",
        theme: Theme::Light,
    }
}

pub(super) const EXHIBITS: &[Exhibit] = &[
    exhibit("exp.png", LabId::Exp, "x 3; n 0; term 5", Panel::Play),
    exhibit("pig.png", LabId::Pig, PIG, Panel::Play),
    exhibit("memory.png", LabId::Memory, MEMORY, Panel::Play),
    exhibit("shuffle.png", LabId::Shuffle, "swap 8; line", Panel::Debug),
    exhibit("cannon.png", LabId::Cannon, CANNON, Panel::Play),
    exhibit(
        "explain-exp.png",
        LabId::Exp,
        "x -20; n 100",
        Panel::Explain,
    ),
    exhibit(
        "explain-shuffle.png",
        LabId::Shuffle,
        "algorithm naive; swap 3",
        Panel::Explain,
    ),
    Exhibit {
        theme: Theme::Dark,
        ..exhibit(
            "explain-cannon.png",
            LabId::Cannon,
            "aim 65; fire; wait 60",
            Panel::Explain,
        )
    },
    Exhibit {
        chart: "Thresholds",
        ..exhibit("explain-pig.png", LabId::Pig, PIG, Panel::Explain)
    },
    exhibit("cannon.gif", LabId::Cannon, CANNON_WIN, Panel::Play),
];

impl Exhibit {
    pub(crate) fn scene(&self) -> Result<(Workbench, Figure)> {
        let workbench = Scene {
            lab: Some(self.lab),
            seed: Some(SEED),
            actions: self.actions.to_owned(),
            ..Scene::default()
        }
        .set()?;
        let preferences = Preferences {
            theme: self.theme,
            ..Preferences::default()
        };
        Ok((
            workbench,
            Figure {
                preferences,
                choices: Choices {
                    panel: self.panel,
                    chart: self.chart.to_owned(),
                    ..Choices::default()
                },
                ..Figure::default()
            },
        ))
    }
}

/// Returns the files written.
pub(crate) fn write(folder: &Path, progress: &Progress) -> Result<Vec<String>> {
    std::fs::create_dir_all(folder)
        .at(|| format!("{}: the folder cannot be made", folder.display()))?;
    let written = EXHIBITS.iter().map(|exhibit| {
        let (workbench, figure) = exhibit.scene()?;
        super::write(
            workbench,
            &ExportForm {
                figure,
                from: 0,
                frames: false,
            },
            &folder.join(exhibit.name),
            progress,
        )
    });
    written.collect()
}
