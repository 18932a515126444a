//! The fields of a slide, except its question. They edit a copy, which the caller then submits.

use egui::{Response, RichText, TextEdit, Ui};

use super::fields::{field, paragraph};
use super::question_form::blank_goal;
use crate::sim::Named;
use crate::sim::number::grouped;
use crate::trace::Language;
use crate::views::labs::AnyLabView;
use crate::views::shell::context::ViewContext;
use crate::views::widgets::{chip, choose, heading};
use crate::workbench::lecture::{Expected, MAX_LINE_CHARS, Shown, Slide};

/// Shows the title and note fields, and returns the note field's response.
pub(crate) fn title_and_note(ui: &mut Ui, slide: &mut Slide) -> Response {
    ui.small("Title:");
    field(
        ui,
        "Title",
        TextEdit::singleline(&mut slide.title).char_limit(MAX_LINE_CHARS),
    );
    let note = paragraph(ui, "Note", &mut slide.note, 4);
    ui.label(
        RichText::new("Write - for a bullet, **bold** and `code`.")
            .small()
            .weak(),
    );
    note
}

pub(crate) fn parts(ui: &mut Ui, slide: &mut Slide) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Shown:");
        for &part in Shown::ALL {
            let mut is_shown = slide.shows(part);
            ui.checkbox(&mut is_shown, part.label());
            if is_shown {
                slide.show.insert(part);
            } else {
                slide.show.remove(&part);
            }
        }
    });
}

/// Shows the slide's lab, branch and step, and a button to replace them with the current view.
pub(super) fn position_row(ui: &mut Ui, view: &ViewContext<'_>, slide: &mut Slide) {
    let lab = view.state.views.get(slide.lab).about().title;
    ui.horizontal_wrapped(|ui| {
        ui.weak(format!(
            "{lab}, branch {}, step {}",
            slide.branch,
            grouped(slide.step)
        ));
        let replace = ui.button("Replace with the lab's view").on_hover_text(
            "Keeps the slide's text, and uses the workbench's current step and view",
        );
        if replace.clicked() {
            let old_lab = slide.lab;
            *slide = Slide {
                title: slide.title.clone(),
                note: slide.note.clone(),
                question: slide.question.clone(),
                ..view.state.current_view_as_slide(view.workbench)
            };
            // Goals name the numbers of their own lab.
            let expects = slide.question.as_mut().map(|it| &mut it.expects);
            if let Some(Expected::Task { goals, .. }) = expects.filter(|_| slide.lab != old_lab) {
                *goals = vec![blank_goal(&view.state.lab_view().number_names())];
            }
        }
    });
}

/// The options for each part that the slide shows.
pub(super) fn details(ui: &mut Ui, slide: &mut Slide, lab_view: &dyn AnyLabView) {
    let about = lab_view.about();
    if slide.shows(Shown::Game) && about.has_overlays && about.size_with_overlays.is_none() {
        ui.checkbox(&mut slide.marks, "The debugger's overlays on the game");
    }
    if slide.shows(Shown::Chart) {
        let name_of = |name: &&str| {
            if name.is_empty() {
                "The lab's first"
            } else {
                name
            }
            .to_owned()
        };
        if let Some(chart) = choose(
            ui,
            "Chart",
            &slide.chart.as_str(),
            lab_view.chart_names(),
            name_of,
        ) {
            slide.chart = chart.to_owned();
        }
    }
    if slide.shows(Shown::Code) {
        let languages = [None]
            .into_iter()
            .chain(Language::ALL.iter().copied().map(Some));
        let name_of = |language: &Option<Language>| {
            language
                .map_or("The reader's own", Language::title)
                .to_owned()
        };
        if let Some(language) = choose(ui, "Language", &slide.language, languages, name_of) {
            slide.language = language;
        }
    }
    if slide.shows(Shown::Numbers) {
        heading(ui, "Numbers");
        ui.horizontal_wrapped(|ui| numbers(ui, slide, lab_view));
    }
}

fn numbers(ui: &mut Ui, slide: &mut Slide, lab_view: &dyn AnyLabView) {
    let (names, shown) = (lab_view.number_names(), lab_view.numbers_on(slide));
    for name in &names {
        if chip(ui, name, shown.contains(name)).clicked() {
            let selected = names
                .iter()
                .filter(|&other| shown.contains(other) != (other == name));
            slide.numbers = selected.map(|&name| name.to_owned()).collect();
            if slide.numbers.is_empty() {
                slide.show.remove(&Shown::Numbers);
            }
        }
    }
}
