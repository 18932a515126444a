//! An outline of all the calls of a run. A click on one goes to it.

use std::collections::HashMap;
use std::rc::Rc;

use egui::{ScrollArea, Ui};

use super::Context;
use super::analysis::RunAnalysis;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{ListRow, follow};

const INDENT: f32 = 12.0;
const MAX_VALUE_CHARS: usize = 16;

pub(super) struct CallOutline {
    pub run: Rc<RunAnalysis>,
    /// By index, each call that has been in view, and its result. Each costs a seek to find.
    texts: HashMap<usize, (String, Option<String>)>,
}

impl CallOutline {
    pub(super) fn new(run: &Rc<RunAnalysis>) -> Self {
        Self {
            run: Rc::clone(run),
            texts: HashMap::new(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, height: f32) {
        let (tree, history, palette) = (&self.run.calls, context.history, Palette::of_ui(ui));
        let (step, snapshot) = (history.step(), &context.lab.snapshot);
        let current = snapshot
            .calls
            .len()
            .checked_sub(1)
            .and_then(|it| tree.find(snapshot, it));
        let list = ScrollArea::vertical().id_salt("calls").max_height(height);
        let list = list.min_scrolled_height(0.0).auto_shrink([false, true]);
        let centred = current.unwrap_or(0) as f32 * ListRow::HEIGHT - height / 2.0;
        let list = follow(
            ui,
            ui.scope_id().with("followed call"),
            list,
            current,
            centred,
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ListRow::HEIGHT, tree.calls.len(), |ui, rows| {
            // In a deep recursion, only the depths within view get room.
            let depths = tree.calls[rows.clone()].iter().map(|call| call.depth);
            let (top, deepest) = (depths.clone().min().unwrap_or(0), depths.max().unwrap_or(0));
            let indent = INDENT.min(ui.available_width() / 3.0 / (deepest - top).max(1) as f32);
            for index in rows {
                let call = &tree.calls[index];
                let (text, result) = self.texts.entry(index).or_insert_with(|| {
                    let result = call.result(history, usize::MAX, MAX_VALUE_CHARS);
                    (call.text(history, MAX_VALUE_CHARS), result)
                });
                let has_returned = call.returned.is_some_and(|it| it <= step);
                let text = match result.as_ref().filter(|_| has_returned) {
                    Some(result) => format!("{text} → {result}"),
                    None => text.clone(),
                };
                let row = ListRow {
                    lead: "",
                    lead_width: 4.0 + indent * (call.depth - top) as f32,
                    lead_colour: palette.faint,
                    text: &text,
                    text_colour: if call.began <= step {
                        palette.text
                    } else {
                        palette.faint
                    },
                    is_selected: current == Some(index),
                };
                if row.show(ui).clicked() {
                    super::moves::go_to(context, call.began);
                }
            }
        });
    }
}
