use std::collections::BTreeSet;

use egui::epaint::ClippedShape;
use egui::{Color32, Rect, Shape, pos2, vec2};
use resvg::usvg;

use super::drawing::{DrawOp, Drawing};
use super::glyphs::Glyphs;
use super::*;
use crate::labs::LabId;
use crate::platform::{Folder, MayReplace, run_now};
use crate::sim::{Named, Watchdog};
use crate::views::labs::LabViews;
use crate::views::options::Panel;
use crate::workbench::Scene;

/// Sets up each of the lab's gallery scenes.
fn gallery_scenes(lab: LabId) -> Vec<(Workbench, Figure)> {
    let gallery_scenes = LabViews::default().get(lab).gallery();
    gallery_scenes
        .iter()
        .map(|scene| gallery::set_up(lab, scene).expect("a playable scene"))
        .collect()
}

fn draw(workbench: &Workbench, figure: &Figure) -> Drawing {
    let renderer = HeadlessRenderer::new(workbench.clone(), figure, &Progress::default());
    renderer
        .expect("a figure")
        .draw()
        .expect("only shapes that can be exported")
}

fn texts(drawing: &Drawing) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for item in &drawing.items {
        if let DrawOp::Text { text, .. } = &item.op {
            texts.insert(text.clone());
        }
    }
    texts
}

/// Each drawing must have text that no other has, so that drawing only the shared menus fails.
#[track_caller]
fn assert_each_has_its_own_text(lab: LabId, drawings: &[Drawing]) {
    for (index, drawing) in drawings.iter().enumerate() {
        let mut unique_texts = texts(drawing);
        assert!(!unique_texts.contains("Working it out…"), "{lab:?} {index}");
        for other in drawings[..index].iter().chain(&drawings[index + 1..]) {
            unique_texts = &unique_texts - &texts(other);
        }
        assert!(!unique_texts.is_empty(), "{lab:?} {index}");
    }
}

#[test]
fn every_panel_of_every_lab_draws_its_own_text() {
    for &lab in LabId::ALL {
        let (workbench, mut figure) = gallery_scenes(lab).remove(0);
        figure.panels.labs.shuffle.trial_digits = 3;
        let has_check =
            crate::grading::builtin::has_exercise(lab) || crate::views::labs::opens_exercises(lab);
        let mut side_panels = Vec::new();
        for &panel in Panel::ALL
            .iter()
            .filter(|&&panel| panel != Panel::Check || has_check)
        {
            figure.panels.panel = panel;
            let mut drawing = draw(&workbench, &figure);
            drawing.items.retain(|item| is_text_in_side_panel(&item.op));
            side_panels.push(drawing);
        }
        assert_each_has_its_own_text(lab, &side_panels);
    }
}

fn is_text_in_side_panel(op: &DrawOp) -> bool {
    matches!(op, DrawOp::Text { glyphs, .. }
        if glyphs.iter().all(|glyph| glyph.page_from_outline.tx > 896.0))
}

/// The background, axes and labels are grey, so any colour below the legend must be data.
fn coloured_pixels_below_legend(drawing: &Drawing) -> usize {
    let picture = raster::paint(drawing).expect("pixels");
    let (pixels, _) = picture.data().as_chunks::<4>();
    let is_coloured = |&&[red, green, blue, _]: &&[u8; 4]| {
        red.max(green).max(blue) - red.min(green).min(blue) > 80
    };
    let below_legend = &pixels[70 * picture.width() as usize..];
    below_legend.iter().filter(is_coloured).count()
}

#[test]
fn every_chart_of_every_lab_draws_its_own_data() {
    for &lab in LabId::ALL {
        let (mut workbench, mut figure) = gallery_scenes(lab).remove(0);
        if lab == LabId::Shuffle {
            // The orders can be drawn only when there are very few items.
            workbench
                .record_text("size 3", &Watchdog::default())
                .expect("a size");
        }
        figure.canvas = true;
        figure.panels.labs.shuffle.trial_digits = 3;
        figure.panels.panel = Panel::Explain;
        let mut drawings = Vec::new();
        let charts = LabViews::default().get(lab).chart_names();
        for chart in charts {
            figure.panels.chart = chart.to_owned();
            let drawing = draw(&workbench, &figure);
            assert!(
                coloured_pixels_below_legend(&drawing) > 300,
                "{lab:?} {chart}"
            );
            drawings.push(drawing);
        }
        assert_each_has_its_own_text(lab, &drawings);
        figure.panels.chart = "Lab".to_owned();
        assert!(
            coloured_pixels_below_legend(&draw(&workbench, &figure)) > 300,
            "{lab:?}"
        );
    }
}

#[test]
fn a_cancelled_export_of_explain_does_not_run_its_100_million_trials() {
    let (mut workbench, mut figure) = gallery_scenes(LabId::Shuffle).remove(1);
    workbench
        .record_text("size 200", &Watchdog::default())
        .expect("a size");
    figure.panels.labs.shuffle.trial_digits = 8;
    let progress = Progress::default();
    let mut renderer = HeadlessRenderer::new(workbench, &figure, &progress).expect("a figure");
    progress.cancel();
    assert!(renderer.draw().is_err_and(|error| error.is_cancellation()));
}

#[test]
fn a_picture_that_names_another_labs_chart_opens_with_a_warning() {
    let folder = tempfile::tempdir().expect("a folder");
    let file = File::new(folder.path().join("a.svg"));
    let (workbench, mut figure) = gallery_scenes(LabId::Pig).remove(0);
    let drawing = draw(&workbench, &figure);
    figure.panels.chart = "Energy".to_owned();
    let scene =
        embedded_scene::text(&workbench, &figure, super::Embedded::Moment).expect("a scene");
    write_file(
        &file,
        svg::document(&drawing, "", scene.as_deref()).as_bytes(),
        MayReplace::Nothing,
    )
    .expect("a file");

    let (opened, figure) =
        run_now(embedded_scene::open(&file, &Progress::default())).expect("it still opens");
    assert!(
        opened
            .warning
            .is_some_and(|warning| warning.contains("Pig has no chart `Energy`"))
    );
    assert_eq!(figure.expect("a figure").panels.chart, "");
}

#[test]
fn a_shape_that_would_be_dropped_is_an_error() {
    let shape = Shape::ellipse_filled(pos2(5.0, 5.0), vec2(2.0, 4.0), Color32::RED);
    let shapes = [ClippedShape::new(Rect::EVERYTHING, shape)];
    assert!(Drawing::new(vec2(10.0, 10.0), 1.0, &shapes, &mut Glyphs::new()).is_err());
}

#[test]
fn another_renderer_draws_the_svg_as_our_png() {
    let mut scenes: Vec<_> = LabId::ALL
        .iter()
        .map(|&lab| gallery_scenes(lab).remove(0))
        .collect();
    scenes.push(gallery_scenes(LabId::Exp).remove(1));
    for (workbench, figure) in scenes {
        let drawing = draw(&workbench, &figure);
        let ours = raster::paint(&drawing).expect("pixels");
        let tree = usvg::Tree::from_str(
            &svg::document(&drawing, "", None),
            &usvg::Options::default(),
            &usvg::Resolvers::default(),
        )
        .expect("valid SVG");
        let mut theirs = tiny_skia::Pixmap::new(ours.width(), ours.height()).expect("pixels");
        resvg::render(
            &tree,
            tiny_skia::Transform::identity(),
            &mut theirs.as_mut(),
        );
        let channels = ours.data().iter().zip(theirs.data());
        let far_apart = channels
            .filter(|(ours, theirs)| ours.abs_diff(**theirs) > 80)
            .count();
        assert!(far_apart < 400, "{far_apart} channels differ");
    }
}

#[test]
fn a_cancelled_export_leaves_nothing_behind() {
    let folder = tempfile::tempdir().expect("a folder");
    let progress = Progress::default();
    progress.cancel();
    for (name, frames) in [("a.gif", false), ("a.png", true), ("a.svg", false)] {
        let scene = Scene {
            lab: Some(LabId::Cannon),
            actions: "wait 99".into(),
            ..Scene::default()
        };
        let figure = Figure {
            canvas: true,
            ..Figure::default()
        };
        let options = ExportOptions {
            figure,
            frames,
            ..ExportOptions::default()
        };
        let file = Folder::new(folder.path()).file(name);
        let written = run_now(write(
            scene.set().expect("a scene"),
            &options,
            &file,
            MayReplace::Nothing,
            &progress,
        ));
        let error = crate::sim::Error::from(written.expect_err(name));
        assert!(error.is_cancellation() && error.to_string().contains("cancelled"));
    }
    assert_eq!(folder.path().read_dir().expect("the folder").count(), 0);
}

#[test]
fn a_palette_keeps_flat_colours_exact() {
    let mut pixels = vec![[250, 251, 252, 255]; 5_000];
    pixels.extend((0..3_000_u32).map(|index| [(index % 256) as u8, (index / 12) as u8, 90, 255]));
    let (palette, indices) = palette::reduce(&pixels);
    let shown = |pixel: usize| &palette[3 * usize::from(indices[pixel])..][..3];
    assert_eq!(shown(0), [250, 251, 252]);
    for (index, &pixel) in pixels.iter().enumerate() {
        assert!(
            shown(index)
                .iter()
                .zip(pixel)
                .all(|(shown, wanted)| shown.abs_diff(wanted) < 20)
        );
    }
}

#[test]
fn the_frames_in_flight_are_bounded_by_their_bytes_on_any_number_of_cores() {
    for workers in [1, 2, 16, 256] {
        assert_eq!(animation::frames_in_flight(8_192 * 5_120, workers), 1);
        assert!(animation::frames_in_flight(2_560 * 1_600, workers) <= 5);
    }
    assert_eq!(animation::frames_in_flight(800 * 600, 8), 16);
}

#[test]
fn the_largest_scale_that_a_refusal_offers_is_the_largest_that_works() {
    for (lab, canvas, largest) in [
        (LabId::Pig, false, 6.4),
        (LabId::Pig, true, 10.24),
        (LabId::Shuffle, true, 20.48),
    ] {
        let (workbench, _) = gallery_scenes(lab).remove(0);
        let refusal = |scale| {
            let figure = Figure {
                canvas,
                scale,
                ..Figure::default()
            };
            let renderer = HeadlessRenderer::new(workbench.clone(), &figure, &Progress::default());
            renderer.err().map(|error| error.to_string())
        };
        assert_eq!(refusal(largest), None);
        for scale in [largest + 0.01, 0.01] {
            let message = refusal(scale).expect("a refusal");
            assert!(
                message.ends_with(&format!("from 0.1 to {largest}")),
                "{message}"
            );
        }
    }
}

#[test]
fn letters_far_outside_their_pane_are_not_drawn() {
    let (mut workbench, figure) = gallery_scenes(LabId::Shuffle).remove(0);
    workbench
        .scripts
        .set_draft(Some("swap(0,1);".repeat(6_000)));
    let mut count = 0;
    for item in draw(&workbench, &figure).items {
        if let DrawOp::Text { glyphs, .. } = item.op {
            count += glyphs.len();
        }
    }
    assert!((500..5_000).contains(&count), "{count}");
}
