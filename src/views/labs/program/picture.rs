//! Lays out the source, the diagram and the console.

use std::rc::Rc;

use egui::{Pos2, Rect, ScrollArea, Ui, Vec2, vec2};
use itertools::Itertools;

use super::analysis::RunAnalysis;
use super::diagram::{Diagram, MIN_READABLE_SCALE};
use super::mended::MendedRun;
use super::messages::Revealed;
use super::source::SourceView;
use super::{Context, ProgramView, editor, messages, window};
use crate::views::labs::context::Neighbour;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{HORIZONTAL, Highlighting, VERTICAL, child, split};

/// Below this width, the source is always placed above the diagram.
const WIDTH_FOR_COLUMNS: f32 = 520.0;
const WIDTH_FOR_TWO_RUNS: f32 = 380.0;
const MIN_SOURCE_WIDTH: f32 = 300.0;
const MIN_SOURCE_SHARE: f32 = 0.35;
const MAX_SOURCE_SHARE: f32 = 0.7;
const MIN_EDITOR_SHARE: f32 = 0.45;
const LINE_HEIGHT: f32 = 22.0;
/// More lines than these add little, and so does a diagram that is larger than this.
const USEFUL_LINES: usize = 28;
const USEFUL_SCALE: f32 = 1.15;
const MAX_CONSOLE_SHARE: f32 = 0.3;
const PADDING: f32 = GAP * 0.75;

pub(super) fn show(
    ui: &mut Ui,
    view: &mut ProgramView,
    context: &mut Context<'_>,
    run: &Rc<RunAnalysis>,
) {
    let beside = context.env.beside;
    let margin = if beside == Neighbour::SidePanel {
        0.0
    } else {
        GAP / 2.0
    };
    let ui = &mut child(
        ui,
        "program",
        ui.available_rect_before_wrap().shrink(margin),
    );
    messages::show(ui, context, run, &mut view.options.revealed);
    let mut room = ui.available_rect_before_wrap();

    if context.lab.has_failed_to_start()
        && context.lab.snapshot.calls.is_empty()
        && context.lab.output().is_empty()
    {
        return source(
            &mut child(ui, "source", room),
            &mut view.source,
            context,
            run,
        );
    }
    if beside != Neighbour::SidePanel && view.why.update(context.history, run) {
        let [rest, side] = split(room, HORIZONTAL, 0.68);
        let ui = &mut child(ui, "why", side);
        ScrollArea::vertical().show(ui, |ui| view.why.show(ui, context, run));
        room = rest;
    }
    let (mut room, reserve) = console(ui, room, view, context, run);

    let is_at_line = !context.lab.snapshot.calls.is_empty();
    let has_diagram = is_at_line || !run.source.draws;
    view.diagram.take_if(|diagram| !diagram.is_of(run));
    let mut diagram = has_diagram.then(|| {
        view.diagram
            .get_or_insert_with(|| Diagram::new(context.history, run))
    });
    let is_only_a_frame = !has_diagram && context.lab.failure().is_none();
    if beside == Neighbour::SidePanel || (beside == Neighbour::Nothing && !is_only_a_frame) {
        let (axis, share) = match &diagram {
            _ if room.width() < WIDTH_FOR_COLUMNS => (VERTICAL, 0.5),
            _ if view.options.revealed == Revealed::MendedRun => (HORIZONTAL, 0.45),
            Some(diagram) if !run.source.draws => {
                place_for_source(room.size() - vec2(0.0, reserve), run, diagram)
            }
            _ => (HORIZONTAL, if is_only_a_frame { 0.33 } else { 0.5 }),
        };
        let least = if editor::shown_draft(context).is_some() {
            MIN_EDITOR_SHARE
        } else {
            0.0
        };
        let [place, rest] = split(room, axis, share.max(least));
        source(
            &mut child(ui, "source", place),
            &mut view.source,
            context,
            run,
        );
        room = rest;
    }
    if view.options.revealed == Revealed::MendedRun {
        room = mended(ui, room, &mut view.mended, run, context.history.step());
    }
    if run.source.draws {
        let [place, rest] = split(room, VERTICAL, 0.45);
        window::show(
            &mut pane(
                ui,
                "window",
                if has_diagram { place } else { room },
                PADDING,
            ),
            context.lab,
        );
        room = rest;
    }
    if let Some(diagram) = &mut diagram {
        let ui = &mut pane(ui, "diagram", room, 1.0);
        if let Some(question) = diagram.show(
            ui,
            context,
            &mut view.options.viewpoint,
            view.why.place(),
            reserve,
        ) {
            view.why.ask(context, question);
        }
    }
}

/// Returns the room above it, and how much more of that the console will still take. That part is
/// not counted on, so that the rest keeps its arrangement.
fn console(
    ui: &mut Ui,
    mut room: Rect,
    view: &mut ProgramView,
    context: &mut Context<'_>,
    run: &RunAnalysis,
) -> (Rect, f32) {
    let limit = room.size() * vec2(1.0, MAX_CONSOLE_SHARE) - vec2(2.0, 2.0) * PADDING;
    let [height, final_height] = view.console.heights(ui, context, limit);
    if final_height > 0.0 || (context.env.beside == Neighbour::SidePanel && !run.source.draws) {
        let strip = room.with_min_y(room.bottom() - height.max(18.0) - 2.0 * PADDING);
        if let Some(question) = view
            .console
            .show(&mut pane(ui, "console", strip, PADDING), context)
        {
            view.why.ask(context, question);
        }
        room.max.y = strip.top() - GAP;
    }
    (room, (final_height - height.max(18.0)).max(0.0))
}

/// Returns the room that is left for the student's own run.
fn mended(
    ui: &mut Ui,
    room: Rect,
    mended: &mut Option<MendedRun>,
    run: &RunAnalysis,
    step: usize,
) -> Rect {
    *mended = mended.take().or_else(|| MendedRun::of(run));
    let Some(mended) = mended else {
        return room;
    };
    let axis = if room.width() > WIDTH_FOR_TWO_RUNS {
        HORIZONTAL
    } else {
        VERTICAL
    };
    let [own, beside] = split(room, axis, 0.5);
    mended.show(&mut pane(ui, "mended", beside, 1.0), run, step);
    own
}

fn source(ui: &mut Ui, view: &mut SourceView, context: &mut Context<'_>, run: &RunAnalysis) {
    match editor::shown_draft(context) {
        Some(draft) => editor::show(ui, context, draft),
        None => view.show(ui, context, run),
    }
}

/// Returns the axis along which to split the room, and the share that the source gets. It is the
/// split that leaves the source and the diagram most readable together.
fn place_for_source(room: Vec2, run: &RunAnalysis, diagram: &Diagram) -> (usize, f32) {
    let files = &run.source.highlightings;
    let width = files
        .iter()
        .map(Highlighting::readable_width)
        .fold(MIN_SOURCE_WIDTH, f32::max);
    let lines = files
        .iter()
        .map(Highlighting::line_count)
        .max()
        .unwrap_or(0);
    let wanted = vec2(
        width,
        LINE_HEIGHT * (lines.min(USEFUL_LINES) + 1) as f32 + GAP,
    );
    let merit = |&(axis, share): &(usize, f32)| {
        let [source, rest] = split(Rect::from_min_size(Pos2::ZERO, room), axis, share);
        let shown = (source.size() / wanted).min(vec2(1.2, 1.0));
        // Scrolling down follows the program by itself, but the ends of lines stay hidden.
        let across = if shown.x < 1.0 {
            shown.x * shown.x
        } else {
            shown.x.powf(0.2)
        };
        let scale = diagram.fitting_scale(rest.size()).min(USEFUL_SCALE);
        // A diagram is not shrunk beyond a point, and is then cut off.
        across * shown.y.powf(0.7) * scale * (scale / MIN_READABLE_SCALE).min(1.0)
    };
    let shares =
        (0..=14).map(|it| egui::lerp(MIN_SOURCE_SHARE..=MAX_SOURCE_SHARE, it as f32 / 14.0));
    let splits = [VERTICAL, HORIZONTAL]
        .into_iter()
        .cartesian_product(shares.rev());
    splits
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .unwrap_or((HORIZONTAL, 0.5))
}

/// Paints a sheet of paper, and returns its inside.
fn pane(ui: &mut Ui, name: &str, place: Rect, padding: f32) -> Ui {
    let palette = Palette::of_ui(ui);
    let border = (1.0, palette.line);
    (ui.painter()).rect(
        place,
        ROUNDING,
        palette.paper,
        border,
        egui::StrokeKind::Inside,
    );
    child(ui, name, place.shrink(padding))
}
