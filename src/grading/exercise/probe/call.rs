//! Works out the pattern of calls to a solution's function.

use std::sync::Arc;

use itertools::Itertools;

use super::Kind;
use super::prober::{Prober, Trial};
use crate::grading::cases::{Arguments, Syntax};
use crate::platform::Progress;
use crate::runner::Calls;
use crate::sim::Result;
use crate::trace::{Language, Sources};

/// This is every combination for four parameters without types.
const MAX_TRIES: usize = 81;

pub(super) struct Function {
    name: String,
    /// Each one as it is declared, such as `int[] values`.
    parameters: Vec<String>,
}

impl Function {
    /// A function that no other calls, and one with parameters if possible.
    pub(super) fn main_one_of(solution: &Sources) -> Option<Self> {
        let calls = Calls::of(solution);
        let (name, count) = calls.entry_functions().max_by_key(|it| it.1 > 0)?;
        let mut files = solution.files.iter();
        let declared = files.find_map(|file| declared_parameters(&file.text, name, count));
        Some(Self {
            name: name.to_owned(),
            parameters: declared.unwrap_or_else(|| vec![String::new(); count]),
        })
    }

    /// Where Python's parameters have no types, this is the first call that does not fail.
    pub(super) fn call(&self, solution: &Arc<Sources>, progress: &Progress) -> Result<String> {
        let choices = self.parameters.iter();
        let calls = choices
            .map(|it| arguments_for(it, solution.language))
            .multi_cartesian_product()
            .map(|arguments| format!("{}({})", self.name, arguments.join(", ")))
            .take(MAX_TRIES)
            .collect_vec();
        if calls.len() > 1 {
            let mut prober = Prober::new(solution, Some(&[]), progress)?;
            prober.end_each_input();
            for call in &calls {
                let pattern = Arguments::default().with_input(call, Syntax::Call)?;
                let largest = pattern.cases(2).pop().unwrap_or_default().text;
                // A sample starts with a separator, which ends its arguments.
                let text = largest.trim_start_matches(char::is_control).to_owned();
                if prober.output(&Trial(vec![String::new(), text]))?.is_some() {
                    return Ok(call.clone());
                }
            }
        }
        let first = calls.into_iter().next();
        Ok(first.unwrap_or_else(|| format!("{}()", self.name)))
    }
}

/// In a declaration, the name follows a type or `def`. In a call, it follows `return` or a symbol.
fn declared_parameters(source: &str, name: &str, count: usize) -> Option<Vec<String>> {
    source.match_indices(name).find_map(|(start, _)| {
        let before = source[..start].strip_suffix([' ', '*', '&'])?.trim_end();
        let follows_a_type =
            before.ends_with(|it: char| it.is_alphanumeric() || "]>*".contains(it));
        let after = source[start + name.len()..].trim_start();
        let (list, _) = after.strip_prefix('(')?.split_once(')')?;
        let parameters = list.split(',').map(|it| it.trim().to_owned());
        let parameters = parameters.filter(|it| !matches!(it.as_str(), "" | "void"));
        let is_declaration = follows_a_type && !before.ends_with("return");
        let parameters = parameters.collect_vec();
        (is_declaration && (parameters.len() == count || list == "void")).then_some(parameters)
    })
}

/// The patterns that may suit a parameter, the likeliest first.
fn arguments_for(parameter: &str, language: Language) -> Vec<String> {
    let words = parameter.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words = words.collect_vec();
    let has = |names: &[&str]| names.iter().any(|name| words.contains(name));
    let is_python = language == Language::Python;
    let is_array = parameter.contains(['[', '*']);
    let text = format!("\"{}\"", Kind::Word.one());
    if is_python && !parameter.contains(':') {
        let list = format!("[{}]", Kind::Whole.list("1..8"));
        return vec![Kind::Whole.one(), list, text];
    }
    let (item, item_type) = if has(&["char"]) && is_array {
        return vec![text];
    } else if has(&["str", "String", "string"]) {
        (text, "String")
    } else if has(&["char"]) {
        ("'{a..z}'".to_owned(), "char")
    } else if has(&["bool", "boolean"]) {
        let values = if is_python {
            "{True|False}"
        } else {
            "{true|false}"
        };
        (values.to_owned(), "boolean")
    } else if has(&["double", "Double", "float"]) {
        (Kind::Decimal.one(), "double")
    } else {
        (Kind::Whole.one(), "int")
    };
    let items = format!("{{1..8 times {item}}}");
    vec![match language {
        Language::Python if has(&["list", "List"]) => format!("[{items}]"),
        Language::Java if is_array => format!("new {item_type}[]{{{items}}}"),
        Language::Java if has(&["List", "ArrayList"]) => {
            format!("new java.util.ArrayList<>(java.util.List.of({items}))")
        }
        Language::Cpp if has(&["vector"]) => format!("{{{items}}}"),
        // The function cannot see this array's length, so it is as long as any number that follows.
        Language::Cpp if is_array => format!("({item_type}[]){{{{100 times {item}}}}}"),
        _ => item,
    }]
}
