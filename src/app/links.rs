//! Copies a link to the current workbench, and opens pasted links.

use egui::Event;

use super::jobs::JobResult;
use super::origin::Origin;
use super::{App, tasks};
use crate::export::Link;
use crate::platform::share_link;
use crate::sim::number::grouped;
use crate::sim::refuse;

/// Every current browser accepts a URL of this length.
const LONGEST_LINK: usize = 32_000;
const LONGEST_SAFE_IN_MAIL: usize = 2_000;

impl App {
    pub(super) fn copy_link(&mut self) {
        let workbench = self.document.workbench.clone();
        let panels = self.ui_state.panel_options();
        let ctx = self.ctx.clone();
        self.jobs.start_in_background(async move |_| {
            let workbench = workbench.copy_for_handing_out()?;
            let Link(fragment) = Link::to(&workbench, &panels)?;
            let length = grouped(fragment.len());
            if fragment.len() > LONGEST_LINK {
                refuse!(
                    "This replay is too long for a link: it needs {length} characters, and the \
                     limit is {}. Use Save as page, or Save.",
                    grouped(LONGEST_LINK)
                );
            }
            let outcome = share_link(&ctx, &fragment).await;
            let mut outcome = format!("{outcome} It holds {}.", workbench.contents_in_words());
            if fragment.len() > LONGEST_SAFE_IN_MAIL {
                outcome = format!("{outcome} At {length} characters, some mail programs cut it.");
            }
            Ok(JobResult::Told(outcome))
        });
    }

    /// Call before the views, so that they never see a pasted link. Text fields keep their pastes.
    pub(super) fn take_pasted_link(&mut self) {
        if self.is_keyboard_taken || self.jobs.is_busy() {
            return;
        }
        let mut link = None;
        self.ctx.input_mut(|input| {
            for event in std::mem::take(&mut input.events) {
                if let Event::Paste(text) = &event
                    && let Some(found) = Link::in_text(text)
                {
                    link = Some(found);
                } else {
                    input.events.push(event);
                }
            }
        });
        if let Some(link) = link {
            tasks::open_link(&mut self.jobs, link, Origin::Nowhere);
        }
    }
}
