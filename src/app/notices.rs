//! Shows notices, and removes them when they expire.

use std::time::Duration;

use egui::Context;

use super::frame_clock::wake_after;
use crate::views::shell::{Notice, Tone, WindowStatus};

pub(super) fn post(status: &mut WindowStatus, ctx: &Context, tone: Tone, text: String) {
    status.notice = Some(Notice {
        tone,
        text,
        since: ctx.time(),
    });
    ctx.request_repaint();
}

pub(super) fn dismiss_warning(status: &mut WindowStatus) {
    status.notice.take_if(|notice| notice.tone == Tone::Warning);
}

/// Removes the notice if it has expired. Otherwise, schedules a repaint for when it will.
pub(super) fn expire(status: &mut WindowStatus, ctx: &Context) {
    let Some(notice) = &status.notice else { return };
    let lifetime_seconds = match notice.tone {
        Tone::Done => 8.0,
        Tone::Warning => 4.0,
        Tone::Failure => return,
    };
    let seconds_left = notice.since + lifetime_seconds - ctx.time();
    if seconds_left > 0.0 {
        wake_after(ctx, Duration::from_secs_f64(seconds_left));
    } else {
        status.notice = None;
        ctx.request_repaint();
    }
}
