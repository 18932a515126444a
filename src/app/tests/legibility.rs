//! No text is cut off, covered or tiny, and every control has a name: in each lab, panel and slide.

use egui::{Key, Rect, Role, Shape, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use itertools::Itertools;

use super::Window;
use crate::labs::LabId;
use crate::sim::Named;
use crate::workbench::lessons::Lesson;

const SIZES: [Vec2; 3] = [vec2(700.0, 600.0), vec2(1280.0, 800.0), vec2(600.0, 900.0)];
/// The source pane's least size. All other text is larger.
const MIN_FONT_SIZE: f32 = 11.0;
/// Letters have a soft edge.
const SLACK: f32 = 1.5;

/// One row of text on the screen.
struct Row {
    text: String,
    ink: Rect,
    clip: Rect,
}

impl Window {
    /// `may_scroll` allows a list with a scroll bar to cut its first and last rows.
    fn text_faults(&self, may_scroll: bool) -> Vec<String> {
        let (mut faults, mut rows) = (Vec::new(), Vec::new());
        let screen = self.harness.ctx.content_rect();
        for clipped in &self.harness.output().shapes {
            let Shape::Text(shape) = &clipped.shape else {
                continue;
            };
            let galley = &shape.galley;
            let sizes = galley.job.sections.iter().map(|it| it.format.font_id.size);
            if galley.elided {
                faults.push(format!("{:?} is shortened", galley.text()));
            }
            if !galley.is_empty() && sizes.fold(f32::MAX, f32::min) < MIN_FONT_SIZE {
                faults.push(format!("{:?} is tiny", galley.text()));
            }
            for row in galley.rows.iter().filter(|it| !it.text().trim().is_empty()) {
                let ink = row.visuals.mesh_bounds.translate(row.pos.to_vec2());
                let ink = ink.rotate_bb(egui::emath::Rot2::from_angle(shape.angle));
                rows.push(Row {
                    text: row.text(),
                    ink: ink.translate(shape.pos.to_vec2()).shrink(SLACK),
                    clip: clipped.clip_rect.intersect(screen),
                });
            }
        }
        let bars = self
            .harness
            .query_all_by_role(Role::ScrollBar)
            .map(|it| it.rect())
            .collect_vec();
        // A list inside a list may have been scrolled out of sight altogether.
        rows.retain(|row| row.clip.is_positive() || !may_scroll);
        for Row { text, ink, clip } in &rows {
            // A field in the list has a margin of its own, and its clip is only as wide as its text.
            let is_beside = |bar: &Rect| bar.intersects(clip.expand(24.0));
            let ends_with = |bar: &Rect| bar.left() > clip.right() && bar.bottom() == clip.bottom();
            let scrolls = may_scroll && bars.iter().any(|bar| is_beside(bar) || ends_with(bar));
            let fits =
                |axis: usize| clip.min[axis] <= ink.min[axis] && ink.max[axis] <= clip.max[axis];
            if !fits(0) || !(fits(1) || scrolls) {
                faults.push(format!("{text:?}, at {ink}, is cut off by {clip}"));
            }
        }
        for [one, other] in rows.iter().array_combinations() {
            let seen = |row: &Row| row.ink.intersect(row.clip);
            if seen(one).intersect(seen(other)).is_positive() {
                faults.push(format!("{:?} overlaps {:?}", one.text, other.text));
            }
        }
        faults
    }

    fn nameless_controls(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        let is_nameless = |node: &egui_kittest::Node<'_>| {
            let node = node.accesskit_node();
            node.data().supports_action(egui::accesskit::Action::Focus)
                && !matches!(node.role(), Role::ScrollBar | Role::Label)
                && node.label().is_none_or(|it| it.trim().is_empty())
        };
        let describe = |it: egui_kittest::Node<'_>| {
            format!(
                "{:?} at {} has no name",
                it.accesskit_node().role(),
                it.rect()
            )
        };
        nodes.filter(is_nameless).map(describe).collect()
    }

    fn audit(&mut self, place: &str, may_scroll: bool, faults: &mut Vec<String>) {
        self.wait_until(|window| !window.shows("Working it out"));
        self.harness.event(egui::Event::PointerGone);
        self.settle();
        let found = [self.text_faults(may_scroll), self.nameless_controls()].concat();
        faults.extend(found.into_iter().map(|it| format!("{place}: {it}")));
    }
}

/// Each lab in the middle of a game, and at its end or its limits.
fn scenes(lab: LabId) -> &'static [&'static str] {
    match lab {
        LabId::Exp => &["x 3; n 0; term 5", "x -20; method long-factorial; n 100"],
        LabId::Pig => &[
            "dice 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6; roll; roll; hold; wait 999; roll; roll; roll",
            "opponent hold-100; dice 2 1 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6; roll; roll; wait 999",
        ],
        LabId::Memory => &[
            "table fixed; flip 1 1; flip 4 2; flip 1 2; flip 1 3; wait 9",
            "size 6 6; flip 6 6",
        ],
        LabId::Shuffle => &[
            "swap 8; line",
            "size 3; algorithm naive; swap 4",
            "size 200; swap 3",
        ],
        LabId::Cannon => &[
            "wait 2; fire; wait 77; fire; wait 60",
            "obstacles 0; wait 20; aim 30; fire; wait 200",
        ],
        LabId::Program => &[""],
    }
}

#[test]
fn every_lab_and_panel_is_legible() {
    let mut faults = Vec::new();
    for (&lab, size) in LabId::ALL.iter().cartesian_product(SIZES) {
        for (index, scene) in scenes(lab).iter().enumerate() {
            let mut window = Window::open(lab, scene);
            window.harness.set_size(size);
            window.settle();
            let charts = window.app().ui_state.lab_view().chart_names();
            let charts = charts.into_iter().skip(usize::from(lab == LabId::Program));
            for tab in ["Play", "Debug", "Check", "Explain"]
                .into_iter()
                .chain(charts)
            {
                window.click(tab);
                window.audit(&format!("{lab:?} {index} {tab} {size}"), true, &mut faults);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_home_page_and_every_slide_of_every_lesson_are_legible() {
    let mut faults = Vec::new();
    for (&lesson, size) in Lesson::ALL
        .iter()
        .cartesian_product([SIZES[0], vec2(960.0, 540.0)])
    {
        let mut window = Window::open(LabId::Pig, "roll");
        window.click("Home");
        window.click_containing(lesson.title());
        window.harness.set_size(size);
        window.settle();
        while !window.shows("That was the last slide") {
            let lecture = &window.workbench().lecture;
            let place = format!(
                "{lesson:?} {} {} {size}",
                lecture.index() + 1,
                lecture.is_revealed()
            );
            window.audit(&place, false, &mut faults);
            window.press_page_down();
        }
        window.click("More labs and lessons");
        window.audit(&format!("Home {size}"), true, &mut faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_audit_finds_text_that_is_cut_off_or_covered() {
    let mut window = Window::open(LabId::Pig, "");
    window.press(Key::F1);
    assert!(
        window
            .text_faults(true)
            .iter()
            .any(|it| it.contains("overlaps"))
    );
    window.harness.set_size(vec2(600.0, 400.0));
    window.settle();
    assert!(
        window
            .text_faults(false)
            .iter()
            .any(|it| it.contains("is cut off"))
    );
}
