//! Upgrades a replay from an earlier release.
//!
//! Version 1 had bookmarks where later versions have slides. Versions 3 and 4 only added to the
//! format. Version 5 changed what is inside a recording, which `trace/migrations.rs` deals with.

use serde::Deserialize;

use super::{Replay, VERSION};
use crate::labs::LabId;
use crate::sim::{Context, Named, Result, refuse};
use crate::workbench::lecture::{Shown, Slide};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bookmark {
    step: usize,
    #[serde(default)]
    note: String,
    /// Whether the bookmark opened the Explain panel at its first chart.
    #[serde(default)]
    explain: bool,
}

fn into_slides(mut bookmarks: Vec<Bookmark>, lab: LabId, branch: usize) -> Vec<Slide> {
    bookmarks.sort_by_key(|bookmark| bookmark.step);
    let mut slides = Vec::new();
    for bookmark in bookmarks {
        let mut slide = Slide::new(lab, branch, bookmark.step);
        slide.note = bookmark.note;
        if bookmark.explain {
            slide.show = [Shown::Chart, Shown::Numbers].into();
        }
        slides.push(slide);
    }
    slides
}

impl Replay {
    /// Turns the bookmarks of version 1 into slides, in the order of the labs' tabs.
    pub(super) fn migrated(mut self) -> Result<Self> {
        let mut from_bookmarks = Vec::new();
        for (name, record) in &mut self.labs {
            let lab = LabId::from_name(name)?;
            for (branch, list) in record.take_bookmarks().into_iter().enumerate() {
                let bookmarks =
                    serde_json::from_value(list.into()).at(|| "the replay is damaged")?;
                from_bookmarks.extend(into_slides(bookmarks, lab, branch));
            }
        }
        from_bookmarks.sort_by_key(|slide| slide.lab as usize);

        if self.version == 1 {
            if !self.slides.is_empty() || self.slide.is_some() {
                refuse!("version 1 of the format has no slides: set the version to 2");
            }
            self.slides = from_bookmarks;
        } else if !from_bookmarks.is_empty() {
            refuse!("only version 1 of the format has bookmarks: write them as slides");
        }
        self.version = VERSION;
        Ok(self)
    }
}
