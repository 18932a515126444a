//! The buttons and keys that step the program, or press a key in its window.

use egui::{Button, Ui, vec2};

use super::Context;
use crate::labs::program::Action;
use crate::labs::program::navigation::{Direction, StepKind, destination};
use crate::sim::{Error, Result, Steps};
use crate::trace::{Answer, End};
use crate::views::request::{Request, RunRequest};
use crate::views::widgets::theme::GAP;
use crate::workbench::Command;

const LABEL_WIDTH: f32 = 46.0;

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
    let first = context.lab.recordings().first();
    match direction {
        Direction::Back if first.is_none_or(|first| first.first_step == step) => {
            Err(Error::new("this is the first step"))
        }
        Direction::Forward if step == context.history.last_step() => context.lab.may_step(),
        _ => Ok(()),
    }
}

pub(super) fn stride(context: &mut Context<'_>, stride: StepKind, direction: Direction) {
    if let Err(reason) = may_go(context, direction) {
        return context.request(Request::Warn(reason));
    }
    let (from, to) = (
        context.history.step(),
        destination(context.history, stride, direction),
    );
    match stride {
        StepKind::Run => go_to(context, to),
        _ if to == from + 1 => context.send(Command::StepForward),
        _ if to + 1 == from => context.send(Command::StepBack),
        _ => go_to(context, to),
    }
}

/// The step may lie beyond the history's last, if the recording goes further.
pub(super) fn go_to(context: &mut Context<'_>, step: usize) {
    context.send(Command::Seek(step));
    if let Some(new_steps @ 1..) = step.checked_sub(context.history.last_step()) {
        context.send(Command::Act(Steps::repeat(Action::Line, new_steps)));
    }
}

/// The buttons beside those that step one line. With Shift, or by a right click, they go backwards.
pub(super) fn step_buttons(ui: &mut Ui, context: &mut Context<'_>) {
    let is_reversed = ui.input(|input| input.modifiers.shift);
    let buttons = [
        (
            "Over",
            StepKind::Over,
            "Step one line, without entering the functions that it calls",
            "↓",
            "↑",
        ),
        (
            "Out",
            StepKind::Out,
            "Step out to the function that called this one",
            "O",
            "U",
        ),
        (
            "Continue",
            StepKind::Run,
            "Go on to the next breakpoint, or as far as possible",
            "Space",
            "Backspace",
        ),
    ];
    ui.spacing_mut().item_spacing.x = 4.0;
    for (label, kind, purpose, forward, back) in buttons {
        let tooltip = format!(
            "{purpose} ({forward}).\nWith Shift or a right click, it goes backwards ({back})."
        );
        let can_go = [Direction::Forward, Direction::Back].map(|it| may_go(context, it).is_ok());
        let button = ui.add_enabled(can_go.contains(&true), Button::new(label));
        let button = button.on_hover_text(tooltip);
        if button.secondary_clicked() || (button.clicked() && is_reversed) {
            stride(context, kind, Direction::Back);
        } else if button.clicked() {
            stride(context, kind, Direction::Forward);
        }
    }
    ui.spacing_mut().item_spacing.x = GAP;
    ui.add_space(GAP / 2.0);
}

/// A slide has no transport bar, and its arrow keys change the slide.
pub(super) fn task_buttons(ui: &mut Ui, context: &mut Context<'_>) {
    ui.horizontal_wrapped(|ui| {
        for (label, direction) in [("Back", Direction::Back), ("Step", Direction::Forward)] {
            if ui
                .add_enabled(may_go(context, direction).is_ok(), Button::new(label))
                .clicked()
            {
                stride(context, StepKind::Into, direction);
            }
        }
        step_buttons(ui, context);
    });
}

fn row(ui: &mut Ui, label: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.allocate_ui(vec2(LABEL_WIDTH, ui.spacing().interact_size.y), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.weak(label);
        });
        buttons(ui);
    });
}

/// The keys of a program that draws.
pub(super) fn keys(ui: &mut Ui, context: &mut Context<'_>) {
    if !context.env.host.runs_programs() {
        ui.weak("Pressing its keys takes steplab on the desktop.");
        return;
    }
    let takes_key = context.lab.takes_key();
    row(ui, "Press", |ui| {
        for (label, name) in [
            ("Space", "space"),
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
