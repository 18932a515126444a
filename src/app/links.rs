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
const MAX_LINK_CHARS: usize = 32_000;
const MAX_EMAIL_SAFE_CHARS: usize = 2_000;

impl App {
    pub(super) fn copy_link(&mut self) {
        let workbench = self.document.workbench.clone();
        let panels = self.ui_state.panel_options();
        let ctx = self.ctx.clone();
        let page = self.ui_state.course_page.clone().unwrap_or_default();
        self.jobs.start_in_background(async move |_| {
            let workbench = workbench.copy_for_handing_out()?;
            let Link(fragment) = Link::to(&workbench, &panels)?;
            let length = grouped(fragment.len());
            if fragment.len() > MAX_LINK_CHARS {
                refuse!(
                    "This replay is too long for a link: it needs {length} characters, and the \
                     limit is {}. Use Save as page, or Save.",
                    grouped(MAX_LINK_CHARS)
                );
            }
            let message = share_link(&ctx, &page, &fragment).await;
            let mut message = format!("{message} It holds {}.", workbench.describe_contents());
            if fragment.len() > MAX_EMAIL_SAFE_CHARS {
                message =
                    format!("{message} At {length} characters, some email programs cut it off.");
            }
            Ok(JobResult::Notice(message))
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
            tasks::open_link(&mut self.jobs, link, Origin::Unsaved);
        }
    }
}
