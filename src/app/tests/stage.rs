//! What all five labs share: the stage, the tabs, the lit line, and the keyboard.

use egui::{Color32, Key, Modifiers, Role, Shape, vec2};
use egui_kittest::kittest::Queryable;
use itertools::Itertools;

use super::Window;
use crate::labs::LabId;
use crate::labs::cannon::Cannon;
use crate::labs::exp::ExpLab;
use crate::labs::memory::Memory;
use crate::labs::pig::Pig;
use crate::labs::shuffle::Shuffle;
use crate::sim::{Inspect, Named};
use crate::views::widgets::theme::{Palette, Theme};

impl Window {
    /// The text of the line of code that has the strongest highlight.
    fn lit_line(&self) -> String {
        let palette = Palette::of(Theme::Light);
        let lit: Color32 = palette.paper.lerp_to_gamma(palette.amber, 0.28);
        let shapes = self.harness.output().shapes.iter().map(|it| &it.shape);
        let mut from_band =
            shapes.skip_while(|it| !matches!(it, Shape::Rect(band) if band.fill == lit));
        let line = from_band.find_map(|shape| match shape {
            Shape::Text(text) if text.galley.text().contains([' ', '(']) => {
                Some(text.galley.text())
            }
            _ => None,
        });
        line.expect("a lit line").trim().to_owned()
    }
}

#[test]
fn the_arrows_go_from_one_event_to_the_next_and_light_its_line() {
    let mut window = Window::open(LabId::Pig, "dice 4 5 1; roll; hold");
    window.click("Python");
    let mut seen = Vec::new();
    for key in [
        Key::ArrowRight,
        Key::ArrowRight,
        Key::ArrowLeft,
        Key::ArrowLeft,
    ] {
        window.press(key);
        seen.push((window.workbench().history().step(), window.lit_line()));
    }
    let (add, swap) = ("total += die", "player = 1 - player");
    assert_eq!(
        seen,
        [(27, add), (51, swap), (27, add), (3, swap)].map(|(at, it)| (at, it.to_owned()))
    );

    let mut window = Window::open(LabId::Memory, "table fixed; flip 1 1; flip 1 2");
    assert_eq!(window.lit_line(), "pauseSeconds(2);");
    window.press(Key::ArrowRight);
    assert_eq!(
        (window.workbench().history().step(), &*window.lit_line()),
        (83, "turnBack(a, b);")
    );
}

#[test]
fn every_lab_lights_a_line_in_every_language() {
    for (lab, actions, line) in [
        (LabId::Exp, "term", "sum += term"),
        (LabId::Pig, "dice 3; roll", "total += die"),
        (LabId::Memory, "flip 1 1", "a = turn"),
        (LabId::Shuffle, "line", "swap(items"),
        (LabId::Cannon, "fire; wait 3", "vy -= g * dt"),
    ] {
        let mut window = Window::open(lab, actions);
        for language in ["Python", "C++", "Java"] {
            window.click(language);
            assert!(
                window.lit_line().contains(line),
                "{lab:?} {language}: {}",
                window.lit_line()
            );
        }
    }
}

#[test]
fn the_panels_tabs_stay_in_one_place_and_explain_keeps_the_game() {
    let mut window = Window::open(LabId::Pig, "");
    let places = LabId::ALL.iter().map(|lab| {
        window.click(&lab.label());
        window
            .harness
            .get_by_role_and_label(Role::Tab, "Explain")
            .rect()
    });
    assert!(places.collect_vec().iter().all_equal());

    window.press(Key::Num3);
    window.press(Key::E);
    window.click("Row 1, column 1: face down");
    assert!(
        window.shows("Your game") && window.workbench().state::<Memory>().first_card().is_some()
    );
}

#[test]
fn every_game_is_finished_by_keyboard_alone_and_then_offers_another() {
    let mut window = Window::open(LabId::Pig, "opponent hold-100");
    while window
        .workbench()
        .state::<Pig>()
        .position
        .winner()
        .is_none()
    {
        let pig = window.workbench().state::<Pig>();
        window.press(match pig.position.turn_total {
            _ if pig.needs_ticks() => Key::ArrowRight,
            ..20 => Key::R,
            _ => Key::H,
        });
    }
    assert!(window.shows("Play again"));

    let mut window = Window::open(LabId::Memory, "size 1 2");
    for key in [Key::Space, Key::ArrowRight, Key::Space] {
        window.press(key);
    }
    window.click("Play again");
    assert!(!window.workbench().state::<Memory>().is_won());

    let mut window = Window::open(LabId::Shuffle, "size 2");
    while !window.shows("Shuffle again") {
        window.press(Key::Space);
    }
    window.press(Key::N);
    assert!(!window.workbench().state::<Shuffle>().is_done);

    let mut window = Window::open(LabId::Cannon, "obstacles 0; wait 30; aim 30");
    window.press(Key::Space);
    window.wait_until(|window| window.workbench().state::<Cannon>().is_won());
    window.settle();
    assert!(window.shows("Play again"));
}

#[test]
fn take_over_and_the_branch_appear_only_when_they_are_of_use() {
    let mut window = Window::open(LabId::Cannon, "wait 9");
    assert!(!window.shows("Take over") && !window.shows("Add slide") && !window.shows("seed"));
    window.press(Key::ArrowLeft);
    window.click("Take over");
    assert!(window.shows("On branch 1") && window.workbench().is_moving());
    window.press(Key::P);
    window.click("Go on");
    assert!(window.workbench().is_moving());
}

#[test]
fn explain_gives_no_pair_away_in_memory() {
    // The 3 at (1; 1) has been seen when its partner at (4; 2) is turned up and missed.
    let miss = "table fixed; flip 1 1; flip 1 2; wait 80; flip 4 2; flip 1 3; wait 80";
    for (more, is_told) in [("", false), ("; flip 1 1; flip 4 2", true)] {
        let mut window = Window::open(LabId::Memory, &format!("{miss}{more}"));
        window.press(Key::E);
        assert_eq!(window.shows("the partner of"), is_told);
        assert!(!window.shows("On this deal") && !window.draws_whole("perfect recall"));
    }
}

#[test]
fn the_studied_angle_follows_the_next_shot_and_bits_are_the_methods_own() {
    let mut window = Window::open(LabId::Cannon, "aim 40");
    window.press(Key::E);
    window.type_into("Angle value", "10");
    window.press(Key::Enter);
    assert!(window.shows("Fired at 10°"));
    window.press(Key::Space);
    assert!(window.shows("Fired at 40°"));

    window.press(Key::Num1);
    window.press(Key::E);
    window.click("Bits");
    assert!(window.shows("of the type double") && !window.shows("type int"));
}

#[test]
fn a_finger_can_drag_x_to_minus_20() {
    let mut window = Window::open(LabId::Exp, "");
    window.harness.set_size(vec2(700.0, 600.0));
    window.settle();
    let rail = window
        .harness
        .get_by_role_and_label(Role::Slider, "x")
        .rect();
    window.button(rail.center(), true);
    let mut hits = 0;
    for offset in 0..rail.width() as u16 / 2 {
        window
            .harness
            .hover_at(rail.left_center() + vec2(offset.into(), 0.0));
        window.harness.run_steps(2);
        let shown = window.workbench().previewed_lab();
        hits += usize::from(
            shown.is_some_and(|it| it.downcast::<ExpLab>().is_some_and(|it| it.exp.x == -20.0)),
        );
    }
    assert!(hits >= 2, "{hits}");
}

#[test]
fn the_theme_follows_the_system_until_one_is_chosen() {
    let mut window = Window::open(LabId::Pig, "");
    window.harness.input_mut().system_theme = Some(egui::Theme::Dark);
    window.settle();
    assert_eq!(window.app().ui_state.preferences.theme, Theme::Dark);
    window.click("View");
    window.click("Light");
    assert_eq!(window.app().ui_state.preferences.theme, Theme::Light);
}

#[test]
fn endless_runs_leave_room_for_a_sound_script_which_may_swap_as_the_listing_does() {
    let mut window = Window::open(LabId::Shuffle, "size 3");
    window.click("Edit");
    for count in 0..3 {
        window.type_into("Script", &format!("let a = {count}; loop {{ a += 1; }}"));
        window.press_with(Modifiers::COMMAND, Key::Enter);
        assert!(window.shows("is this loop endless?"));
    }
    window.type_into("Script", "swap(items, 0, 2);");
    window.press_with(Modifiers::COMMAND, Key::Enter);
    window.press(Key::Space);
    assert_eq!(window.workbench().state::<Shuffle>().items, [3, 2, 1]);
    let tree = window.workbench().history().tree();
    assert_eq!(
        (tree.branches().len(), tree.transcript(0).join("; ")),
        (1, "size 3; script mine-4; line".to_owned())
    );
}
