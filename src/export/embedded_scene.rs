//! The scene inside a PNG or SVG, from which the figure can be made again.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{HeadlessRenderer, SCENE_KEY};
use crate::sim::{Context, Result, refuse};
use crate::views::Figure;
use crate::views::dialogs::Format;
use crate::workbench::background::Progress;
use crate::workbench::{Opened, Replay, files};

const LARGEST_PICTURE: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct EmbeddedScene<R> {
    figure: Figure,
    replay: R,
}

impl EmbeddedScene<Replay> {
    pub(crate) fn text(renderer: &HeadlessRenderer) -> Result<String> {
        serde_json::to_string(&Self {
            figure: renderer.figure.clone(),
            replay: Replay::of(&renderer.workbench),
        })
        .at(|| "the scene")
    }
}

fn text_in_png(bytes: Vec<u8>) -> Option<String> {
    let reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .ok()?;
    let chunk = reader
        .info()
        .utf8_text
        .iter()
        .find(|chunk| chunk.keyword == SCENE_KEY && !chunk.compressed)?;
    chunk.get_text().ok()
}

fn text_in_svg(document: &str) -> Option<String> {
    let (_, rest) = document.split_once(&format!(r#"<metadata id="{SCENE_KEY}">"#))?;
    Some(
        quick_xml::escape::unescape(rest.split_once("</metadata>")?.0)
            .ok()?
            .into_owned(),
    )
}

fn read(text: Option<String>) -> Result<(Replay, Option<Figure>)> {
    let Some(text) = text else {
        refuse!("this picture holds no scene: only those that steplab exported do")
    };
    let embedded_scene: EmbeddedScene<serde_json::Value> =
        serde_json::from_str(&text).at(|| "the scene in this picture is damaged")?;
    Ok((
        Replay::parse(&embedded_scene.replay.to_string())?,
        Some(embedded_scene.figure),
    ))
}

/// Opens a replay, or a picture that holds one. A picture also tells how it was drawn.
pub(crate) fn open(path: &Path, progress: &Progress) -> Result<(Opened, Option<Figure>)> {
    let (replay, figure) =
        match Format::of(path) {
            Ok(Format::Png) => read(text_in_png(files::read_bytes(path, LARGEST_PICTURE)?))
                .at(|| path.display())?,
            Ok(Format::Svg) => read(text_in_svg(&files::read_text(path, LARGEST_PICTURE)?))
                .at(|| path.display())?,
            _ => (Replay::read(path)?, None),
        };
    Ok((replay.open(&path.display().to_string(), progress)?, figure))
}
