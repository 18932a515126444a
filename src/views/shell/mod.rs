//! Everything around the lab: menus, panels, the transport bar and dialogs. It names no lab.

mod central_panel;
mod check_panel;
mod check_state;
mod checklist;
mod context;
mod debug_panel;
mod dialogs;
pub(crate) mod exercise_state;
mod failed_case;
mod home;
mod keyboard;
mod lab_cards;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod marking;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod marking_state;
mod menu_bar;
mod menus;
mod notice;
mod page;
mod panel_options;
mod scrubber;
mod shortcuts;
mod side_panel;
mod slide;
mod slide_editor;
mod stage;
mod status;
mod status_line;
mod thumbnails;
mod transport;
mod ui_state;
mod width_class;
mod zoom;

pub(crate) use central_panel::{caption, lab_alone, size_of_lab_alone};
pub(crate) use context::ViewContext;
pub(crate) use keyboard::{KeyPress, take_key_presses};
pub(crate) use panel_options::PanelOptions;
pub(crate) use slide::SLIDE_SIZE;
pub(crate) use status::{JobStatus, Notice, Recent, Tone, WindowStatus};
pub(crate) use thumbnails::{Thumbnail, ThumbnailSubject, Thumbnails};
pub(crate) use ui_state::{Screen, UiState};
pub(crate) use zoom::{Zoom, take_zoom_keys};

pub(crate) fn show(ui: &mut egui::Ui, view: &mut ViewContext<'_>) {
    view.lab_rect = ui.max_rect();
    view.central_rect = ui.max_rect();
    view.window_width = ui.max_rect().width();
    let screen = view.screen();
    if screen != Screen::Slide {
        menu_bar::show(ui, view);
    }
    match screen {
        Screen::Home => home::show(ui, view),
        Screen::Lab => {
            transport::show(ui, view);
            side_panel::show(ui, view);
            central_panel::show(ui, view);
        }
        Screen::Editor => slide_editor::show(ui, view),
        Screen::Slide => slide::show(ui, view),
        Screen::Marking => {
            #[cfg(not(target_arch = "wasm32"))]
            marking::show(ui, view);
        }
    }
    if screen != Screen::Lab {
        notice::float(ui.ctx(), view);
    }
    dialogs::show(ui.ctx(), view);
}
