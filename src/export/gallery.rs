//! A picture of every lab in mid-play. Each lab's view chooses its own.

use super::options::{ExportOptions, Figure, Format};
use crate::labs::LabId;
use crate::platform::{Folder, MayReplace, Progress};
use crate::sim::{Named, Result};
use crate::views::labs::{GalleryScene, LabViews};
use crate::workbench::{Scene, Workbench};

const SEED: u64 = 7;

/// The scene of an exhibit, and how to draw it.
pub(super) fn set_up(lab: LabId, exhibit: &GalleryScene) -> Result<(Workbench, Figure)> {
    let actions = exhibit.actions.to_owned();
    let workbench = Scene {
        lab: Some(lab),
        seed: Some(SEED),
        actions,
        ..Scene::default()
    }
    .set()?;
    let mut figure = Figure::default();
    figure.preferences.theme = exhibit.theme;
    figure.panels.panel = exhibit.panel;
    if let Some(chart) = exhibit.chart {
        figure.panels.show_chart(chart, &workbench)?;
    }
    Ok((workbench, figure))
}

/// The moment that stands for a lab on the home page.
pub(crate) fn first_scene(lab: LabId) -> Result<Workbench> {
    match LabViews::default().get(lab).gallery().first() {
        Some(exhibit) => Ok(set_up(lab, exhibit)?.0),
        None => Ok(Workbench::new(SEED, lab)),
    }
}

/// Gives the names of the files written.
pub(crate) async fn write(folder: &Folder, progress: &Progress) -> Result<Vec<String>> {
    folder.create()?;
    let mut written = Vec::new();
    for &lab in LabId::ALL {
        for exhibit in LabViews::default().get(lab).gallery() {
            let (workbench, figure) = set_up(lab, &exhibit)?;
            let options = ExportOptions {
                figure,
                ..ExportOptions::default()
            };
            let file = folder.file(exhibit.file_name);
            let may_replace = MayReplace::OwnOutput(Format::of(&file)?.kind());
            written.push(super::write(workbench, &options, &file, may_replace, progress).await?);
        }
    }
    Ok(written)
}
