//! The shell's dialogs. Only one is open at a time.

mod course_page;
mod help;
mod note;
mod seed;
#[cfg(not(target_arch = "wasm32"))]
mod tools;

use egui::{Context, Key, ProgressBar};

use super::context::ViewContext;
use super::status::JobStatus;
use super::ui_state::Dialog;
use crate::views::request::Request;
use crate::views::widgets::modal;

pub(super) fn show(ctx: &Context, view: &mut ViewContext<'_>) {
    if let Some(job) = view.status.and_then(|status| status.job) {
        progress(ctx, view, job);
        return;
    }
    let host = view.host();
    let is_closed = match &mut view.state.dialog {
        None => false,
        #[cfg(not(target_arch = "wasm32"))]
        Some(Dialog::Help) if view.state.chosen_screen == super::Screen::Marking => {
            modal(ctx, "marking keys", 820.0, super::marking::help)
        }
        Some(Dialog::Help) => modal(ctx, "help", 900.0, |ui| {
            help::show(ui, &view.state.views, host);
        }),
        &mut Some(Dialog::Note { index }) => modal(ctx, "note", 520.0, |ui| {
            note::show(ui, view, index);
        }),
        Some(Dialog::CoursePage { typed, is_for_link }) => modal(ctx, "page", 480.0, |ui| {
            if let Some(address) = course_page::show(ui, typed, *is_for_link) {
                view.state.course_page = Some(address);
                if *is_for_link {
                    view.requests.push(Request::CopyLink);
                }
            }
        }),
        #[cfg(not(target_arch = "wasm32"))]
        Some(Dialog::Tools(found)) => modal(ctx, "tools", 560.0, |ui| {
            tools::show(ui, found, view.jobs);
        }),
        Some(Dialog::Seed { typed }) => modal(ctx, "seed", 380.0, |ui| {
            seed::show(ui, typed, &mut view.requests);
        }),
    };
    if is_closed {
        view.state.dialog = None;
    }
}

fn progress(ctx: &Context, view: &mut ViewContext<'_>, job: JobStatus) {
    modal(ctx, "job", 340.0, |ui| {
        ui.heading(job.title);
        ui.add(ProgressBar::new(job.fraction).show_percentage())
            .accessible_name(job.title);
        if ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
            view.ask(Request::CancelJob);
        }
    });
}
