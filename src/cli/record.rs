//! `steplab record`.

use super::arguments::RecordArguments;
use super::replay_file::ReplayFile;
use super::terminal::{Output, warn, with_progress};
use crate::app::{self, Origin};
use crate::labs::LabId;
use crate::labs::program::{Program, RecordingTask};
use crate::platform::{File, fresh_seed};
use crate::runner::{Purpose, Recorder, load_with_data, no_sandbox_notice};
use crate::sim::{Context, Inspect, MAX_STEPS, Result, Steps, Watchdog, refuse};
use crate::trace::Input;
use crate::views::shell::PanelOptions;
use crate::workbench::{Command, Opened, Workbench};

const MAX_INPUT_BYTES: usize = 1 << 20;

pub(super) fn run(arguments: RecordArguments, output: &mut Output) -> Result {
    let mut files: Vec<_> = arguments.sources.iter().map(File::new).collect();
    let mut words = &arguments.words[..];
    // With no source before it, `--` has its usual meaning: a file's name may start with a dash.
    if files.is_empty() {
        files.extend(std::mem::take(&mut words).iter().map(File::new));
    }
    files.extend(arguments.files.iter().map(File::new));
    let loaded = load_with_data(&files, words)?;
    let opens_window = arguments.save.is_none() && !arguments.json;
    if arguments.keys.is_some() && !loaded.sources.draws() {
        refuse!(
            "--keys is for a program that opens a window with FsOpenWindow: give typed lines with --input"
        );
    }
    let input = read_input(&arguments, opens_window)?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let task = RecordingTask::start(loaded.sources.clone(), seed, input);
    let (addition, recorder) = with_progress(async move |progress| {
        let mut recorder = Recorder::default();
        recorder.build(task.program()?.0, Purpose::Recording, progress)?;
        if let Some(notice) = no_sandbox_notice() {
            warn(format_args!("steplab: {notice}"));
        }
        let recordings = recorder.record(&task, progress).await?;
        // Only the window can continue a program that is still waiting for input.
        Ok((task.addition(recordings)?, opens_window.then_some(recorder)))
    })?;
    let mut workbench = Workbench::new(seed, LabId::Program);
    workbench.execute(Command::Add(LabId::Program, addition))?;
    if let Some(recorder) = recorder {
        return app::open(app::Start {
            opened: Opened {
                workbench,
                warning: None,
            },
            origin: Origin::Unsaved,
            has_unsaved_changes: true,
            panels: PanelOptions::default(),
            starts_on_home_screen: false,
            recording: app::RecordingController::holding(loaded, recorder),
        });
    }

    workbench.pause_at(usize::MAX);
    workbench.record(
        &Steps::Wait {
            ticks: MAX_STEPS / 2,
        },
        &Watchdog::default(),
    )?;
    if let Some(path) = arguments.save {
        let file = File::new(path);
        ReplayFile::new(file.clone(), None).save(&workbench)?;
        if !arguments.json {
            print_summary(&workbench, &file, output);
        }
    }
    if arguments.json {
        output.line(workbench.json());
    }
    Ok(())
}

fn read_input(arguments: &RecordArguments, opens_window: bool) -> Result<Input> {
    let mut input = Input::default();
    if let Some(path) = &arguments.input {
        let file = File::new(path);
        input = Input::of_exact_text(&file.read_text(MAX_INPUT_BYTES)?).at(|| &file)?;
        // `None` ends the input. In a window it stays open, so that the user can type more.
        if !opens_window {
            input.lines.push(None);
        }
    }
    if let Some(keys) = &arguments.keys {
        input.add_keys(keys).at(|| "--keys")?;
    }
    Ok(input)
}

fn print_summary(workbench: &Workbench, file: &File, output: &mut Output) {
    let program = workbench.state::<Program>();
    let steps = workbench.history().last_step();
    output.line(format_args!(
        "Wrote {file} ({steps} steps, seed {})",
        workbench.seed
    ));
    output.line(program.summary());
    for note in program.notes_and_warnings() {
        output.line(note);
    }
}
