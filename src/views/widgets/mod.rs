//! Reusable widgets. They know nothing about any lab, and return what the user did to the caller.

mod buttons;
mod canvas;
mod cards;
mod chart;
mod clip;
mod code;
mod commit_first;
mod confetti;
mod dialog;
mod event_list;
mod fields;
mod fit;
mod focus;
mod follow;
pub(crate) mod fonts;
mod heat_map;
mod icons;
mod inspector;
mod keys;
mod line_edit;
mod list_row;
mod markup;
mod menu;
mod text;
pub(crate) mod theme;

pub(crate) use self::line_edit::line_edit;
pub(crate) use buttons::{chip, primary_button, tab};
pub(crate) use canvas::Canvas;
pub(crate) use cards::{
    HORIZONTAL, VERTICAL, card_frame, child, in_the_middle, paper_frame, split,
};
pub(crate) use chart::{Axis, Chart, ExtraLines, Series, Style, chart_title};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use code::CodeListing;
pub(crate) use code::{CodeEditor, Highlighting, SourcePane};
pub(crate) use commit_first::{CommitFirst, commit_typed_text, has_uncommitted_text};
pub(crate) use confetti::confetti;
pub(crate) use dialog::{main_field, modal};
pub(crate) use event_list::event_list;
pub(crate) use fields::{
    Edit, Setting, choose, choose_named, line_field, number_entry, was_submitted,
};
pub(crate) use fit::{shrink_to_fit, take_overflow};
pub(crate) use focus::{claim_arrows, focus_ring, has_claimed_arrows};
pub(crate) use follow::follow;
pub(crate) use heat_map::{ColourScale, HeatMap};
pub(crate) use icons::{Icon, icon_button};
pub(crate) use inspector::inspector;
pub(crate) use keys::{command_key, key_text};
pub(crate) use list_row::ListRow;
pub(crate) use markup::{bullet_point, marked_up};
pub(crate) use menu::menu_entry;
pub(crate) use text::{
    capitalised, cell_text, coloured_digits, fitted, for_screen, heading, pending_label,
    program_text, sentence,
};
