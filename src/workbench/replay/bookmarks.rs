//! Version 1 of the format had bookmarks where version 2 has slides.

use serde::Deserialize;

use crate::labs::LabId;
use crate::workbench::lecture::{Shown, Slide};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bookmark {
    step: usize,
    #[serde(default)]
    note: String,
    /// Whether it opened the Explain panel, on its first chart.
    #[serde(default)]
    explain: bool,
}

/// One branch's bookmarks as slides, in the order of their steps.
pub(super) fn into_slides(mut bookmarks: Vec<Bookmark>, lab: LabId, branch: usize) -> Vec<Slide> {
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
