//! The selected student's source with the comments in it, or the copy that the marker is fixing.

use std::sync::Arc;

use egui::{Align, Key, Label, Layout, Modifiers, RichText, ScrollArea, Ui, UiBuilder, vec2};
use itertools::Itertools;

use super::action::Action;
use super::composer::{self, comment};
use super::keys::{attach, button};
use crate::grading::comment::{Comment, Place};
use crate::grading::gradebook::Substitute;
use crate::sim::number::excerpt;
use crate::views::shell::marking_state::composer::{Composer, Subject};
use crate::views::shell::marking_state::{ClassView, ShownSource};
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{
    CodeEditor, CodeListing, chip, fonts, for_screen, heading, primary_button,
};

/// How much of the pane's height one page scrolls.
const PAGE: f32 = 0.85;
const MAX_FILES_LISTED: usize = 20;

pub(super) fn show(
    ui: &mut Ui,
    class: &mut ClassView,
    has_dialog: bool,
    actions: &mut Vec<Action>,
) {
    let Some((student, _)) = class.selected() else {
        return;
    };
    if class.is_fixing {
        return editor(ui, class, student, has_dialog, actions);
    }
    composer::show(ui, class, has_dialog, actions);
    let sources = class.shown_program();
    let is_current = |it: &ShownSource| {
        it.student == student
            && sources
                .as_ref()
                .is_some_and(|new| Arc::ptr_eq(new, &it.sources))
    };
    if !class.source.as_ref().is_some_and(is_current) {
        let names = class.names(student);
        class.source = sources.map(|sources| {
            let texts = sources
                .files
                .iter()
                .map(|file| names.source(&file.text, sources.language));
            let listings = texts
                .map(|text| CodeListing::new(&text, sources.language))
                .collect();
            ShownSource {
                student,
                sources,
                listings,
            }
        });
    }
    header(ui, class, student, actions);
    let pages = std::mem::take(&mut class.pending.pages);
    let has_new_line = class
        .composer
        .as_mut()
        .is_some_and(|it| std::mem::take(&mut it.has_new_line));
    let size = ui.available_size();
    let area = ScrollArea::both()
        .id_salt(("source", student, class.viewed))
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    area.show(ui, |ui| {
        ui.scroll_with_delta(vec2(0.0, -pages * PAGE * size.y));
        ui.set_max_width(size.x - ui.spacing().scroll.allocated_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui, class, student, has_new_line, actions);
    });
}

fn header(ui: &mut Ui, class: &ClassView, index: usize, actions: &mut Vec<Action>) {
    let (names, programs) = (
        class.names(index),
        class.review.students[index].own_programs(),
    );
    let substitute = class.review.substitute_of(index);
    let shown = class.source.as_ref().map(|it| &it.sources);
    let is_fixed = substitute.is_some_and(Substitute::is_fixed_copy) && class.viewed.is_none();
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Comment", Action::Comment(Subject::Whole), actions);
            if shown.is_some() {
                button(ui, "Fix a copy", Action::Fix, actions);
            }
            let name = shown.map_or("No program".to_owned(), |it| names.text(it.title()));
            let title = for_screen(&format!(
                "{name}{}",
                if is_fixed {
                    ", as the marker fixed it"
                } else {
                    ""
                }
            ));
            let title = Label::new(RichText::new(title).font(fonts::bold(15.0))).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
        });
    });
    if programs.len() > 1 || substitute.is_some() || class.viewed.is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Handed in:");
            for (index, program) in programs.iter().enumerate() {
                let label = excerpt(names.text(&program.name));
                let chip = chip(ui, &label, shown == Some(&program.sources))
                    .on_hover_text("Show this program (P)");
                attach(chip, Action::ViewProgram(index), actions);
            }
            if class.viewed.is_some() {
                attach(
                    primary_button(ui, "Mark this one", true),
                    Action::MarkViewedProgram,
                    actions,
                );
            }
            if substitute.is_some() {
                button(
                    ui,
                    if is_fixed {
                        "Drop the fix"
                    } else {
                        "Drop this choice"
                    },
                    Action::DropSubstitute,
                    actions,
                );
            }
        });
    }
    ui.separator();
}

fn contents(
    ui: &mut Ui,
    class: &ClassView,
    student: usize,
    has_new_line: bool,
    actions: &mut Vec<Action>,
) {
    let names = class.names(student);
    let comments = names.marks.comments.iter().enumerate().collect_vec();
    // A comment is as wide as the pane, however long the lines are.
    let width = ui.available_width();
    let draw =
        |ui: &mut Ui, indent: f32, (index, it): (usize, &Comment), actions: &mut Vec<Action>| {
            let place = ui
                .cursor()
                .with_min_x(ui.min_rect().left() + indent)
                .with_max_x(ui.min_rect().left() + width);
            ui.scope_builder(
                UiBuilder::new()
                    .id_salt(index)
                    .max_rect(place.with_max_y(place.top())),
                |ui| comment(ui, index, it, actions),
            );
        };
    for &it in comments.iter().filter(|(_, it)| it.place == Place::Whole) {
        draw(ui, 0.0, it, actions);
    }
    let Some(source) = &class.source else {
        ui.add_space(GAP);
        ui.label("steplab found no source here. You can still give points and comments. The files that were handed in:");
        for file in names.marks.submission.files.iter().take(MAX_FILES_LISTED) {
            ui.add(Label::new(RichText::new(for_screen(&names.text(file))).weak()).truncate());
        }
        return;
    };
    let chosen = class.composer.as_ref().and_then(Composer::line);
    for (index, (file, listing)) in source
        .sources
        .files
        .iter()
        .zip(&source.listings)
        .enumerate()
    {
        if index > 0 {
            ui.add_space(GAP);
            heading(ui, &for_screen(&names.text(&file.name)));
        }
        let selected = chosen.filter(|it| it.0 == index).map(|it| it.1);
        let on_lines = comments
            .iter()
            .filter(|_| class.viewed.is_none())
            .filter_map(|&it| Some((it.1.line_in(&file.name)?, Some(it))));
        let stops = on_lines
            .sorted_by_key(|it| it.0)
            .chain([(listing.line_count, None)]);
        let mut next = 1;
        for (line, comment) in stops {
            let lines = next..line + 1;
            let clicked = ui
                .push_id((index, next, line), |ui| {
                    listing.show(ui, lines, selected, has_new_line)
                })
                .inner;
            actions.extend(
                clicked
                    .filter(|_| class.viewed.is_none())
                    .map(|it| Action::Comment(Subject::Line(index, it))),
            );
            if let Some(it) = comment {
                draw(ui, CodeListing::GUTTER, it, actions);
            }
            next = line + 1;
        }
    }
}

fn editor(
    ui: &mut Ui,
    class: &mut ClassView,
    student: usize,
    has_dialog: bool,
    actions: &mut Vec<Action>,
) {
    let Some(fix) = class.fixes.get_mut(class.review.students[student].folder()) else {
        return;
    };
    if std::mem::take(&mut class.pending.editor) {
        let text = fix.sources.files.get(fix.file).map_or("", |it| &it.text);
        CodeEditor::open(ui.ctx(), text, text.lines().count());
    }
    for (modifiers, key, action) in [
        (Modifiers::COMMAND, Key::Enter, Action::MarkFix),
        (Modifiers::NONE, Key::Escape, Action::Back),
    ] {
        actions.extend(
            (!has_dialog && ui.input_mut(|input| input.consume_key(modifiers, key)))
                .then_some(action),
        );
    }
    ui.horizontal_wrapped(|ui| {
        attach(
            primary_button(ui, "Mark this copy", true),
            Action::MarkFix,
            actions,
        );
        button(ui, "Discard it", Action::DiscardFix, actions);
        ui.weak("The student's own file stays as it is.");
    });
    if fix.sources.files.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for (index, file) in fix.sources.files.iter().enumerate() {
                if chip(ui, &excerpt(&file.name), index == fix.file).clicked() {
                    (fix.file, class.pending.editor) = (index, true);
                }
            }
        });
    }
    let language = fix.sources.language;
    if let Some(file) = fix.sources.files.get_mut(fix.file) {
        let editor = CodeEditor {
            language: Some(language),
            ..CodeEditor::default()
        };
        editor.show(ui, &mut file.text);
    }
}
