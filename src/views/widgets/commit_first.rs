//! Makes a text field commit what was typed before any other command acts.
//!
//! egui handles a click in the same frame in which the field loses the focus. Whatever is drawn first
//! would then act first, and a field that the click hides would never be drawn again. So while a field has
//! the focus, a click elsewhere is held back for one frame.

use egui::{Context, Event, Plugin, RawInput, Rect, Ui};

#[derive(Default)]
pub(crate) struct CommitFirst {
    /// The place of the text field that had the focus in the last frame.
    field: Option<Rect>,
    /// Whether that field holds text that it has not handed on.
    has_uncommitted_text: bool,
    must_commit: bool,
    /// The click, and all that came after it.
    held_back: Vec<Event>,
}

impl Plugin for CommitFirst {
    fn debug_name(&self) -> &'static str {
        "CommitFirst"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.must_commit = false;
        if !self.held_back.is_empty() {
            // Later events stay a frame behind until there is a pause. If they joined the click's frame,
            // egui would take it for a click at the place where the pointer went next.
            std::mem::swap(&mut input.events, &mut self.held_back);
            return;
        }
        let Some(field) = self.field else { return };
        let is_click_elsewhere = |event: &Event| match event {
            Event::PointerButton { pos, pressed, .. } => *pressed && !field.contains(*pos),
            Event::AccessKitActionRequest(_) => true,
            _ => false,
        };
        if let Some(index) = input.events.iter().position(is_click_elsewhere) {
            self.held_back = input.events.split_off(index);
        }
        self.must_commit = !self.held_back.is_empty()
            || !input.dropped_files.is_empty()
            || input.viewport().close_requested();
    }

    fn on_begin_pass(&mut self, _: &mut Ui) {
        self.has_uncommitted_text &= self.must_commit;
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx();
        // `read_response` would not do: it takes the focus away after any click.
        let focused = ctx
            .memory(egui::Memory::focused)
            .filter(|_| ctx.text_edit_focused());
        let rect_of = |id| ctx.viewport(|it| it.this_pass.widgets.get(id).map(|it| it.rect));
        self.field = focused.and_then(rect_of);
        if !self.held_back.is_empty() {
            ctx.request_repaint();
        }
    }
}

/// Call before drawing a frame after which a key will act.
pub(crate) fn commit_typed_text(ctx: &Context) {
    ctx.with_plugin(|plugin: &mut CommitFirst| plugin.must_commit = true);
}

pub(crate) fn has_uncommitted_text(ctx: &Context) -> bool {
    let has_text = ctx.with_plugin(|plugin: &mut CommitFirst| plugin.has_uncommitted_text);
    has_text.unwrap_or(false)
}

/// For a field that has the focus, and keeps its text to itself until it loses that. Tells whether it
/// must commit now.
pub(super) fn must_commit(ctx: &Context, has_text: bool) -> bool {
    let must_commit = ctx.with_plugin(|plugin: &mut CommitFirst| {
        plugin.has_uncommitted_text = has_text && !plugin.must_commit;
        plugin.must_commit
    });
    must_commit.unwrap_or(false)
}
