//! The scene embedded in a PNG or SVG, from which steplab can recreate the picture.

use std::io::Cursor;

use serde::{Deserialize, Serialize};

use super::link::Link;
use super::options::{Embedded, Figure, Format};
use super::{SCENE_KEY, page};
use crate::platform::{File, Progress};
use crate::sim::{Context, Result, refuse};
use crate::views::shell::UiState;
use crate::workbench::{Opened, Replay, SaveOptions, Workbench};

const MAX_PICTURE_BYTES: usize = 64 << 20;
/// An embedded scene always starts within this many bytes of the start of the file.
const HEADER_BYTES: usize = 1 << 10;

/// Embedded in a numbered frame that has no scene, so that a later export knows it may replace it.
pub(super) const NO_SCENE: &str = "null";

/// `R` is a [`Replay`], or raw JSON whose version has not been checked yet.
#[derive(Serialize, Deserialize)]
struct EmbeddedScene<R> {
    figure: Figure,
    replay: R,
}

/// Names the frame that holds the scene, when the scene is too long to repeat in every frame.
#[derive(Serialize, Deserialize)]
struct Reference {
    scene_in: String,
}

pub(super) fn reference_to(holder: &File) -> Result<String> {
    let reference = Reference {
        scene_in: holder.name(),
    };
    serde_json::to_string(&reference).at(|| "the scene")
}

/// Whether steplab exported this PNG or SVG.
pub(super) fn is_our_picture(file: &File) -> bool {
    let header = file.start(HEADER_BYTES).unwrap_or_default();
    let header = String::from_utf8_lossy(&header);
    header.contains(&format!("iTXt{SCENE_KEY}")) || header.contains(&svg_tag())
}

fn svg_tag() -> String {
    format!(r#"<metadata id="{SCENE_KEY}">"#)
}

/// The JSON to embed in a picture, or `None` if nothing should be embedded.
pub(super) fn text(
    workbench: &Workbench,
    figure: &Figure,
    embeds: Embedded,
) -> Result<Option<String>> {
    let mut figure = figure.clone();
    let is_slide = workbench.lecture.is_shown() && !figure.canvas;
    let copy = match embeds {
        Embedded::Replay => Some(workbench.copy_for_saving(&SaveOptions::default())?),
        Embedded::Moment if !is_slide => {
            figure.panels.labs.reset_all_but(workbench.lab);
            workbench.copy_for_picture(&mut figure.panels.compared_branch)?
        }
        Embedded::Moment | Embedded::Nothing => None,
    };
    let scene = copy.map(|copy| EmbeddedScene {
        figure,
        replay: Replay::of(&copy),
    });
    let text = scene.map(|scene| serde_json::to_string(&scene));
    text.transpose().at(|| "the scene")
}

/// Opens a link. Its panel options are returned in a `Figure`, to match [`open`].
pub(crate) async fn open_link(
    link: &Link,
    progress: &Progress,
) -> Result<(Opened, Option<Figure>)> {
    let (opened, panels) = link.open(progress).await?;
    let figure = panels.map(|panels| Figure {
        panels,
        ..Figure::default()
    });
    Ok((opened, figure))
}

/// Whether the file is a picture or a page, which saving a plain replay over it would destroy.
pub(crate) fn embeds_replay(file: &File) -> bool {
    Format::of(file).is_ok_and(Format::is_picture) || page::is_page(file)
}

/// Opens a replay, or a picture or page that holds one. Also returns how a picture was drawn.
pub(crate) async fn open(file: &File, progress: &Progress) -> Result<(Opened, Option<Figure>)> {
    let source = file.to_string();
    let text = match Format::of(file) {
        Ok(Format::Png) => text_in_png(file.read_bytes(MAX_PICTURE_BYTES)?),
        Ok(Format::Svg) => text_in_svg(&file.read_text(MAX_PICTURE_BYTES)?),
        Ok(Format::Gif | Format::Pdf) => {
            refuse!(
                "{file} holds no replay: of the files that steplab exports, only a PNG or an SVG can"
            )
        }
        _ if page::is_page(file) => {
            return open_link(&page::link_in(file)?, progress).await.at(|| file);
        }
        _ => return Ok((Replay::read(file)?.open(&source, progress).await?, None)),
    };
    let EmbeddedScene { mut figure, replay } = parse(text).at(|| file)?;
    let mut opened = replay.open(&source, progress).await?;

    let mut trial = UiState::new(figure.preferences, opened.workbench.lab);
    if let Err(error) = trial.set_panel_options(&figure.panels) {
        figure.panels.chart.clear();
        opened
            .warning
            .get_or_insert(format!("{file}: {error}, so its first chart is used"));
    }
    Ok((opened, Some(figure)))
}

fn text_in_png(bytes: Vec<u8>) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let mut chunks = reader.info().utf8_text.iter();
    let chunk = chunks.find(|chunk| chunk.keyword == SCENE_KEY && !chunk.compressed)?;
    chunk.get_text().ok()
}

fn text_in_svg(document: &str) -> Option<String> {
    let (_, rest) = document.split_once(&svg_tag())?;
    let (escaped, _) = rest.split_once("</metadata>")?;
    Some(quick_xml::escape::unescape(escaped).ok()?.into_owned())
}

fn parse(text: Option<String>) -> Result<EmbeddedScene<Replay>> {
    let Some(text) = text.filter(|text| text != NO_SCENE) else {
        refuse!(
            "this picture holds no scene: open the replay that it came from, or export it again with --with-replay"
        );
    };
    if let Ok(Reference { scene_in }) = serde_json::from_str(&text) {
        refuse!("this scene was too long to go into every frame: open the last, {scene_in}");
    }
    let scene: EmbeddedScene<Box<serde_json::value::RawValue>> =
        serde_json::from_str(&text).at(|| "the scene in this picture is damaged")?;
    Ok(EmbeddedScene {
        figure: scene.figure,
        replay: Replay::parse(scene.replay.get())?,
    })
}
