//! Stores a scene or a whole replay in a URL's fragment. `docs/browser.md` describes the format.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use strum::{IntoStaticStr, VariantArray};

use crate::labs::LabId;
use crate::platform::Progress;
use crate::sim::number::{self, byte_size, excerpt, parse_integer};
use crate::sim::{Context, MAX_STEPS, Named, Result, refuse};
use crate::views::options::Panel;
use crate::views::shell::PanelOptions;
use crate::workbench::lessons::Lesson;
use crate::workbench::{Opened, Replay, Scene, SceneSource, SlideCommand, Workbench};

/// How error messages refer to a link.
const SOURCE: &str = "the link";
const DAMAGED: &str = "its replay is cut short or damaged: get a whole copy of the link";

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Part {
    Replay,
    Lesson,
    Slide,
    Lab,
    Seed,
    Do,
    At,
    Panel,
    Chart,
}

impl Named for Part {
    const KIND: &'static str = "part";
}

/// The URL's fragment: the text after the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub String);

#[derive(Default)]
struct Contents {
    replay: Option<Replay>,
    scene: Scene,
    panel: Option<Panel>,
    chart: Option<String>,
}

impl Link {
    /// Makes a link to the whole workbench and the current panel.
    pub(crate) fn to(workbench: &Workbench, panels: &PanelOptions) -> Result<Self> {
        let mut parts = form_urlencoded::Serializer::new(String::new());
        // A slide sets its own panel.
        let has_panels = !workbench.lecture.is_shown();
        if has_panels && panels.panel == Panel::Explain && !panels.chart.is_empty() {
            parts.append_pair(Part::Chart.name(), &panels.chart);
        } else if has_panels && panels.panel != Panel::Play {
            parts.append_pair(Part::Panel.name(), panels.panel.name());
        }
        // The replay comes last, so that a truncated link is always detected.
        parts.append_pair(Part::Replay.name(), &compress(&Replay::of(workbench))?);
        Ok(Self(parts.finish()))
    }

    /// Recognises text as a link. The address before the `#` is optional, and any quotes or angle
    /// brackets that an email has put around the link are ignored.
    pub(crate) fn in_text(text: &str) -> Option<Self> {
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        let (address, fragment) = text.split_once('#')?;
        let (first_part, _) = fragment.split_once('=')?;
        let is_symlink = Part::from_name(first_part).is_ok()
            && if address.is_empty() {
                // Several lines that start `#seed=7` are more likely a program's output.
                !fragment.contains('\n') || fragment.contains("replay=")
            } else {
                !address.contains('\n')
            };
        is_symlink.then(|| Self(fragment.to_owned()))
    }

    /// Also returns the panel options, if the link asks for a panel or a chart.
    pub(crate) async fn open(&self, progress: &Progress) -> Result<(Opened, Option<PanelOptions>)> {
        let contents = self.read().at(|| SOURCE)?;
        let (earlier, warning) = match contents.replay {
            Some(replay) => {
                let opened = replay.open(SOURCE, progress).await?;
                (Some(opened.workbench), opened.warning)
            }
            None => (None, None),
        };
        let set = contents.scene.set_on(earlier, progress).await;
        let mut workbench = set.at(|| SOURCE)?;

        let mut panels = contents.panel.map(|panel| PanelOptions {
            panel,
            ..PanelOptions::default()
        });
        if let Some(chart) = &contents.chart {
            let panels = panels.get_or_insert_default();
            panels.show_chart(chart, &workbench).at(|| SOURCE)?;
        }
        if panels.is_some() {
            workbench.lecture_command(SlideCommand::Hide)?;
        }
        Ok((Opened { workbench, warning }, panels))
    }

    fn read(&self) -> Result<Contents> {
        // Base64 adds only a third, so no replay within the size limit gives a link this long.
        if self.0.len() > Replay::MAX_BYTES / 2 * 3 {
            return too_large();
        }
        let mut contents = Contents::default();
        contents.scene.source = SceneSource::Link;
        let mut seen = Vec::new();
        // A link that was copied out of a page's source still has its ampersands escaped.
        let fragment = self.0.replace("&amp;", "&");
        for (name, value) in form_urlencoded::parse(fragment.as_bytes()) {
            let part = Part::from_name(&name)?;
            if !seen.contains(&part) {
                seen.push(part);
            } else if part != Part::Do {
                refuse!("“{}” is there twice: leave out one", excerpt(&name));
            }
            contents.set(part, value.trim())?;
        }
        Ok(contents)
    }
}

impl Contents {
    fn set(&mut self, part: Part, value: &str) -> Result {
        let scene = &mut self.scene;
        match part {
            Part::Replay => self.replay = Some(decompress(value)?),
            Part::Lesson => scene.lesson = Some(Lesson::from_name(value)?),
            Part::Slide => scene.slide = Some(parse_integer(value, "a slide", 1..=MAX_STEPS)?),
            Part::Lab => scene.lab = Some(LabId::from_name(value)?),
            Part::Seed => scene.seed = Some(number::seed(value)?),
            Part::Do => scene.actions.extend([value, ";"]),
            Part::At => scene.at = Some(parse_integer(value, "a step", 0..=MAX_STEPS)?),
            Part::Panel => self.panel = Some(Panel::from_name(value)?),
            Part::Chart => self.chart = Some(value.to_owned()),
        }
        Ok(())
    }
}

fn compress(replay: &Replay) -> Result<String> {
    let json = serde_json::to_vec(replay).at(|| SOURCE)?;
    if json.len() > Replay::MAX_BYTES {
        return too_large();
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&json).at(|| SOURCE)?;
    Ok(URL_SAFE_NO_PAD.encode(encoder.finish().at(|| SOURCE)?))
}

fn decompress(text: &str) -> Result<Replay> {
    // An email may wrap a long link, and a sentence may put punctuation after it.
    let letters: String = text.split_whitespace().collect();
    let Ok(compressed) = URL_SAFE_NO_PAD.decode(letters.trim_end_matches(['.', ',', ')', '=']))
    else {
        refuse!("{DAMAGED}");
    };
    let mut json = Vec::new();
    let mut stream = ZlibDecoder::new(compressed.as_slice()).take(Replay::MAX_BYTES as u64 + 1);
    if stream.read_to_end(&mut json).is_err() || json.is_empty() {
        refuse!("{DAMAGED}");
    }
    if json.len() > Replay::MAX_BYTES {
        return too_large();
    }
    Replay::parse(&String::from_utf8_lossy(&json))
}

fn too_large<T>() -> Result<T> {
    let limit = byte_size(Replay::MAX_BYTES);
    refuse!("the replay is larger than the limit of {limit}")
}
