//! The commands that take a scene: the window, `run`, `export` and `gallery`.

use std::path::{Path, PathBuf};

use super::arguments::{ExportArguments, PanelArguments, SceneArguments};
use super::replay_file::ReplayFile;
use super::terminal::{Output, warn, with_progress};
use crate::app::{self, Origin};
use crate::export::{self, Embedded, ExportOptions, Figure, Format, Link, embedded_scene};
use crate::platform::{File, Folder, MayReplace, Progress, run_now};
use crate::sim::{Named, Result, ScriptKind, Secrets, UserScript, refuse};
use crate::trace::Sources;
use crate::views::shell::{PanelOptions, UiState};
use crate::workbench::{Opened, Scene, SceneSource, SlideCommand, Workbench, read_script};

/// Builds the workbench that the arguments describe. A picture file also gives its figure options.
pub(crate) fn load(arguments: &SceneArguments) -> Result<(Opened, Option<Figure>)> {
    let (opened, figure) = if let Some(name) = &arguments.file {
        load_from_file(arguments, name)?
    } else {
        let workbench = scene_of(arguments)?.set()?;
        let warning = None;
        (Opened { workbench, warning }, None)
    };
    if let Some(code) = opened.workbench.history().lab().code()
        && let Some(mistake) = code.mistake()
    {
        warn(format_args!(
            "steplab: warning: {}, {mistake}",
            code.program_name()
        ));
    }
    Ok((opened, figure))
}

/// Parses the argument as a link, unless a file with that name exists.
fn parse_link(name: &Path) -> Option<Link> {
    Link::in_text(name.to_str()?).filter(|_| !name.exists())
}

fn load_from_file(arguments: &SceneArguments, name: &Path) -> Result<(Opened, Option<Figure>)> {
    if File::new(name)
        .extension()
        .and_then(Sources::language_of)
        .is_some()
    {
        refuse!(
            "{0} is a program, and opening a file never runs it: use `steplab record {0}`",
            name.display()
        );
    }
    let progress = Progress::default();
    let (opened, mut figure) = match parse_link(name) {
        Some(link) => run_now(embedded_scene::open_link(&link, &progress))?,
        None => run_now(embedded_scene::open(&File::new(name), &progress))?,
    };
    if let Some(warning) = &opened.warning {
        warn(format_args!("steplab: warning: {warning}"));
    }
    let lab_in_file = opened.workbench.lab;
    let workbench = run_now(scene_of(arguments)?.set_on(Some(opened.workbench), &progress))?;

    if workbench.lab != lab_in_file
        && let Some(figure) = &mut figure
    {
        // The saved chart belongs to the previous lab.
        figure.panels.chart.clear();
    }
    let warning = opened.warning;
    Ok((Opened { workbench, warning }, figure))
}

fn scene_of(arguments: &SceneArguments) -> Result<Scene> {
    Ok(Scene {
        source: SceneSource::CommandLine,
        lesson: arguments.lesson,
        slide: arguments.slide,
        lab: arguments.lab,
        seed: arguments.seed,
        listing: read_user_script(arguments)?,
        actions: arguments.actions.join(";"),
        at: arguments.at,
    })
}

fn read_user_script(arguments: &SceneArguments) -> Result<Option<UserScript>> {
    let (path, kind) = match (&arguments.script, &arguments.trace) {
        (Some(path), _) => (path, ScriptKind::Script),
        (None, Some(path)) => (path, ScriptKind::Trace),
        (None, None) => return Ok(None),
    };
    read_script(&File::new(path), kind).map(Some)
}

/// Refuses to overwrite the input script or trace. The usual check by file kind cannot protect
/// these files, because they may have any name.
fn check_output_is_not_input(arguments: &SceneArguments, output: &File) -> Result {
    let mut inputs = arguments.script.iter().chain(&arguments.trace);
    if inputs.any(|input| File::new(input).resolved() == output.resolved()) {
        refuse!("{output} is this command's own input, so it was kept: choose another name");
    }
    Ok(())
}

fn choose_panel(
    arguments: &PanelArguments,
    workbench: &mut Workbench,
    panels: &mut PanelOptions,
) -> Result {
    if arguments.panel.is_some() || arguments.chart.is_some() {
        workbench.lecture_command(SlideCommand::Hide)?;
    }
    if let Some(panel) = arguments.panel {
        panels.panel = panel;
    }
    if let Some(chart) = &arguments.chart {
        panels.show_chart(chart, workbench)?;
    }
    Ok(())
}

fn origin_of(scene: &SceneArguments) -> Origin {
    match &scene.file {
        Some(path) => Origin::of_file(&File::new(path)),
        None => Origin::Unsaved,
    }
}

pub(crate) fn open_window(scene: &SceneArguments, panel: &PanelArguments) -> Result {
    if let Some(word) = &scene.file
        && word.extension().is_none()
        && !word.exists()
        && parse_link(word).is_none()
    {
        refuse!(
            "`{}` is neither a command nor a file: `steplab --help` lists the commands",
            word.display()
        );
    }
    let origin = origin_of(scene);
    let (mut opened, figure) = load(scene)?;
    let mut panels = match figure {
        Some(figure) => figure.panels,
        None => UiState::options_at_cursor(&opened.workbench),
    };
    choose_panel(panel, &mut opened.workbench, &mut panels)?;
    let has_unsaved_changes = (matches!(origin, Origin::Unsaved) && scene.lesson.is_none())
        || !scene.actions.is_empty()
        || scene.script.is_some()
        || scene.trace.is_some();
    app::open(app::Start {
        opened,
        origin,
        has_unsaved_changes,
        panels,
        starts_on_home_screen: *scene == SceneArguments::default()
            && *panel == PanelArguments::default(),
        recording: app::RecordingController::default(),
    })
}

pub(crate) fn run(
    scene: &SceneArguments,
    as_json: bool,
    save: Option<PathBuf>,
    output: &mut Output,
) -> Result {
    let source_hash = match origin_of(scene) {
        Origin::File(replay) => Some(replay.content_hash),
        _ => None,
    };
    let (Opened { workbench, .. }, _) = load(scene)?;
    if let Some(path) = save {
        let file = File::new(path);
        check_output_is_not_input(scene, &file)?;
        ReplayFile::new(file, source_hash).save(&workbench)?;
    }
    if as_json {
        output.line(workbench.json());
        return Ok(());
    }
    let history = workbench.history();
    output.line(format_args!(
        "{}, seed {}, step {} of {}",
        workbench.lab.name(),
        workbench.seed,
        history.step(),
        history.last_step()
    ));
    output.line(history.lab().summary());
    for variable in history.lab().variables(Secrets::Hidden) {
        output.line(format_args!("  {variable}"));
    }
    Ok(())
}

pub(crate) fn export(arguments: &ExportArguments, output: &mut Output) -> Result {
    let file = File::new(&arguments.output);
    let format = Format::of(&file)?;
    check_output_is_not_input(&arguments.scene, &file)?;
    let is_animation = format == Format::Gif || arguments.frames;
    if arguments.from.is_some() && !is_animation {
        refuse!("--from starts an animation: write a .gif, or add --frames");
    }
    let (Opened { mut workbench, .. }, figure) = load(&arguments.scene)?;
    let mut figure = figure.unwrap_or_default();
    figure.canvas |= arguments.canvas;
    figure.marks |= arguments.marks;
    figure.wide |= arguments.wide;
    if let Some(caption) = &arguments.caption {
        caption.trim().clone_into(&mut figure.caption);
    }
    figure.scale = arguments.scale.unwrap_or(figure.scale);
    figure.preferences.theme = arguments.theme.unwrap_or(figure.preferences.theme);
    figure.preferences.language = arguments.language.unwrap_or(figure.preferences.language);
    choose_panel(&arguments.panel, &mut workbench, &mut figure.panels)?;

    let seed = workbench.seed;
    let from = arguments.from.unwrap_or(0);
    let options = ExportOptions {
        figure,
        from,
        frames: arguments.frames,
        embeds: match (arguments.no_scene, arguments.with_replay) {
            (true, _) => Embedded::Nothing,
            (_, true) => Embedded::Replay,
            _ => Embedded::Moment,
        },
    };
    let written = with_progress(async move |progress| {
        let may_replace = MayReplace::OwnOutput(format.kind());
        Ok(export::write(workbench, &options, &file, may_replace, progress).await?)
    })?;
    output.line(format_args!("Wrote {written} (seed {seed})"));
    Ok(())
}

pub(crate) fn gallery(folder: PathBuf, output: &mut Output) -> Result {
    let folder = Folder::new(folder);
    let written = with_progress(async move |progress| {
        Box::pin(export::gallery::write(&folder, progress)).await
    })?;
    for name in written {
        output.line(format_args!("Wrote {name}"));
    }
    Ok(())
}
