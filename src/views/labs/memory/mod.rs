//! The card game Memory.

mod charts;
mod cursor;
mod explain;
mod numbers;
mod picture;

use egui::{Key, Ui};
use strum::{IntoStaticStr, VariantArray};

use self::cursor::Cursor;
use super::context::LabContext;
use super::measurement::Measurement;
use super::view::{Code, GalleryScene, LabKey, LabView, Move, NoOptions, ViewInfo};
use crate::labs::memory::analysis::{self, review_moves};
use crate::labs::memory::{Action, Event, LISTINGS, Memory};
use crate::sim::{Inspect, Secrets};
use crate::views::options::Panel;
use crate::views::widgets::{Canvas, choose};

type Context<'a> = LabContext<'a, Memory>;

/// The rows and columns of the random tables in the menu.
const SIZES: [(usize, usize); 8] = [
    (2, 2),
    (2, 3),
    (3, 4),
    (4, 4),
    (4, 5),
    (4, 6),
    (6, 6),
    (8, 8),
];
const FIXED_TABLE: Action = Action::Table { is_fixed: true };

#[derive(Default)]
pub(crate) struct MemoryView {
    cursor: Cursor,
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub(crate) enum MemoryChart {
    Moves,
    Par,
}

impl LabView for MemoryView {
    type Lab = Memory;
    type Chart = MemoryChart;
    type Metric = numbers::Metric;
    type Options = NoOptions;

    const ABOUT: ViewInfo = ViewInfo {
        title: "Memory",
        description: "The card game Memory",
        topic: "Recall and good play",
        hint: "Click two cards, or use Space and the arrow keys.",
        rules: &[
            "A move turns up two cards. A pair stays up; a mismatch turns back after two seconds.",
            "Find every pair in as few moves as you can. Positions are (row; column).",
        ],
        new_game: ["New game", "Play again"],
        code: Code::Long,
        has_calls: false,
        has_overlays: false,
        default_number_count: 4,
        size: ViewInfo::DEFAULT_SIZE,
        size_with_overlays: None,
    };

    const KEYS: &'static [LabKey<Self>] = &[LabKey {
        key: Key::Space,
        label: "flip",
        press: Self::flip_at_cursor,
    }];

    fn set_options(&mut self, _: NoOptions) {}

    fn options(&self) -> NoOptions {
        NoOptions {}
    }

    fn gallery() -> Vec<GalleryScene> {
        const GAME: &str = "table fixed; flip 1 1; flip 1 2; wait 80; flip 1 3; flip 3 2; \
                            flip 4 2; flip 1 1; flip 2 2; flip 4 4; flip 3 4; flip 2 3; wait 24";
        vec![GalleryScene::new("memory.png", GAME, Panel::Play)]
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if !context.env.is_under_dialog {
            self.cursor.handle_arrow_keys(ui, context.lab);
        }
        let canvas = context.stage(ui, picture::least_size(ui.available_size()));
        let animation = context.animation();
        let clicked = picture::show(
            ui,
            &canvas,
            context.lab,
            animation.as_ref(),
            &mut self.cursor,
        );
        if let Some(place) = clicked {
            context.act(Action::Flip(place));
        }
    }

    fn cover(canvas: &Canvas) {
        picture::cover(canvas);
    }

    fn moves(memory: &Memory) -> Option<Vec<Move>> {
        (!memory.is_won()).then(Vec::new)
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let memory = context.lab;
        let random = |(rows, columns)| Action::Size { rows, columns };
        let current = if memory.is_fixed {
            FIXED_TABLE
        } else {
            random((memory.rows, memory.columns))
        };
        let tables = [FIXED_TABLE].into_iter().chain(SIZES.map(random));
        let name_of = |table: &Action| match table {
            Action::Size { rows, columns } => format!("{rows} × {columns}, random"),
            _ => "4 × 4, fixed".to_owned(),
        };
        if let Some(table) = choose(ui, "Table", &current, tables, name_of) {
            context.act(table);
        }
    }

    fn debug_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.code(ui, context);
        let secrets = &mut *context.env.secrets;
        let mut is_revealed = *secrets == Secrets::Revealed;
        ui.checkbox(&mut is_revealed, "List the secret cards");
        *secrets = if is_revealed {
            Secrets::Revealed
        } else {
            Secrets::Hidden
        };
    }

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        explain::show(ui, context.lab, &reviewed_moves(context));
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut Context<'_>, chart: MemoryChart) {
        match chart {
            MemoryChart::Moves => {
                charts::moves(ui, context.lab, &reviewed_moves(context));
            }
            MemoryChart::Par => charts::par_by_size(ui, context.lab.pairs()),
        }
    }

    fn number(&mut self, context: &Context<'_>, metric: Self::Metric) -> Option<Measurement> {
        Some(numbers::measure(context, metric))
    }

    fn code(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let moment = match context.latest_events().next() {
            None | Some(Event::Dealt(_)) => "start",
            Some(Event::Flipped(_)) => "first",
            Some(Event::Moved { cards, .. }) if cards[0] == cards[1] => "match",
            Some(Event::Moved { .. }) => "mismatch",
            Some(Event::TurnedBack) => "back",
            Some(Event::Won { .. }) => "win",
        };
        context.code_at(ui, &LISTINGS, "game", moment);
    }

    fn inputs(&self, context: &Context<'_>, _: MemoryChart) -> String {
        let Memory { rows, columns, .. } = context.lab;
        format!("Memory, {rows} × {columns}: {}", context.lab.summary())
    }

    fn start_over(&mut self) {
        self.cursor = Cursor::default();
    }
}

impl MemoryView {
    fn flip_at_cursor(&mut self, context: &mut Context<'_>) {
        self.cursor.wants_focus = true;
        context.act(Action::Flip(self.cursor.place(context.lab)));
    }
}

/// A missed match is told only once its pair is found. Until then it would give that pair away.
fn reviewed_moves(context: &Context<'_>) -> Vec<analysis::Move> {
    let mut moves = review_moves(&context.history.this_game());
    for reviewed in &mut moves {
        reviewed
            .missed_partner
            .take_if(|&mut it| !context.lab.is_matched(it));
    }
    moves
}
