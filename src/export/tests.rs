use egui::epaint::ClippedShape;
use egui::{Color32, Rect, Shape, pos2, vec2};
use resvg::usvg;

use super::drawing::Drawing;
use super::gallery::EXHIBITS;
use super::glyphs::Glyphs;
use super::*;
use crate::labs::LabId;
use crate::sim::Named;
use crate::views::{Figure, Panel};
use crate::workbench::Scene;

#[test]
fn every_panel_and_chart_of_every_lab_can_be_drawn() {
    let charts = [
        "",
        "Lab",
        "Methods",
        "Thresholds",
        "Turn",
        "Par",
        "Orders",
        "Error",
        "Energy",
    ];
    let views = Panel::ALL
        .iter()
        .map(|&panel| (panel, ""))
        .chain(charts.map(|chart| (Panel::Explain, chart)));
    for (exhibit, (panel, chart)) in EXHIBITS[..5]
        .iter()
        .flat_map(|exhibit| views.clone().map(move |view| (exhibit, view)))
    {
        let (workbench, mut figure) = exhibit.scene().expect("a playable scene");
        (
            figure.choices.panel,
            figure.choices.chart,
            figure.choices.trial_digits,
        ) = (panel, chart.to_owned(), 3);
        let drawing =
            HeadlessRenderer::new(workbench, &figure).and_then(|mut renderer| renderer.draw());
        assert!(
            drawing
                .expect("only shapes that can be exported")
                .items
                .len()
                > 40
        );
    }
}

#[test]
fn a_shape_that_would_be_dropped_is_an_error() {
    let shape = Shape::ellipse_filled(pos2(5.0, 5.0), vec2(2.0, 4.0), Color32::RED);
    let shapes = [ClippedShape::new(Rect::EVERYTHING, shape)];
    assert!(Drawing::new(vec2(10.0, 10.0), 1.0, &shapes, &mut Glyphs::new()).is_err());
}

#[test]
fn another_renderer_draws_the_svg_as_our_png() {
    for exhibit in &EXHIBITS[..6] {
        let (workbench, figure) = exhibit.scene().expect("a playable scene");
        let drawing = HeadlessRenderer::new(workbench, &figure)
            .and_then(|mut renderer| renderer.draw())
            .expect("a drawing");
        let ours = raster::paint(&drawing).expect("pixels");
        let tree = usvg::Tree::from_str(
            &svg::document(&drawing, "{}"),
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
        let far_apart = ours
            .data()
            .iter()
            .zip(theirs.data())
            .filter(|(a, b)| a.abs_diff(**b) > 80)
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
        let workbench = Scene {
            lab: Some(LabId::Cannon),
            actions: "wait 99".into(),
            ..Scene::default()
        }
        .set()
        .expect("a scene");
        let form = ExportForm {
            figure: Figure {
                canvas: true,
                ..Figure::default()
            },
            from: 0,
            frames,
        };
        assert!(
            write(workbench, &form, &folder.path().join(name), &progress)
                .is_err_and(|error| error.to_string().contains("cancelled"))
        );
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
    assert!((0..pixels.len()).all(|pixel| {
        shown(pixel)
            .iter()
            .zip(pixels[pixel])
            .all(|(a, b)| a.abs_diff(b) < 20)
    }));
}
