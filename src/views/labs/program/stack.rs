//! The call stack, with each call's variables. Values that the last step changed are highlighted.

use std::collections::BTreeSet;

use egui::{CursorIcon, FontId, Label, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::value_text::{ValueText, Written};
use super::{Context, go_to_last_write, program_before};
use crate::sim::number::{counted, excerpt};
use crate::trace::{Place, Scope, Slot, Snapshot, Value};
use crate::views::widgets::fonts;
use crate::views::widgets::theme::{GAP, Palette, code_size};
use crate::workbench::Command;

/// In a deep recursion, only this many of the innermost calls are shown, plus the outermost call.
const MAX_CALLS: usize = 8;
const MAX_VARIABLES: usize = 60;
const MAX_FONT_SIZE: f32 = 17.0;
/// The largest fraction of the width that the column of names may take.
const MAX_NAME_FRACTION: f32 = 0.4;

/// Shows the stack. Clicking a value jumps to the line that set it.
pub(super) fn show_with_links(ui: &mut Ui, context: &mut Context<'_>) {
    if let Some(place) = show(ui, context, "Go to the line that set") {
        go_to_last_write(context, &place);
    }
}

/// Returns the value that was clicked, if any. `verb` starts the tooltip that describes a click.
pub(super) fn show(ui: &mut Ui, context: &Context<'_>, verb: &str) -> Option<Place> {
    let program = context.lab;
    let before = program_before(context);
    let mut list = List {
        now: &program.snapshot,
        before: &before.snapshot,
        verb,
        written: Written::new(),
    };
    let calls = &program.snapshot.calls;
    let hidden = 1..calls.len().saturating_sub(MAX_CALLS).max(1);
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 18.0;
    for scope in program.snapshot.scopes() {
        match scope {
            Some(call) if hidden.contains(&call) => {
                if call == hidden.start {
                    ui.weak(format!("… {} more", counted(hidden.len(), "call")));
                }
                continue;
            }
            Some(call) => {
                let state = match call + 1 == calls.len() {
                    true if program.has_ended() => "as it ended".to_owned(),
                    true if program.returned().is_some() => "returns".to_owned(),
                    true => format!("line {}", calls[call].line),
                    false => format!("waits at line {}", calls[call].line),
                };
                let name = &calls[call].function;
                title(
                    ui,
                    if &**name == "<module>" {
                        "Top level"
                    } else {
                        name
                    },
                    &state,
                );
            }
            None if program.snapshot.variables(None).is_empty() => continue,
            None => title(ui, "Global and static", ""),
        }
        clicked = ui
            .push_id(scope, |ui| list.variables(ui, scope))
            .inner
            .or(clicked);
        if scope.is_some_and(|call| call + 1 == calls.len())
            && let Some(value) = program.returned().filter(|it| **it != Value::Nothing)
        {
            return_value(ui, &program.snapshot.expanded(value));
        }
        ui.add_space(GAP / 2.0);
    }
    clicked
}

fn return_value(ui: &mut Ui, value: &Value) {
    let font = FontId::monospace(code_size(ui).min(MAX_FONT_SIZE));
    let text = RichText::new(format!("It returns {}", excerpt(value))).font(font);
    ui.horizontal(|ui| {
        ui.add_space(GAP);
        ui.add(Label::new(text.color(Palette::of_ui(ui).green)).wrap());
    });
}

fn title(ui: &mut Ui, name: &str, state: &str) {
    ui.horizontal(|ui| {
        let size = code_size(ui).min(MAX_FONT_SIZE) + 1.0;
        ui.add(Label::new(RichText::new(excerpt(name)).font(fonts::bold(size))).truncate());
        ui.add(Label::new(RichText::new(state).small().weak()).truncate());
    });
}

struct List<'a> {
    now: &'a Snapshot,
    before: &'a Snapshot,
    verb: &'a str,
    written: Written,
}

impl List<'_> {
    fn variables(&mut self, ui: &mut Ui, scope: Scope) -> Option<Place> {
        let slots = self.now.variables(scope);
        let font = FontId::monospace(code_size(ui).min(MAX_FONT_SIZE));
        let longest = slots
            .iter()
            .map(|slot| slot.name.chars().count())
            .max()
            .unwrap_or(0);
        let letter_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, 'm'));
        let name_width =
            (longest as f32 * letter_width + 2.0).min(ui.available_width() * MAX_NAME_FRACTION);
        let mut clicked = None;
        for slot in slots.iter().take(MAX_VARIABLES) {
            ui.horizontal_top(|ui| {
                ui.add_space(GAP);
                ui.allocate_ui(vec2(name_width, font.size), |ui| {
                    ui.set_min_width(name_width);
                    ui.add(
                        Label::new(RichText::new(excerpt(&slot.name)).font(font.clone()).weak())
                            .truncate(),
                    );
                });
                if let Some(place) = self.value(ui, scope, slot, &font) {
                    clicked = Some(place);
                }
            });
        }
        clicked
    }

    fn value(&mut self, ui: &mut Ui, scope: Scope, slot: &Slot, font: &FontId) -> Option<Place> {
        let palette = Palette::of_ui(ui);
        let mut text = ValueText::new([self.before, self.now], &mut self.written, font, palette);
        let place = Place::variable(scope, &slot.name);
        text.write(&slot.value, place.clone(), place);
        let (mut job, places) = (text.job, text.routes);
        job.wrap.max_width = ui.available_width();
        let galley = ui.painter().layout_job(job);
        let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Link,
                true,
                format!("{} = {}", slot.name, galley.text()),
            )
        });
        ui.painter().galley(rect.min, galley.clone(), palette.text);

        let pointer = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .unwrap_or(rect.min);
        let letters: usize = galley.cursor_from_pos(pointer - rect.min).index.into();
        let byte = galley
            .text()
            .char_indices()
            .nth(letters)
            .map_or(usize::MAX, |(byte, _)| byte);
        let (_, place) = places
            .iter()
            .rfind(|(start, _)| *start <= byte)
            .or(places.first())?;
        let response = response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui_at_pointer(|ui| {
                ui.add(
                    Label::new(format!(
                        "{} {}",
                        self.verb,
                        excerpt(self.now.full_name(place))
                    ))
                    .extend(),
                );
            });
        response.clicked().then(|| place.clone())
    }
}

/// Shows a watchpoint checkbox for each variable that is on the stack, global or already watched.
pub(super) fn breakpoints(ui: &mut Ui, context: &mut Context<'_>) {
    let (snapshot, set) = (&context.lab.snapshot, context.history.breakpoints());
    let scopes = snapshot.scopes().take(MAX_CALLS).chain([None]);
    let visible = scopes
        .flat_map(|scope| snapshot.variables(scope))
        .map(|slot| &*slot.name);
    let names: BTreeSet<_> = set
        .variables
        .iter()
        .map(String::as_str)
        .chain(visible)
        .take(MAX_VARIABLES)
        .collect();
    ui.small("Click a line's number to stop there. Or stop when a variable changes:");
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for name in names {
            if ui
                .checkbox(&mut set.variables.contains(name), excerpt(name))
                .accessible_name(format!("Stop when {name} changes"))
                .changed()
            {
                let mut changed = set.clone();
                if !changed.variables.remove(name) {
                    changed.variables.insert(name.to_owned());
                }
                context.send(Command::SetBreakpoints(changed));
            }
        }
    });
}
