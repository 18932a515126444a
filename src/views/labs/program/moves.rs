//! The buttons and keys that step the program, or press a key in its window.

use egui::{Button, Key, Ui, vec2};

use super::Context;
use super::welcome::open_example;
use crate::labs::program::Action;
use crate::labs::program::examples::Example;
use crate::labs::program::navigation::{Direction, StepKind, destination};
use crate::sim::{Error, Named, Result, Steps};
use crate::trace::{Answer, End};
use crate::views::labs::context::{main_move_button, with_tooltip};
use crate::views::request::{FilePurpose, Request, RunRequest};
use crate::views::widgets::menu_entry;
use crate::workbench::Command;

const LABEL_WIDTH: f32 = 62.0;

/// Sends the key to the program if it accepts keys now. Otherwise the key steps the debugger.
pub(super) fn press(context: &mut Context<'_>, name: &str, length: StepKind, direction: Direction) {
    if context.lab.takes_key() {
        send_key(context, name);
    } else {
        stride(context, length, direction);
    }
}

fn send_key(context: &mut Context<'_>, name: &str) {
    let key = crate::trace::Key::try_from(name.to_owned()).ok();
    run(context, RunRequest::Answer(Answer::Key(key)));
}

pub(super) fn run(context: &mut Context<'_>, request: RunRequest) {
    context.request(Request::Run(request));
}

pub(super) fn record_again(context: &mut Context<'_>) {
    run(context, RunRequest::Again);
}

fn may_go(context: &Context<'_>, direction: Direction) -> Result {
    let step = context.history.step();
    let is_at_start = context
        .lab
        .recordings()
        .first()
        .is_none_or(|first| first.first_step == step);
    match direction {
        Direction::Back if is_at_start => Err(Error::new("this is the first step")),
        Direction::Forward if step == context.history.last_step() => context.lab.may_step(),
        _ => Ok(()),
    }
}

pub(super) fn stride(context: &mut Context<'_>, stride: StepKind, direction: Direction) {
    if let Err(reason) = may_go(context, direction) {
        return context.request(Request::Warn(reason));
    }
    let step = destination(context.history, stride, direction);
    if stride != StepKind::Run && step == context.history.step() + 1 {
        return context.send(Command::StepForward);
    }
    context.send(Command::Seek(step));
    if let Some(new_steps @ 1..) = step.checked_sub(context.history.last_step()) {
        context.send(Command::Act(Steps::repeat(Action::Line, new_steps)));
    }
}

pub(super) fn main_row(ui: &mut Ui, context: &mut Context<'_>) {
    let (label, allowed) = if context.lab.takes_key() {
        ("Space", Ok(()))
    } else {
        ("Run", may_go(context, Direction::Forward))
    };
    if main_move_button(ui, label, Key::Space, allowed) {
        press(context, "space", StepKind::Run, Direction::Forward);
    }
    if context.env.host.runs_programs() {
        let open = ui
            .button("Open…")
            .on_hover_text("Record a Java, C++, C or Python program");
        if open.clicked() {
            context.request(Request::ChooseFile(FilePurpose::Source));
        }
    }
    ui.menu_button("Examples", |ui| {
        for &example in Example::ALL {
            if menu_entry(ui, Button::new(example.title())) {
                open_example(context, example);
            }
        }
    });
}

fn row(ui: &mut Ui, label: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.allocate_ui(vec2(LABEL_WIDTH, ui.spacing().interact_size.y), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.weak(label);
        });
        buttons(ui);
    });
}

pub(super) fn steps_and_keys(ui: &mut Ui, context: &mut Context<'_>, draws: bool) {
    if draws && context.lab.running_call().is_none() {
        keys(ui, context);
        return;
    }
    let rows = [
        (
            "Forward",
            Direction::Forward,
            [Key::ArrowRight, Key::ArrowDown, Key::O],
        ),
        (
            "Back",
            Direction::Back,
            [Key::ArrowLeft, Key::ArrowUp, Key::U],
        ),
    ];
    for (label, direction, keys) in rows {
        row(ui, label, |ui| {
            let strides = [
                ("Into", StepKind::Into),
                ("Over", StepKind::Over),
                ("Out", StepKind::Out),
            ];
            for ((name, length), key) in strides.into_iter().zip(keys) {
                let allowed = may_go(context, direction);
                let button =
                    ui.add_enabled(allowed.is_ok(), Button::new(name).min_size(vec2(46.0, 0.0)));
                let button = button
                    .accessible_name(format!("{label} {}", name.to_lowercase()))
                    .on_hover_text(tooltip_for(length));
                if with_tooltip(button, key, allowed).clicked() {
                    stride(context, length, direction);
                }
            }
            if direction == Direction::Back {
                let button = ui.add_enabled(may_go(context, direction).is_ok(), Button::new("Run"));
                if button
                    .accessible_name("Run back")
                    .on_hover_text(tooltip_for(StepKind::Run))
                    .clicked()
                {
                    stride(context, StepKind::Run, direction);
                }
            }
        });
    }
}

fn tooltip_for(stride: StepKind) -> &'static str {
    match stride {
        StepKind::Into => "Step one line, and enter any function that it calls",
        StepKind::Over => "Step one line, without entering the functions that it calls",
        StepKind::Out => "Step out to the function that called this one",
        StepKind::Run => "Back to the last breakpoint, or to the start",
    }
}

fn keys(ui: &mut Ui, context: &mut Context<'_>) {
    if !context.env.host.runs_programs() {
        ui.weak("Pressing its keys takes steplab on the desktop.");
        return;
    }
    let takes_key = context.lab.takes_key();
    row(ui, "Press", |ui| {
        for (label, name) in [
            ("Esc", "esc"),
            ("↑", "up"),
            ("↓", "down"),
            ("←", "left"),
            ("→", "right"),
        ] {
            let button = ui.add_enabled(takes_key, Button::new(label));
            if button
                .on_hover_text("Press this key in the program's window")
                .clicked()
            {
                send_key(context, name);
            }
        }
    });
    row(ui, "Frame", |ui| {
        let lines = ui
            .button("Step through it")
            .on_hover_text("Record the lines that led to this frame");
        if lines.clicked() {
            run(context, RunRequest::LinesOfFrame);
        }
        let is_at_end =
            context.lab.end() == Some(&End::GoesOn) && !context.env.workbench.playback.is_live();
        if is_at_end
            && ui
                .button("Go on")
                .on_hover_text("Record more frames")
                .clicked()
        {
            run(context, RunRequest::Answer(Answer::Key(None)));
        }
    });
}
