//! Measures the time between frames, and asks for the next one.

use std::time::Duration;

use egui::{Context, Key};

#[derive(Debug, Default)]
pub(super) struct FrameClock {
    /// The time up to which the workbench has been run, in seconds, while it is running.
    run_until: Option<f64>,
    was_held: bool,
}

impl FrameClock {
    /// Returns the real time that the workbench must catch up on in this frame, if any.
    pub(super) fn time_to_pass(&mut self, ctx: &Context, is_running: bool) -> Option<Duration> {
        // A click must act on the state that the user saw, so hold the clock for one frame.
        let may_be_a_click =
            ctx.input(|input| input.pointer.any_released() || input.key_pressed(Key::Enter));
        self.was_held = may_be_a_click && !self.was_held;
        if self.was_held || !is_running {
            return None;
        }
        let since = self.run_until?;
        let now = ctx.time();
        self.run_until = Some(now);
        Some(Duration::try_from_secs_f64(now - since).unwrap_or_default())
    }

    /// `next_tick` is the time until the next tick, or `None` if the workbench is not running.
    pub(super) fn schedule(&mut self, ctx: &Context, next_tick: Option<Duration>) {
        if let Some(wait) = next_tick {
            self.run_until.get_or_insert(ctx.time());
            wake_after(ctx, wait);
        } else {
            self.run_until = None;
        }
    }
}

pub(super) fn wake_after(ctx: &Context, wait: Duration) {
    // egui wakes one predicted frame early, which would draw the same tick twice.
    let frame_seconds = ctx.input(|input| input.predicted_dt);
    ctx.request_repaint_after_secs(wait.as_secs_f32() + frame_seconds);
}
