//! Plans which steps an animation shows and for how long, and writes them as numbered pictures.

use super::embedded_scene;
use super::frame_set::FrameSet;
use super::headless::HeadlessRenderer;
use super::options::Embedded;
use super::picture::{Picture, PictureFormat};
use crate::platform::{FileWriter, Progress, WriteResult, map_in_parallel, worker_count};
use crate::sim::number::grouped;
use crate::sim::{History, Motion, NextStep, Result, TICK, refuse};

const MAX_FRAMES: usize = 5_000;
const TICK_MS: u32 = TICK.as_millis() as u32;
/// GIF delays are in hundredths of a second. A 25 ms tick does not fit, so a frame lasts two ticks.
const MIN_FRAME_MS: u32 = 50;
const FINAL_PAUSE_MS: u32 = 1_000;
const BYTES_IN_FLIGHT: usize = 256 << 20;
/// This covers a frame's pixels and the copies made while encoding them.
const BYTES_PER_PIXEL: usize = 11;
/// A scene longer than this is embedded only in the last numbered picture.
const MAX_REPEATED_SCENE_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub step: usize,
    pub milliseconds: u32,
    pub motion: Option<Motion>,
}

impl Frame {
    fn still(step: usize, milliseconds: u32) -> Self {
        Self {
            step,
            milliseconds,
            motion: None,
        }
    }
}

/// How many frames are held in memory at once, however long the animation is.
pub(super) fn batch_size(renderer: &HeadlessRenderer) -> usize {
    frames_in_flight(renderer.pixel_count(), worker_count())
}

/// Enough frames to keep every worker busy, as long as they fit in memory.
pub(super) fn frames_in_flight(pixels_each: usize, workers: usize) -> usize {
    let fitting = BYTES_IN_FLIGHT / (BYTES_PER_PIXEL * pixels_each.max(1));
    fitting.clamp(1, 2 * workers)
}

/// Plans the frames from step `from` to the current step, at real-time speed.
pub(super) fn plan(renderer: &mut HeadlessRenderer, from: usize) -> Result<Vec<Frame>> {
    let last = renderer.workbench.history().step();
    if from > last {
        refuse!("the animation would start at step {from}, after its end at step {last}");
    }
    let mut frames: Vec<Frame> = Vec::new();
    for step in from..last {
        renderer.workbench.pause_at(step);
        let history = renderer.workbench.history();
        if history.next_step() == NextStep::RecordedTick {
            match frames.last_mut() {
                Some(frame) if frame.milliseconds < MIN_FRAME_MS => {
                    frame.milliseconds += TICK_MS;
                }
                _ => frames.push(Frame::still(step, TICK_MS)),
            }
        } else if !history.lab().needs_ticks() {
            // An action takes no time while the lab is ticking. Otherwise, pause so it can be seen.
            let milliseconds = history.lab().profile().pause_ticks * TICK_MS;
            frames.push(Frame::still(step, milliseconds));
        }
        if frames.len() >= MAX_FRAMES {
            refuse!(
                "an animation's limit is {} frames, which this one exceeds at step {step}: start \
                 later, or end sooner",
                grouped(MAX_FRAMES)
            );
        }
    }
    frames.push(Frame::still(last, FINAL_PAUSE_MS));
    Ok(frames)
}

/// Adds in-between frames wherever a step is animated. The animation gets longer only if its last
/// motion needs more time to finish.
pub(super) fn with_motion(stills: &[Frame], history: &History) -> Vec<Frame> {
    let mut frames = Vec::new();
    let mut motion = None;
    let mut last_step = stills.first().map_or(0, |first| first.step);
    for still in stills {
        for step in last_step + 1..=still.step {
            motion = Motion::following(motion, history, step);
        }
        last_step = still.step;

        let is_last = Some(still) == stills.last();
        let mut time_left = still.milliseconds;
        while let Some(moving) = motion
            && (time_left > 0 || is_last)
        {
            let milliseconds = match time_left {
                1..MIN_FRAME_MS => time_left,
                _ => MIN_FRAME_MS,
            };
            motion = moving.after(milliseconds / TICK_MS);
            time_left = time_left.saturating_sub(milliseconds);
            frames.push(Frame {
                step: still.step,
                milliseconds,
                motion,
            });
        }
        if time_left > 0 {
            frames.push(Frame::still(still.step, time_left));
        } else if is_last {
            frames.push(*still);
        }
    }
    frames
}

/// Writes the frames as numbered pictures. No file appears until all of them have been drawn.
pub(super) async fn write_numbered(
    renderer: &mut HeadlessRenderer,
    frames: &[Frame],
    format: PictureFormat,
    set: &FrameSet<'_>,
    embeds: Embedded,
    progress: &Progress,
) -> WriteResult<String> {
    progress.expect(frames.len());
    let mut destinations = set.claim()?.into_iter();
    let last_scene = embedded_scene::text(&renderer.workbench, &renderer.figure, embeds)?;
    let is_too_long = last_scene.is_some_and(|scene| scene.len() > MAX_REPEATED_SCENE_BYTES);
    let last_file = set.file(frames.len());
    let mut staged = Vec::new();
    for batch in frames.chunks(batch_size(renderer)) {
        let mut pictures = Vec::new();
        for (frame, destination) in batch.iter().zip(&mut destinations) {
            renderer.workbench.pause_at(frame.step);
            let scene = if is_too_long && Some(frame) != frames.last() {
                embedded_scene::reference_to(&last_file)?
            } else {
                embedded_scene::text(&renderer.workbench, &renderer.figure, embeds)?
                    .unwrap_or_else(|| embedded_scene::NO_SCENE.to_owned())
            };
            let picture = Picture {
                drawing: renderer.draw()?,
                title: renderer.title(),
                scene: Some(scene),
            };
            pictures.push((picture, destination));
        }
        staged.extend(map_in_parallel(pictures, |(picture, destination)| {
            let mut writer = FileWriter::at(destination)?;
            writer.write_bytes(&picture.encode(format)?)?;
            writer.stage()
        })?);
        progress.advance(batch.len()).await?;
    }
    set.commit(staged)
}
