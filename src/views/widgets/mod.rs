//! The parts that several views are built from.

mod buttons;
mod canvas;
mod chart;
mod clip;
mod fields;
mod focus;
pub(crate) mod fonts;
mod heat_map;
mod icons;
mod text;
pub(crate) mod theme;

pub(crate) use buttons::{LIST_ROW_HEIGHT, chip, list_row, move_button, primary_button, tab};
pub(crate) use canvas::Canvas;
pub(crate) use chart::{Axis, Chart, Mark, Series};
pub(crate) use fields::{Setting, choose};
pub(crate) use heat_map::{HeatMap, Scale};
pub(crate) use icons::{Icon, icon_button};
pub(crate) use text::{heading, marked_digits, sentence, sheet, working};

pub(crate) use focus::{claim_arrows, focus_ring, keeps_arrows};
