//! Each lab played to its end.

use egui::{Event, Key, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use itertools::Itertools;

use super::Window;
use crate::labs::LabId;
use crate::labs::cannon::Cannon;
use crate::labs::memory::{Memory, Place};
use crate::labs::pig::{Pig, Seat};
use crate::labs::shuffle::Shuffle;
use crate::sim::{Inspect, Named};

#[test]
fn pig_is_played_to_the_end_by_its_buttons() {
    let mut window = Window::open(LabId::Pig, "");
    assert!(
        window
            .harness
            .get_by_label("Hold")
            .accesskit_node()
            .is_disabled()
    );
    for _ in 0..3 {
        window.press(Key::F);
    }
    for _ in 0..5_000 {
        let pig = window.workbench().state::<Pig>();
        match pig.position {
            position if position.winner().is_some() => break,
            _ if pig.needs_ticks() => window.harness.step(),
            position => window.click(if position.turn_total >= 20 {
                "Hold"
            } else {
                "Roll"
            }),
        }
    }
    let pig = window.workbench().state::<Pig>();
    assert!(window.shows(&format!(
        "{} won the game",
        pig.name(pig.position.winner().expect("a winner"))
    )));
    window.click("Play again");
    assert_eq!(
        window.workbench().state::<Pig>().position.score(Seat::You),
        0
    );
}

#[test]
fn memory_is_played_to_the_end_by_its_cards_and_keeps_its_secrets() {
    let mut window = Window::open(LabId::Memory, "table fixed");
    assert_eq!(
        window
            .harness
            .query_all_by_label_contains(": face down")
            .count(),
        16
    );
    for label in [
        "Row 1, column 1: face down",
        "Row 1, column 2: face down",
        "Row 2, column 2: face down",
    ] {
        window.click(label);
    }
    assert!(window.shows("Row 1, column 2: 7"));
    assert!(
        window.shows("A mismatch is showing"),
        "{:?}",
        window.app().status.notice
    );
    window.harness.run_steps(80);

    let memory = window.workbench().state::<Memory>().clone();
    let places = memory.places().sorted_by_key(|&place| memory.card(place));
    for Place { row, column } in places {
        window.click(&format!("Row {row}, column {column}: face down"));
    }
    assert!(window.shows("Won in 9 moves"));
}

#[test]
fn memory_is_played_by_keyboard() {
    let mut window = Window::open(LabId::Memory, "table fixed");
    let (down, right) = (Key::ArrowDown, Key::ArrowRight);
    for key in [
        Key::Space,
        Key::ArrowLeft,
        down,
        down,
        down,
        down,
        right,
        Key::Enter,
    ] {
        window.press(key);
    }
    assert_eq!(
        (
            window.workbench().state::<Memory>().pairs_found(),
            window.workbench().history().last_step()
        ),
        (1, 3)
    );
}

#[test]
fn a_slider_drag_previews_and_records_one_action() {
    let mut window = Window::open(LabId::Exp, "");
    let rail = window
        .harness
        .get_by_role_and_label(Role::Slider, "x")
        .rect();
    window.button(rail.center(), true);
    window.harness.hover_at(rail.left_center());
    window.settle();
    assert_eq!(
        (
            window
                .workbench()
                .previewed_lab()
                .expect("a preview")
                .json()["x"]
                .as_f64()
                .expect("x"),
            window.workbench().history().last_step()
        ),
        (-30.0, 0)
    );
    window.button(rail.left_center(), false);
    let rail = window
        .harness
        .get_by_role_and_label(Role::Slider, "n")
        .rect();
    window.drag(rail.center(), vec2(rail.width(), 0.0));
    assert_eq!(
        window.workbench().history().tree().transcript(0),
        ["x -30", "n 100"]
    );
}

#[test]
fn arrows_move_every_slider() {
    let sliders = [
        (LabId::Exp, Key::E, &["x", "n", "Digits"][..]),
        (LabId::Shuffle, Key::D, &["Items"]),
        (LabId::Cannon, Key::D, &["Aim", "Obstacles"]),
        (
            LabId::Cannon,
            Key::E,
            &["Step size", "Angle", "Gravity", "Speed", "Drag"],
        ),
        (LabId::Cannon, Key::C, &["Angle"]),
    ];
    for (lab, panel, names) in sliders {
        let mut window = Window::open(lab, "new");
        window.press(panel);
        if panel == Key::C {
            window.click("Check the angle too");
        }
        for &name in names {
            window.wait_until(|window| {
                window
                    .harness
                    .query_by_role_and_label(Role::Slider, name)
                    .is_some()
            });
            let value = |window: &Window| {
                window
                    .harness
                    .get_by_role_and_label(Role::Slider, name)
                    .accesskit_node()
                    .numeric_value()
            };
            let before = value(&window);
            window
                .harness
                .get_by_role_and_label(Role::Slider, name)
                .focus();
            window.settle();
            window.press(Key::ArrowRight);
            assert!(value(&window) > before, "{name}");
            window.press(Key::ArrowLeft);
            assert_eq!(value(&window), before, "{name}");
        }
    }
}

#[test]
fn a_typed_value_survives_a_click_elsewhere_and_a_bad_one_changes_nothing() {
    let mut window = Window::open(LabId::Exp, "");
    window.type_into("x value", "−250,25");
    window.click("Debug");
    window.harness.run_steps(5);
    assert_eq!(
        window.workbench().history().tree().transcript(0),
        ["x -250.25"]
    );
    window.type_into("n value", "1,000");
    window.press(Key::Enter);
    assert!(window.shows("ambiguous") && window.workbench().history().last_step() == 1);
}

/// Counts the vertices of the last frame, and checks that each is finite.
fn vertices(window: &Window) -> usize {
    let shapes = window.harness.output().shapes.clone();
    let mut count = 0;
    for clipped in window.harness.ctx.tessellate(shapes, 1.0) {
        if let egui::epaint::Primitive::Mesh(mesh) = clipped.primitive {
            assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()));
            count += mesh.vertices.len();
        }
    }
    count
}

#[test]
fn the_limits_of_x_and_n_neither_break_nor_swamp_a_plot() {
    for x in [-1000, 1000] {
        let mut window = Window::open(LabId::Exp, &format!("x {x}; n 10000"));
        assert!(window.shows("Overflow") && vertices(&window) < 60_000);
        window.press(Key::E);
        window.wait_until(|window| window.shows("Two errors"));
        assert!(vertices(&window) < 60_000);
    }
}

#[test]
fn every_chart_survives_extreme_zoom_and_a_drag() {
    for &lab in LabId::ALL {
        let mut window = Window::open(
            lab,
            if lab == LabId::Shuffle {
                "size 3"
            } else {
                "new"
            },
        );
        let charts = window.app().ui_state.lab_view().chart_names();
        let has_tabs = charts.len() > 1;
        for chart in [None].into_iter().chain(charts.into_iter().map(Some)) {
            if let Some(chart) = chart {
                window.click("Explain");
                if has_tabs {
                    window.click(chart);
                }
                window.wait_until(|window| !window.shows("Working it out"));
            }
            let place = window
                .app()
                .screenshots
                .lab_rect
                .lerp_inside(vec2(0.5, 0.3));
            for zoom in [1e6, 1e-6] {
                window.harness.hover_at(place);
                for _ in 0..6 {
                    window.harness.event(Event::Zoom(zoom));
                }
                window.drag(place, vec2(300.0, 100.0));
                assert!(vertices(&window) < 150_000, "{lab:?} {chart:?}");
            }
        }
    }
}

#[test]
fn the_shuffle_takes_21_presses() {
    let mut window = Window::open(LabId::Shuffle, "");
    for _ in 0..20 {
        window.press(Key::Space);
    }
    assert_eq!(window.workbench().state::<Shuffle>().red_rows(), [19]);
    window.click("Swap");
    assert!(
        window.workbench().state::<Shuffle>().is_done
            && window
                .harness
                .get_by_label("Step forward")
                .accesskit_node()
                .is_disabled()
    );
}

#[test]
fn the_cannon_game_is_won_by_firing_at_the_displayed_aim() {
    let mut window = Window::open(LabId::Cannon, "obstacles 0; wait 20; aim 20");
    assert!(window.shows("Paused"));
    window.press(Key::P);
    while window.workbench().state::<Cannon>().aim != 30 {
        window.harness.step();
    }
    window.harness.key_press(Key::Space);
    window.harness.run_steps(200);
    assert_eq!(
        window
            .workbench()
            .state::<Cannon>()
            .shot
            .map(|shot| shot.aim),
        Some(30)
    );
    assert!(window.shows("Won with 1 ball") && !window.workbench().is_moving());
}

#[test]
fn show_me_wins_on_a_branch() {
    let mut window = Window::open(LabId::Cannon, "wait 5");
    window.press(Key::E);
    window.wait_until(|window| window.shows("Par from here"));
    window.click("Show me");
    for _ in 0..3 {
        window.press(Key::F);
    }
    window.wait_until(|window| window.workbench().state::<Cannon>().is_won());
    assert_eq!(
        (
            window.workbench().history().tree().current(),
            window.workbench().history().tree().branches()[0].end
        ),
        (1, 5)
    );
}
