//! Holds the source to the structure that `docs/architecture.md` describes.

mod imports;

use std::collections::BTreeSet;

use imports::Source;

/// Each layer may import only from itself and the layers before it.
const LAYERS: [&str; 16] = [
    "sim",
    "trace",
    "labs",
    "platform",
    "workbench",
    "runner",
    "grading",
    "views::widgets",
    "views::options",
    "views::request",
    "views::labs",
    "views::shell",
    "export",
    "app",
    "cli",
    "session",
];

/// Only `platform` and `cli` may use these.
const MACHINE: [&str; 19] = [
    "std::fs",
    "std::thread",
    "std::env",
    "std::process",
    "std::net",
    "std::time::Instant",
    "std::time::SystemTime",
    "directories",
    "js_sys",
    "memory_stats",
    "pollster",
    "rayon",
    "rfd",
    "sysinfo",
    "tempfile",
    "wasm_bindgen",
    "web_sys",
    "web_time",
    "which",
];

/// The program lab only plays recordings. These modules make them or ask for them, so they may
/// import that lab.
const RECORDERS: [&str; 7] = [
    "workbench::editing",
    "workbench::sharing",
    "app::document",
    "runner",
    "views::request",
    "app::files",
    "app::recording",
];

/// The layers that know nothing of the user interface.
const CORE: [&str; 6] = ["sim", "trace", "labs", "workbench", "runner", "grading"];

const DRAWING: [&str; 3] = ["egui", "egui_plot", "eframe"];

fn is_within(path: &str, module: &str) -> bool {
    path.strip_prefix(module)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn is_within_any(path: &str, modules: &[&str]) -> bool {
    modules.iter().any(|module| is_within(path, module))
}

/// The name of the lab, if the module lies in a lab's own folder.
fn lab_of<'a>(source: &Source, module: &'a str) -> Option<&'a str> {
    let rest = module
        .strip_prefix("views::")
        .unwrap_or(module)
        .strip_prefix("labs::")?;
    let name = rest.split("::").next()?;
    source
        .has_module(&format!("labs::{name}::lab"))
        .then_some(name)
}

fn imports_from_below(source: &Source) -> Vec<String> {
    let layer_of = |module: &str| LAYERS.iter().position(|layer| is_within(module, layer));
    let mut faults = Vec::new();
    for (importer, imported) in source.imports() {
        match (layer_of(&importer), layer_of(&imported)) {
            (Some(own), Some(other)) if other <= own => {}
            _ => faults.push(format!("{importer} imports {imported}")),
        }
    }
    faults
}

/// The two neighbouring files or folders that an import connects: for `a::b::c` and `a::d`, they
/// are `a::b` and `a::d`. There are none if one module contains the other.
fn siblings(from: &str, to: &str) -> Option<(String, String)> {
    let [from, to] = [from, to].map(|module| module.split("::").collect::<Vec<_>>());
    let depth = from.iter().zip(&to).position(|(from, to)| from != to)?;
    Some((from[..=depth].join("::"), to[..=depth].join("::")))
}

/// The files and folders that lie on a circle of imports, or between two circles. A folder counts
/// as a whole, because a circle may enter it by one file and leave it by another.
fn modules_in_circles(source: &Source) -> BTreeSet<String> {
    let imports = source.imports();
    let mut edges: BTreeSet<_> = imports
        .iter()
        .filter_map(|(from, to)| siblings(from, to))
        .collect();
    // Whatever imports nothing, or is imported by nothing, is on no circle.
    loop {
        let importers: BTreeSet<_> = edges.iter().map(|(from, _)| from.clone()).collect();
        let imported: BTreeSet<_> = edges.iter().map(|(_, to)| to.clone()).collect();
        let before = edges.len();
        edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if edges.len() == before {
            return importers;
        }
    }
}

/// Every use of one of `forbidden` by a module for which `is_bound` holds.
fn uses_of(source: &Source, forbidden: &[&str], is_bound: fn(&str) -> bool) -> Vec<String> {
    let mut faults = Vec::new();
    for (module, path) in source.outside_paths() {
        if is_bound(&module) && is_within_any(&path, forbidden) {
            faults.push(format!("{module} uses {path}"));
        }
    }
    faults
}

fn uses_of_the_machine(source: &Source) -> Vec<String> {
    uses_of(source, &MACHINE, |module| {
        !is_within_any(module, &["platform::native", "platform::web", "cli"])
    })
}

fn labs_known_by_name(source: &Source) -> Vec<String> {
    let mut faults = Vec::new();
    for (importer, imported) in source.imports() {
        let is_a_list = importer == "labs" || importer == "views::labs";
        let lab = lab_of(source, &imported);
        if lab.is_some()
            && lab != lab_of(source, &importer)
            && !is_a_list
            && !is_within_any(&importer, &["grading", "cli"])
            && !(lab == Some("program") && is_within_any(&importer, &RECORDERS))
        {
            faults.push(format!("{importer} imports {imported}"));
        }
    }
    faults
}

#[test]
fn no_layer_imports_from_one_below_it() {
    assert_eq!(imports_from_below(&Source::of_steplab()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(modules_in_circles(&Source::of_steplab()), BTreeSet::new());
}

#[test]
fn only_the_platform_and_the_command_line_touch_the_machine() {
    assert_eq!(uses_of_the_machine(&Source::of_steplab()), [""; 0]);
}

#[test]
fn the_core_does_not_draw() {
    let is_core = |module: &str| is_within_any(module, &CORE);
    assert_eq!(uses_of(&Source::of_steplab(), &DRAWING, is_core), [""; 0]);
}

#[test]
fn only_the_two_lists_grading_and_the_command_line_import_a_lab() {
    assert_eq!(labs_known_by_name(&Source::of_steplab()), [""; 0]);
}

fn source_of(files: &[(&str, &str)]) -> Source {
    let owned = |&(name, text): &(&str, &str)| (name.to_owned(), text.to_owned());
    Source::new(&files.iter().map(owned).collect())
}

#[test]
fn a_circle_through_a_folder_is_caught() {
    let source = source_of(&[
        ("shell", ""),
        ("shell::keyboard", "use super::slide::choose;"),
        ("shell::menu_bar", "use super::keyboard::show_lab;"),
        ("shell::slide", "fn choose() { footer::show() }"),
        ("shell::slide::footer", "use crate::shell::menu_bar::menu;"),
    ]);
    assert_eq!(
        Vec::from_iter(modules_in_circles(&source)),
        ["shell::keyboard", "shell::menu_bar", "shell::slide"]
    );
}

#[test]
fn each_kind_of_fault_is_caught() {
    let source = source_of(&[
        (
            "sim",
            "pub(crate) use self::{clock::Clock, history::History};",
        ),
        ("sim::clock", "use super::{History}; use std::{fs, io};"),
        (
            "sim::history",
            "use crate::sim::Clock; fn f() { crate::labs::pig::lab::roll() }",
        ),
        (
            "labs::pig::lab",
            "// crate::app is only mentioned\n#[cfg(test)]\nmod tests { crate::app }",
        ),
        ("app", ""),
    ]);
    assert_eq!(
        imports_from_below(&source),
        ["sim::history imports labs::pig::lab"]
    );
    assert_eq!(
        labs_known_by_name(&source),
        ["sim::history imports labs::pig::lab"]
    );
    assert_eq!(uses_of_the_machine(&source), ["sim::clock uses std::fs"]);
    assert_eq!(
        Vec::from_iter(modules_in_circles(&source)),
        ["sim::clock", "sim::history"]
    );
}
