//! The `.steplab` file. `docs/replay-format.md` describes it.

mod lab_record;
mod migrations;
#[cfg(not(target_arch = "wasm32"))]
mod replacing;
mod serializable;
mod unique_names;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::lab_record::LabRecord;
pub(crate) use self::serializable::SerializableWorkbench;
use self::unique_names::unique_names;
use super::lecture::Slide;
use super::long_work::LongWork;
use super::{SlideCommand, Workbench};
use crate::labs::LabId;
use crate::platform::{
    ContentHash, File, FileKind, KnownFile, MayReplace, Progress, WriteResult, write_file,
};
use crate::sim::number::excerpt;
use crate::sim::{Context, Error, Named, Result, ScriptKind, ScriptLibrary, UserScript, refuse};
use crate::trace::Sources;

const MAX_BYTES: usize = 16 << 20;
/// Scripts and traces must leave this much of the file free for future actions.
const BYTES_RESERVED_FOR_ACTIONS: usize = 1 << 20;
const FORMAT: &str = "steplab";
const VERSION: u64 = 5;
const FORMAT_HINT: &str = r#"a replay is JSON that starts {"format": "steplab", "version": 5"#;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Replay {
    format: String,
    version: u64,
    pub seed: u64,
    #[serde(default)]
    lab: Option<String>,
    #[serde(default, deserialize_with = "unique_names")]
    labs: BTreeMap<String, LabRecord>,
    #[serde(default, deserialize_with = "unique_names")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    scripts: BTreeMap<String, String>,
    #[serde(default, deserialize_with = "unique_names")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    traces: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draft: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    program_draft: Option<Sources>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slides: Vec<Slide>,
    /// The current slide, counting from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slide: Option<usize>,
}

/// The fields that every version of the format has. They are checked before the rest is parsed.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
}

#[derive(Debug)]
pub(crate) struct Opened {
    pub workbench: Workbench,
    /// Set if replaying the actions gives a different checksum from the saved one.
    pub warning: Option<String>,
}

/// Replaces the Rust type names in serde's message with words that a user knows.
fn readable_error(error: &serde_json::Error) -> String {
    let text = error
        .to_string()
        .replace("expected f64", "expected a number");
    text.replace("expected usize", "expected a whole number")
        .replace("expected u64", "expected a whole number")
}

fn texts_by_name(library: &ScriptLibrary, kind: ScriptKind) -> BTreeMap<String, String> {
    library
        .listings()
        .filter(|script| script.kind == kind)
        .map(|script| (script.name.clone(), script.text.clone()))
        .collect()
}

impl Replay {
    pub(crate) const MAX_BYTES: usize = MAX_BYTES;

    pub(crate) fn of(workbench: &Workbench) -> Self {
        let mut labs = BTreeMap::new();
        for &lab in LabId::ALL {
            let record = LabRecord::of(workbench.history_of(lab));
            labs.extend(record.map(|record| (lab.name().to_owned(), record)));
        }
        let lecture = &workbench.lecture;
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            seed: workbench.seed,
            lab: Some(workbench.lab.name().to_owned()),
            labs,
            scripts: texts_by_name(&workbench.scripts, ScriptKind::Script),
            traces: texts_by_name(&workbench.scripts, ScriptKind::Trace),
            draft: workbench.scripts.draft().map(str::to_owned),
            program_draft: workbench
                .program_draft()
                .map(|it| Sources::clone(&it.sources)),
            slides: lecture
                .slides()
                .iter()
                .map(|slide| Slide::clone(slide))
                .collect(),
            slide: lecture.is_shown().then(|| lecture.index() + 1),
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            refuse!("the file is empty");
        }
        if !text.trim_start().starts_with('{') {
            refuse!("this is not a steplab replay: {FORMAT_HINT}");
        }
        let header: Header = match serde_json::from_str(text) {
            Ok(header) => header,
            Err(error) if error.is_eof() => {
                refuse!(
                    "the file is cut off at line {}: get a complete copy of it",
                    error.line()
                )
            }
            Err(error) => refuse!("the JSON is damaged: {error}"),
        };
        if header.format.is_none_or(|format| format != FORMAT) {
            refuse!("this is not a steplab replay: {FORMAT_HINT}");
        }
        match header.version.and_then(|version| version.as_u64()) {
            Some(1..=VERSION) => {
                let replay: Self = serde_json::from_str(text)
                    .map_err(|error| readable_error(&error))
                    .at(|| "the replay is damaged")?;
                replay.migrated()
            }
            Some(version) if version > VERSION => refuse!(
                "the file has format version {version}, from a newer steplab; this one reads \
                 up to version {VERSION}: update steplab"
            ),
            _ => refuse!("the format's version is missing or not valid: {FORMAT_HINT}"),
        }
    }

    pub(crate) fn read(file: &File) -> Result<Self> {
        Self::parse(&file.read_text(MAX_BYTES)?).at(|| file)
    }

    fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self).at(|| "the replay")? + "\n")
    }

    /// Fails if the replay is so close to the size limit that more actions might not fit.
    pub(super) fn check_room_for_actions(&self) -> Result {
        if self.json()?.len() + BYTES_RESERVED_FOR_ACTIONS > MAX_BYTES {
            refuse!(
                "adding this would bring the replay too close to its limit of {} MB: save the \
                 workbench, and start a new one",
                MAX_BYTES >> 20
            );
        }
        Ok(())
    }

    pub(crate) fn text(&self) -> Result<String> {
        let text = self.json()?;
        if text.len() > MAX_BYTES {
            refuse!(
                "the replay would exceed the limit of {} MB: delete some branches",
                MAX_BYTES >> 20
            );
        }
        Ok(text)
    }

    pub(crate) fn save(&self, file: &File, may_replace: MayReplace) -> WriteResult<KnownFile> {
        if let Some(kind @ (FileKind::Png | FileKind::Svg)) = FileKind::by_name(file) {
            let advice = "end a replay's name with .steplab, or export a picture";
            return Err(Error::new(format!("{file} is the name of {kind}: {advice}")).into());
        }
        let text = self.text().at(|| file)?;
        write_file(file, text.as_bytes(), may_replace)?;
        Ok(KnownFile {
            file: file.clone(),
            content_hash: ContentHash::of_bytes(text.as_bytes()),
        })
    }

    /// The names of the labs that have a saved history.
    pub(crate) fn lab_names(&self) -> impl Iterator<Item = &str> {
        self.labs.keys().map(String::as_str)
    }

    /// Replays every action, and leaves the workbench paused at the step where it was saved.
    /// `source` is the name to use for the file in messages.
    pub(crate) async fn open(&self, source: &str, progress: &Progress) -> Result<Opened> {
        let work = LongWork::begin(Duration::ZERO, progress);
        let mut workbench = Workbench::new(self.seed, LabId::default());
        workbench.scripts = self.script_library().at(|| source)?;
        progress.expect(self.labs.values().map(LabRecord::action_count).sum());

        let mut played = Vec::new();
        let mut mismatched_labs = Vec::new();
        for (name, record) in &self.labs {
            workbench.lab = LabId::from_name(name).at(|| source)?;
            if played.contains(&workbench.lab) {
                refuse!("{source}: the lab {name} is listed twice");
            }
            played.push(workbench.lab);
            record
                .play(&mut workbench, &work)
                .await
                .at(|| format!("{source}: {name}"))?;
            if record.differs_from(workbench.history()) {
                mismatched_labs.push(name.as_str());
            }
        }
        if let Some(name) = &self.lab {
            workbench.lab = LabId::from_name(name).at(|| source)?;
        }
        self.load_lecture(&mut workbench).at(|| source)?;
        if let Some(sources) = &self.program_draft {
            sources.check().at(|| format!("{source}: program_draft"))?;
            workbench.restore_program_draft(sources.clone());
        }
        workbench.playback.pause();
        workbench.time_to_open = work.stopwatch.elapsed();

        let warning = (!mismatched_labs.is_empty()).then(|| {
            format!(
                "{source}: {} comes out differently than when it was saved (the checksum does \
                 not match). If you edited the file, delete its checksum",
                mismatched_labs.join(" and ")
            )
        });
        Ok(Opened { workbench, warning })
    }

    fn load_lecture(&self, workbench: &mut Workbench) -> Result {
        let (lecture, histories) = workbench.lecture_and_histories();
        for (slide, number) in self.slides.iter().zip(1..) {
            let history = &histories[slide.lab as usize];
            lecture
                .load(slide.clone(), history)
                .at(|| format!("slide {number}"))?;
        }
        let Some(number) = self.slide else {
            return Ok(());
        };
        let Some(index) = number.checked_sub(1) else {
            refuse!("slides count from 1");
        };
        // Showing a slide seeks to its step, so restore the saved position afterwards, if any.
        let lab = lecture.slide(index)?.lab;
        let record = self
            .labs
            .get(lab.name())
            .filter(|record| record.has_position());
        let history = workbench.history_of(lab);
        let (branch, step) = (history.tree().current(), history.step());
        workbench.lecture_command(SlideCommand::Show(index))?;
        if record.is_some() {
            workbench.history_mut().switch_branch(branch)?;
            workbench.pause_at(step);
        }
        Ok(())
    }

    fn script_library(&self) -> Result<ScriptLibrary> {
        let mut library = ScriptLibrary::default();
        let texts_by_kind = [
            (ScriptKind::Script, &self.scripts),
            (ScriptKind::Trace, &self.traces),
        ];
        for (kind, texts) in texts_by_kind {
            for (name, text) in texts {
                let script = UserScript {
                    name: name.clone(),
                    kind,
                    text: text.clone(),
                };
                library
                    .insert(script)
                    .at(|| format!("script `{}`", excerpt(name)))?;
            }
        }
        library.set_draft(self.draft.clone());
        Ok(library)
    }
}
