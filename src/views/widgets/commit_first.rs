//! Makes a text field commit its text before any other command runs.
//!
//! egui handles a click in the same frame in which the field loses the focus. The widget that is
//! drawn first would then act first, and a field that the click hides would never commit. So while
//! a field has the focus, a click elsewhere is delayed by one frame.

use egui::{Context, Event, Plugin, RawInput, Rect, Ui};

#[derive(Default)]
pub(crate) struct CommitFirst {
    /// The area of the text field that had the focus in the last frame.
    field: Option<Rect>,
    has_uncommitted_text: bool,
    must_commit: bool,
    /// The delayed click, and all the events that followed it.
    held_back: Vec<Event>,
}

impl Plugin for CommitFirst {
    fn debug_name(&self) -> &'static str {
        "CommitFirst"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.must_commit = false;
        if !self.held_back.is_empty() {
            // Delay later events by a frame too, until there is a pause. If they shared the click's
            // frame, egui would place the click wherever the pointer moved next.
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
        // Do not use `read_response` here, because it removes the focus after any click.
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

/// Makes the focused field commit. Call this before drawing a frame that a shortcut will follow.
pub(crate) fn commit_typed_text(ctx: &Context) {
    ctx.with_plugin(|plugin: &mut CommitFirst| plugin.must_commit = true);
}

pub(crate) fn has_uncommitted_text(ctx: &Context) -> bool {
    let has_text = ctx.with_plugin(|plugin: &mut CommitFirst| plugin.has_uncommitted_text);
    has_text.unwrap_or(false)
}

/// Returns whether the focused field must commit now. This is for fields that normally commit only
/// when they lose the focus.
pub(super) fn must_commit(ctx: &Context, has_text: bool) -> bool {
    let must_commit = ctx.with_plugin(|plugin: &mut CommitFirst| {
        plugin.has_uncommitted_text = has_text && !plugin.must_commit;
        plugin.must_commit
    });
    must_commit.unwrap_or(false)
}
