//! The commands that take a scene: the window, `run`, `export` and `gallery`.

use std::path::{Path, PathBuf};

use super::arguments::{ExportArguments, PanelArguments, SceneArguments};
use super::terminal::{Output, warn, with_progress};

use crate::sim::{ListingKind, Named, Result, refuse};
use crate::views::dialogs::{ExportForm, Format};
use crate::views::{self, Choices, Figure, Panel};
use crate::workbench::background::Progress;
use crate::workbench::{Opened, Replay, Scene, Workbench, read_listing};
use crate::{app, export};

/// The workbench that the arguments describe, and the figure's options if they came from a picture.
pub(crate) fn set(arguments: SceneArguments) -> Result<(Opened, Option<Figure>)> {
    let SceneArguments {
        file,
        lab,
        seed,
        actions,
        at,
        script,
        trace,
    } = arguments;
    let (opened, figure) = file
        .as_deref()
        .map(|file| export::embedded_scene::open(file, &Progress::default()))
        .transpose()?
        .unzip();
    let (workbench, warning) = opened
        .map(|opened| (opened.workbench, opened.warning))
        .unzip();
    let warning = warning
        .flatten()
        .inspect(|warning| warn(format_args!("steplab: warning: {warning}")));
    let listing = script
        .map(|path| (path, ListingKind::Script))
        .or(trace.map(|path| (path, ListingKind::Trace)));
    let listing = listing
        .map(|(path, kind)| read_listing(&path, kind))
        .transpose()?;
    let scene = Scene {
        lab,
        seed,
        listing,
        actions: actions.join(";"),
        at,
    };
    let workbench = match workbench {
        Some(workbench) => scene.set_on(workbench)?,
        None => scene.set()?,
    };
    if let Some(code) = workbench.history().lab().code()
        && let Some(mistake) = code.mistake()
    {
        warn(format_args!(
            "steplab: warning: {}, {mistake}",
            code.program_name()
        ));
    }
    Ok((Opened { workbench, warning }, figure.flatten()))
}

fn apply_panel(arguments: &PanelArguments, workbench: &Workbench, choices: &mut Choices) -> Result {
    choices.panel = arguments.panel.unwrap_or(choices.panel);
    if let Some(chart) = &arguments.chart {
        let known = views::chart_names(workbench);
        if !known.iter().any(|name| name.eq_ignore_ascii_case(chart)) {
            refuse!(
                "the lab {} has no chart `{chart}`: choose from {}",
                workbench.lab.name(),
                known.join(", ").to_lowercase()
            );
        }
        (choices.panel, choices.chart) = (Panel::Explain, chart.clone());
    }
    Ok(())
}

pub(crate) fn window(scene: SceneArguments, panel: &PanelArguments) -> Result {
    let file = scene.file.clone();
    if let Some(word) = file
        .as_ref()
        .filter(|file| file.extension().is_none() && !file.exists())
    {
        refuse!(
            "`{}` is neither a command nor a file: `steplab --help` lists the commands",
            word.display()
        );
    }
    let (Opened { workbench, warning }, figure) = set(scene)?;
    let mut choices = figure.map_or_else(
        || Choices::default().at_bookmark(workbench.history()),
        |figure| figure.choices,
    );
    apply_panel(panel, &workbench, &mut choices)?;
    app::open(app::Start {
        workbench,
        file,
        choices,
        warning,
    })
}

pub(crate) fn run(
    scene: SceneArguments,
    json: bool,
    save: Option<&Path>,
    output: &mut Output,
) -> Result {
    let workbench = set(scene)?.0.workbench;
    save.map(|path| Replay::of(&workbench).save(path))
        .transpose()?;
    if json {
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
    for variable in history.lab().variables(crate::sim::Secrets::Hidden) {
        output
            .line(format!("  {} = {} {}", variable.name, variable.value, variable.unit).trim_end());
    }
    Ok(())
}

pub(crate) fn export(arguments: ExportArguments, output: &mut Output) -> Result {
    let ExportArguments {
        scene,
        output: path,
        canvas,
        marks,
        scale,
        theme,
        from,
        frames,
        panel,
    } = arguments;
    if Format::of(&path)? != Format::Gif && from.is_some() && !frames {
        refuse!("--from starts an animation: write a .gif, or add --frames");
    }
    let (Opened { workbench, .. }, figure) = set(scene)?;
    let mut figure = figure.unwrap_or_default();
    figure.canvas |= canvas;
    figure.marks |= marks;
    figure.scale = scale.unwrap_or(figure.scale);
    figure.preferences.theme = theme.unwrap_or(figure.preferences.theme);
    apply_panel(&panel, &workbench, &mut figure.choices)?;
    let (seed, form) = (
        workbench.seed,
        ExportForm {
            figure,
            from: from.unwrap_or(0),
            frames,
        },
    );
    let written = with_progress(move |progress| export::write(workbench, &form, &path, progress))?;
    output.line(format_args!("Wrote {written} (seed {seed})"));
    Ok(())
}

pub(crate) fn gallery(folder: PathBuf, output: &mut Output) -> Result {
    let written = with_progress(move |progress| export::gallery::write(&folder, progress))?;
    for path in &written {
        output.line(format_args!("Wrote {path}"));
    }
    Ok(())
}
