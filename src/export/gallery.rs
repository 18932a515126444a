//! Exports a picture of every lab in use. Each lab's view chooses the scenes to show.

use super::options::{ExportOptions, Figure, Format};
use crate::labs::LabId;
use crate::platform::{Folder, MayReplace, Progress};
use crate::sim::{Named, Result};
use crate::views::labs::{GalleryScene, LabViews};
use crate::workbench::{Scene, Workbench};

const SEED: u64 = 7;

pub(super) fn set_up(lab: LabId, scene: &GalleryScene) -> Result<(Workbench, Figure)> {
    let actions = scene.actions.to_owned();
    let workbench = Scene {
        lab: Some(lab),
        seed: Some(SEED),
        actions,
        ..Scene::default()
    }
    .set()?;
    let mut figure = Figure::default();
    figure.preferences.theme = scene.theme;
    figure.panels.panel = scene.panel;
    if let Some(chart) = scene.chart {
        figure.panels.show_chart(chart, &workbench)?;
    }
    Ok((workbench, figure))
}

/// Returns the names of the files written.
pub(crate) async fn write(folder: &Folder, progress: &Progress) -> Result<Vec<String>> {
    folder.create()?;
    let mut written = Vec::new();
    for &lab in LabId::ALL {
        for scene in LabViews::default().get(lab).gallery() {
            let (workbench, figure) = set_up(lab, &scene)?;
            let options = ExportOptions {
                figure,
                ..ExportOptions::default()
            };
            let file = folder.file(scene.file_name);
            let may_replace = MayReplace::OwnOutput(Format::of(&file)?.kind());
            written.push(super::write(workbench, &options, &file, may_replace, progress).await?);
        }
    }
    Ok(written)
}
