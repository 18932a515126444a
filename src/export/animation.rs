//! Which steps an animation shows and for how long, and those steps as numbered pictures.

use std::path::Path;

use rayon::prelude::*;

use super::embedded_scene::EmbeddedScene;
use super::{HeadlessRenderer, encode};
use crate::sim::number::{counted, grouped};
use crate::sim::{Context, NextStep, Result, TICK, refuse};
use crate::views::dialogs::Format;
use crate::workbench::background::Progress;
use crate::workbench::files;

const MAX_FRAMES: usize = 5_000;
/// GIF counts in hundredths of a second, so 25 ms cannot be written: a frame is two ticks.
const SHORTEST_FRAME_MS: u32 = 50;
const FINAL_REST_MS: u32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub step: usize,
    pub milliseconds: u32,
}

/// So many frames are in memory at once, however long the animation is.
pub(crate) fn batch_size() -> usize {
    2 * rayon::current_num_threads()
}

/// The frames from `from` to the cursor, in real time.
pub(crate) fn plan(renderer: &mut HeadlessRenderer, from: usize) -> Result<Vec<Frame>> {
    let last = renderer.workbench.history().step();
    if from > last {
        refuse!("the animation would start at step {from}, after its end at step {last}");
    }
    let tick = TICK.as_millis() as u32;
    let mut frames: Vec<Frame> = Vec::new();
    for step in from..last {
        renderer.seek(step)?;
        let history = renderer.workbench.history();
        match (history.next_step(), frames.last_mut()) {
            (NextStep::RecordedTick, Some(frame)) if frame.milliseconds < SHORTEST_FRAME_MS => {
                frame.milliseconds += tick;
            }
            (NextStep::RecordedTick, _) => frames.push(Frame {
                step,
                milliseconds: tick,
            }),
            // While time runs, an action takes none of it.
            _ if history.lab().needs_ticks() => {}
            _ => frames.push(Frame {
                step,
                milliseconds: history.lab().profile().linger_ticks * tick,
            }),
        }
        if frames.len() >= MAX_FRAMES {
            refuse!(
                "an animation's limit is {} frames, which this one passes at step {step}: start later, or end sooner",
                grouped(MAX_FRAMES)
            );
        }
    }
    frames.push(Frame {
        step: last,
        milliseconds: FINAL_REST_MS,
    });
    Ok(frames)
}

/// Writes `name-0001.png` and so on. They appear only once all are drawn.
pub(crate) fn write_numbered(
    renderer: &mut HeadlessRenderer,
    from: usize,
    format: Format,
    path: &Path,
    progress: &Progress,
) -> Result<String> {
    let frames = plan(renderer, from)?;
    progress.expect(frames.len());
    let numbered = |number: usize| {
        let (stem, extension) = (
            path.file_stem().unwrap_or_default(),
            path.extension().unwrap_or_default(),
        );
        path.with_file_name(format!(
            "{}-{number:04}.{}",
            stem.display(),
            extension.display()
        ))
    };
    let mut finished = Vec::new();
    for batch in frames.chunks(batch_size()) {
        let drawings = batch.iter().map(|frame| {
            renderer.seek(frame.step)?;
            Ok((renderer.draw()?, EmbeddedScene::text(renderer)?))
        });
        let written = drawings.collect::<Result<Vec<_>>>()?.into_par_iter().map(
            |(drawing, embedded_scene)| {
                let temporary = files::temporary_in(files::folder_of(path))?.into_temp_path();
                std::fs::write(&temporary, encode(&drawing, &embedded_scene, format)?)
                    .at(|| "writing failed")?;
                Ok(temporary)
            },
        );
        finished.extend(written.collect::<Result<Vec<_>>>().at(|| path.display())?);
        progress.advance(batch.len())?;
    }
    for (temporary, number) in finished.into_iter().zip(1..) {
        temporary
            .persist(numbered(number))
            .at(|| numbered(number).display().to_string())?;
    }
    Ok(format!(
        "{}, from {}",
        counted(frames.len(), "frame"),
        numbered(1).display()
    ))
}
