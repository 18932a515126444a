//! The diagram of a program's state: its calls, its objects, and the arrows between them.

mod array;
mod build;
mod camera;
mod controls;
mod detour;
mod layout;
mod list;
mod moment;
mod node;
mod objects;
mod paint;
mod recursion;
mod routing;
mod scene;
mod spots;
mod stack;
#[cfg(test)]
mod tests;
mod tree;
mod writer;

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::emath::TSTransform;
use egui::{Rect, Role, Sense, Ui, Vec2, WidgetInfo};
use serde::{Deserialize, Serialize};

pub(super) use self::camera::MIN_READABLE_SCALE;
use self::moment::Moment;
use self::paint::Brush;
use self::recursion::Detail;
use self::scene::{Columns, Fold, Scene, Subject};
use super::analysis::RunAnalysis;
use super::{Context, moves};
use crate::labs::program::Program;
use crate::labs::program::navigation::program_at;
use crate::labs::program::why::{About, Question};
use crate::sim::{Checksum, History};
use crate::trace::{Place, Sources};
use crate::views::labs::animation::eased;
use crate::views::widgets::theme::{Palette, text_scale};

/// The room that a run needs is judged from this many of its steps.
const SAMPLES: usize = 24;
/// Larger runs are not sampled, because they would not fit anyway.
const MAX_SAMPLED_OBJECTS: usize = 5_000;
/// An animation needs the scenes of two steps, and the next animation one of those.
const CACHED_SCENES: usize = 3;
const MAX_WIDTH_WITH_CALL_TREE: f32 = 900.0;
const MAX_USEFUL_EXTENT: Vec2 = Vec2::new(1_100.0, 640.0);

/// How the user has chosen to look at a program. A slide keeps this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Viewpoint {
    /// A checksum of the name of the program's main file. The name itself would get into links.
    program: u64,
    unfolded: BTreeSet<Fold>,
    /// The part of the scene that is in view, as left, top, right and bottom.
    area: Option<[f32; 4]>,
}

impl Viewpoint {
    pub(super) fn is_default(&self) -> bool {
        self.area.is_none() && self.unfolded.is_empty()
    }

    /// Forgets what was chosen for another program.
    fn turn_to(&mut self, sources: &Sources) {
        let mut title = Checksum::default();
        title.text(sources.title());
        if self.program != title.value() {
            *self = Self {
                program: title.value(),
                ..Self::default()
            };
        }
    }

    /// Unfolds everything, or if anything was chosen already, resets the view.
    pub(super) fn toggle(&mut self) {
        let was_default = self.is_default();
        self.area = None;
        self.unfolded = was_default
            .then_some(Fold::Everything)
            .into_iter()
            .collect();
    }
}

/// The scenes of one run.
pub(super) struct Diagram {
    run: Rc<RunAnalysis>,
    /// The most room that a scene of the run takes, and the same for its columns.
    extent: Vec2,
    columns: Columns,
    detail: Detail,
    /// What is unfolded in the cached scenes.
    unfolded: BTreeSet<Fold>,
    /// Each with its step.
    scenes: Vec<(usize, Rc<Scene>)>,
}

impl Diagram {
    /// A call tree gives way to the objects. The side panel lists the calls in any case.
    pub(super) fn new(history: &History, run: &Rc<RunAnalysis>) -> Self {
        let mut diagram = Self::sampled(history, run, Detail::Whole);
        for detail in [Detail::Path, Detail::Nothing] {
            let may_give_way = run.calls.has_branching()
                && (detail == Detail::Path || diagram.columns.objects > 0.0);
            if may_give_way && diagram.extent.x > MAX_WIDTH_WITH_CALL_TREE {
                diagram = Self::sampled(history, run, detail);
            }
        }
        diagram
    }

    fn sampled(history: &History, run: &Rc<RunAnalysis>, detail: Detail) -> Self {
        let mut diagram = Self {
            run: Rc::clone(run),
            extent: Vec2::ZERO,
            columns: Columns::default(),
            detail,
            unfolded: BTreeSet::new(),
            scenes: Vec::new(),
        };
        let steps = run
            .steps
            .clone()
            .rev()
            .step_by(run.steps.len().div_ceil(SAMPLES).max(1));
        let programs = steps.filter_map(|step| program_at(history, step));
        // The call tree's own size, which is all that does not depend on the columns.
        let mut rest = Vec2::ZERO;
        for program in programs.filter(|it| it.snapshot.objects.len() <= MAX_SAMPLED_OBJECTS) {
            let scene = diagram.build(history, &program);
            diagram.columns = scene.columns;
            rest = rest.max(scene.size - Vec2::X * (scene.columns.stack + scene.columns.objects));
        }
        diagram.extent = rest + Vec2::X * (diagram.columns.stack + diagram.columns.objects);
        diagram
    }

    pub(super) fn is_of(&self, run: &Rc<RunAnalysis>) -> bool {
        Rc::ptr_eq(&self.run, run)
    }

    /// The scale at which the whole run fits in `room`. One that cannot fit anywhere is panned, so
    /// only a part of it counts.
    pub(super) fn fitting_scale(&self, room: Vec2) -> f32 {
        camera::fitting_scale(self.extent.min(MAX_USEFUL_EXTENT), room)
    }

    fn build(&self, history: &History, program: &Program) -> Scene {
        let run = &self.run;
        let before = run.program_at(history, program.step.saturating_sub(1));
        let moment = Moment::new(
            history,
            [&before, program],
            &run.structures,
            &run.source.indexes,
            &self.unfolded,
        );
        build::scene(history, &moment, (&run.calls, self.detail), self.columns)
    }

    fn scene(&mut self, history: &History, step: usize) -> Rc<Scene> {
        if let Some((_, scene)) = self.scenes.iter().find(|it| it.0 == step) {
            return Rc::clone(scene);
        }
        let scene = Rc::new(self.build(history, &self.run.program_at(history, step)));
        self.scenes.truncate(CACHED_SCENES - 1);
        self.scenes.insert(0, (step, Rc::clone(&scene)));
        scene
    }

    /// Draws a step of a run that the user does not control.
    pub(super) fn show_still(&mut self, ui: &mut Ui, history: &History, step: usize) {
        let (room, scene) = (ui.available_rect_before_wrap(), self.scene(history, step));
        let brush = Brush {
            painter: &ui.painter_at(room),
            palette: Palette::of_ui(ui),
            camera: camera::following(&scene, self.extent, room, 0.0, text_scale(ui)),
        };
        brush.still(&scene);
    }

    /// `reserve` is the height that the console will still take. Returns what was asked about.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        chosen: &mut Viewpoint,
        asked: Option<&Place>,
        reserve: f32,
    ) -> Option<Question> {
        chosen.turn_to(&self.run.source.sources);
        let as_it_was = chosen.clone();
        if self.unfolded != chosen.unfolded {
            self.unfolded.clone_from(&chosen.unfolded);
            self.scenes.clear();
        }
        let room = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(room, Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, "The calls and the objects"));

        let (history, extent) = (context.history, self.extent);
        let camera_for = |scene: &Scene| match chosen.area {
            Some([left, top, right, bottom]) => {
                camera::showing(Rect::from_x_y_ranges(left..=right, top..=bottom), room)
            }
            None => camera::following(scene, extent, room, reserve, text_scale(ui)),
        };
        let scene = self.scene(history, history.step());
        let mut camera = camera_for(&scene);
        let (painter, palette) = (&ui.painter_at(room), Palette::of_ui(ui));
        if let Some(motion) = context.motion() {
            let [from, to] =
                [motion.step.saturating_sub(1), motion.step].map(|it| self.scene(history, it));
            let (start, end, time) = (camera_for(&from), camera_for(&to), eased(motion.ticks));
            let translation = start.translation + (end.translation - start.translation) * time;
            let camera =
                TSTransform::new(translation, egui::lerp(start.scaling..=end.scaling, time));
            Brush {
                painter,
                palette,
                camera,
            }
            .between(&from, &to, time);
        } else {
            Brush {
                painter,
                palette,
                camera,
            }
            .still(&scene);
        }
        if !context.env.is_interactive {
            return None;
        }

        let clicked = spots::show(ui, context.lab, &scene, camera, room, asked);
        let moved = camera::moved(ui, &response, camera);
        if let Some(moved) = controls::show(ui, room, &scene, camera, chosen).or(moved) {
            camera = moved;
            let area = camera.inverse() * room;
            chosen.area = Some([area.left(), area.top(), area.right(), area.bottom()]);
        }
        let mut about = None;
        match clicked {
            Some(Subject::Fold(fold)) => _ = chosen.unfolded.insert(fold),
            Some(Subject::Step(step)) => moves::go_to(context, step),
            Some(Subject::Unreachable(id)) => about = Some(About::Unreachable(id)),
            Some(Subject::Result) => about = Some(About::Result),
            Some(Subject::Value(place) | Subject::Item(place)) => about = Some(About::Value(place)),
            Some(Subject::Whole(_)) | None => {}
        }
        if *chosen != as_it_was {
            ui.ctx().request_repaint();
        }
        let step = history.step();
        about.map(|about| Question { step, about })
    }
}
