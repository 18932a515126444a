//! The `.steplab` file. `docs/replay-format.md` describes it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::background::Progress;
use super::{LabId, Workbench, files};
use crate::sim::number::excerpt;
use crate::sim::{
    Bookmark, Breakpoints, Context, ListingKind, Named, Result, ScriptLibrary, Track, refuse,
    split_actions,
};

pub(crate) const MAX_REPLAY_BYTES: usize = 16 << 20;
const FORMAT: &str = "steplab";
const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Replay {
    format: String,
    version: u64,
    pub seed: u64,
    #[serde(default)]
    pub lab: Option<String>,
    #[serde(default)]
    labs: BTreeMap<String, LabRecord>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    scripts: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    traces: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draft: Option<String>,
}

/// A lab's first branch, and everything else about the lab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LabRecord {
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<Bookmark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    branches: Vec<BranchRecord>,
    branch: usize,
    step: Option<usize>,
    #[serde(skip_serializing_if = "Breakpoints::is_empty")]
    breakpoints: Breakpoints,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    loop_range: Option<(usize, usize)>,
    checksum: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BranchRecord {
    #[serde(default)]
    parent: usize,
    at: usize,
    #[serde(default)]
    actions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<Bookmark>,
}

/// What every version of the format starts with.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
}

#[derive(Debug)]
pub(crate) struct Opened {
    pub workbench: Workbench,
    /// Set if the replay comes out differently than when it was saved.
    pub warning: Option<String>,
}

fn checksum(track: &dyn Track) -> String {
    format!("{:016x}", track.checksum())
}

impl LabRecord {
    fn of(track: &dyn Track) -> Self {
        let branches = track
            .branches()
            .into_iter()
            .enumerate()
            .filter_map(|(index, branch)| {
                let (actions, bookmarks) =
                    (track.transcript(index), track.own_bookmarks(index).to_vec());
                Some(BranchRecord {
                    parent: branch.parent?,
                    at: branch.fork,
                    actions,
                    bookmarks,
                })
            });
        Self {
            actions: track.transcript(0),
            bookmarks: track.own_bookmarks(0).to_vec(),
            branches: branches.collect(),
            branch: track.branch(),
            step: Some(track.step()),
            breakpoints: track.breakpoints().clone(),
            loop_range: track.loop_range(),
            checksum: Some(checksum(track)),
        }
    }

    fn play(&self, track: &mut dyn Track, scripts: &ScriptLibrary, progress: &Progress) -> Result {
        let record = |track: &mut dyn Track, actions: &[String], bookmarks: &[Bookmark]| {
            for (line, number) in actions.iter().zip(1..) {
                for action in split_actions(line) {
                    progress.advance(0)?;
                    track
                        .perform(action, scripts, false)
                        .at(|| format!("action {number} (`{}`)", excerpt(action)))?;
                }
                progress.advance(1)?;
            }
            bookmarks.iter().zip(1..).try_for_each(|(it, number)| {
                track
                    .add_bookmark(it.clone())
                    .at(|| format!("bookmark {number}"))
            })
        };
        let go_to = |track: &mut dyn Track, branch: usize, step: Option<usize>| {
            track.switch_branch(branch)?;
            let step = step.unwrap_or(track.steps());
            if step > track.steps() {
                refuse!(
                    "step {step} is past the end of branch {branch}, which is step {}",
                    track.steps()
                );
            }
            track.seek(step);
            Ok(())
        };

        record(track, &self.actions, &self.bookmarks)?;
        for (branch, number) in self.branches.iter().zip(1..) {
            go_to(track, branch.parent, Some(branch.at))
                .and_then(|()| track.start_branch())
                .and_then(|()| record(track, &branch.actions, &branch.bookmarks))
                .at(|| format!("branch {number}"))?;
        }
        go_to(track, self.branch, self.step).at(|| "position")?;
        let known: Vec<_> = track
            .triggers()
            .iter()
            .map(|trigger| trigger.name)
            .collect();
        if let Some(unknown) = self
            .breakpoints
            .events
            .iter()
            .find(|name| !known.contains(&name.as_str()))
        {
            refuse!(
                "unknown breakpoint `{}`: choose from {}",
                excerpt(unknown),
                known.join(", ")
            );
        }
        track.set_breakpoints(self.breakpoints.clone());
        track.set_loop_range(self.loop_range)
    }

    fn action_count(&self) -> usize {
        self.actions.len()
            + self
                .branches
                .iter()
                .map(|branch| branch.actions.len())
                .sum::<usize>()
    }
}

impl Replay {
    pub(crate) fn of(workbench: &Workbench) -> Self {
        let is_used = |track: &dyn Track| {
            track.total_steps() > 0
                || track.holds_work()
                || track.branches().len() > 1
                || !track.breakpoints().is_empty()
        };
        let labs = LabId::ALL
            .iter()
            .filter(|&&lab| is_used(workbench.track_of(lab)));
        let listings = |kind| {
            workbench
                .scripts
                .listings()
                .filter(move |it| it.kind == kind)
                .map(|it| (it.name.clone(), it.text.clone()))
        };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            seed: workbench.seed,
            lab: Some(workbench.lab.name().to_owned()),
            labs: labs
                .map(|&lab| {
                    (
                        lab.name().to_owned(),
                        LabRecord::of(workbench.track_of(lab)),
                    )
                })
                .collect(),
            scripts: listings(ListingKind::Script).collect(),
            traces: listings(ListingKind::Trace).collect(),
            draft: workbench.draft.clone(),
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        const HOW: &str = r#"a replay is JSON that starts {"format": "steplab", "version": 1"#;
        if text.trim().is_empty() {
            refuse!("the file is empty");
        }
        if !text.trim_start().starts_with('{') {
            refuse!("this is not a steplab replay: {HOW}");
        }
        let header: Header = match serde_json::from_str(text) {
            Ok(header) => header,
            Err(error) if error.is_eof() => {
                refuse!(
                    "the file is cut off at line {}: get a whole copy of it",
                    error.line()
                )
            }
            Err(error) => refuse!("the JSON is damaged: {error}"),
        };
        match header.version.and_then(|version| version.as_u64()) {
            _ if header.format.is_none_or(|format| format != FORMAT) => {
                refuse!("this is not a steplab replay: {HOW}")
            }
            Some(VERSION) => serde_json::from_str(text).at(|| "the replay is damaged"),
            Some(version @ 2..) => {
                refuse!(
                    "the file has format version {version}, from a newer steplab; this one reads version {VERSION}: update steplab"
                )
            }
            _ => refuse!("the format's version is missing or not valid: {HOW}"),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read_text(path, MAX_REPLAY_BYTES)?).at(|| path.display())
    }

    pub(crate) fn text(&self) -> Result<String> {
        let text = serde_json::to_string_pretty(self).at(|| "the replay")? + "\n";
        if text.len() > MAX_REPLAY_BYTES {
            refuse!(
                "the replay would pass the limit of {} MB: delete some branches",
                MAX_REPLAY_BYTES >> 20
            );
        }
        Ok(text)
    }

    pub(crate) fn save(&self, path: &Path) -> Result {
        files::write_bytes(path, self.text().at(|| path.display())?.as_bytes())
    }

    /// The labs that hold something.
    pub(crate) fn lab_names(&self) -> impl Iterator<Item = &str> {
        self.labs.keys().map(String::as_str)
    }

    /// Plays every action, and leaves the workbench paused where it was saved.
    /// `source` names the file in messages.
    pub(crate) fn open(&self, source: &str, progress: &Progress) -> Result<Opened> {
        let mut workbench = Workbench::new(self.seed, LabId::default());
        for (kind, listings) in [
            (ListingKind::Script, &self.scripts),
            (ListingKind::Trace, &self.traces),
        ] {
            for (name, text) in listings {
                workbench
                    .scripts
                    .insert(name, kind, text)
                    .at(|| format!("{source}: script `{}`", excerpt(name)))?;
            }
        }
        progress.expect(self.labs.values().map(LabRecord::action_count).sum());
        let mut played = Vec::new();
        let mut differing = Vec::new();
        for (name, record) in &self.labs {
            workbench.lab = LabId::from_name(name).at(|| source)?;
            if played.contains(&workbench.lab) {
                refuse!("{source}: the lab {name} is listed twice");
            }
            played.push(workbench.lab);
            let (track, _, scripts) = workbench.parts();
            record
                .play(track, scripts, progress)
                .at(|| format!("{source}: {name}"))?;
            if record
                .checksum
                .as_ref()
                .is_some_and(|saved| *saved != checksum(track))
            {
                differing.push(name.as_str());
            }
        }
        if let Some(name) = &self.lab {
            workbench.lab = LabId::from_name(name).at(|| source)?;
        }
        workbench.draft.clone_from(&self.draft);
        workbench.playback.pause();
        let warning = (!differing.is_empty()).then(|| {
            format!(
                "{source}: {} comes out differently than when it was saved (the checksum does not match). \
                 If you edited the file, delete its checksum",
                differing.join(" and ")
            )
        });
        Ok(Opened { workbench, warning })
    }
}
