//! Compares the final states of two branches.

use egui::{Align, Color32, Label, Layout, RichText, Ui};

use crate::sim::{History, Secrets, Variable};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{fonts, for_screen, heading, sentence};

/// Shows the current branch beside the branch `other`.
pub(super) fn show(ui: &mut Ui, history: &History, other: usize) {
    let palette = Palette::of_ui(ui);
    let numbers = [history.tree().current(), other];
    let labs = numbers.map(|number| history.tree().branches()[number].lab_at_end());
    let [ours, theirs] = labs.each_ref().map(|lab| lab.variables(Secrets::Hidden));

    heading(ui, "How the two branches end");
    ui.spacing_mut().item_spacing.y = 2.0;
    let names = numbers.map(|number| RichText::new(format!("Branch {number}")));
    let colours = [palette.blue, palette.purple];
    side_by_side(ui, names.map(|name| name.font(fonts::bold(15.0))), colours);
    let summaries = labs.each_ref().map(|lab| sentence(&lab.summary()));
    side_by_side(ui, summaries.map(RichText::new), [palette.text; 2]);

    let mut alike = Vec::new();
    let only_theirs = theirs.iter().filter(|it| named(&ours, &it.name).is_none());
    for variable in ours.iter().chain(only_theirs) {
        let pair = [&ours, &theirs].map(|list| named(list, &variable.name));
        if pair[0] == pair[1] {
            alike.push(variable.full_name());
            continue;
        }
        ui.add_space(4.0);
        ui.weak(sentence(variable.full_name()).trim_end_matches('.'));
        let values = pair.map(|variable| RichText::new(value_of(variable)).monospace());
        side_by_side(ui, values, colours);
    }
    ui.add_space(4.0);
    if !alike.is_empty() {
        ui.weak(for_screen(&format!(
            "The same in both: {}.",
            alike.join(", ")
        )));
    }
}

fn named<'a>(variables: &'a [Variable], name: &str) -> Option<&'a Variable> {
    variables.iter().find(|variable| variable.name == name)
}

fn value_of(variable: Option<&Variable>) -> String {
    match variable {
        Some(variable) => for_screen(&variable.value_with_unit()),
        None => "none".to_owned(),
    }
}

fn side_by_side(ui: &mut Ui, texts: [RichText; 2], colours: [Color32; 2]) {
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for ((column, text), colour) in columns.iter_mut().zip(texts).zip(colours) {
            column.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(text.color(colour)).wrap());
            });
        }
    });
}
