//! Adds a driver to a program: code that calls one of its functions, and prints what it returns.
//!
//! The driver reads one line. In Python that is the call itself. In the compiled languages it is
//! the index of one of the calls that the driver was built with.

use std::fmt::Write;
use std::ops::Range;

use super::syntax::{Definition, definitions};
use crate::trace::{Language, SourceFile, Sources};

/// The last line of the output starts with this, and the returned value follows.
pub(crate) const RETURNS: &str = "It returns ";

pub(crate) fn with_driver(sources: &Sources, calls: &[&str]) -> Sources {
    let mut sources = sources.clone();
    if sources.language == Language::Python {
        let title = serde_json::Value::from(sources.title()).to_string();
        let text = include_str!("python/harness/steplab_driver.py").replace("\"PROGRAM\"", &title);
        let name = "steplab_driver.py".to_owned();
        sources.files.insert(0, SourceFile { name, text });
        return sources;
    }
    // The driver goes next to the function, so that the function may be private or static.
    let language = sources.language;
    let find = |name: &str| {
        let mut files = sources.files.iter().enumerate();
        files
            .find_map(|(index, file)| Some((index, definitions(&file.text, language, name).pop()?)))
    };
    let function = |call: &str| find(call.split('(').next().unwrap_or_default().trim());
    let in_body = |(index, _): &(usize, Definition)| {
        !(sources.name_of(*index).rsplit('.').next()).is_some_and(|it| it.starts_with('h'))
    };
    let found = calls
        .iter()
        .take(1)
        .find_map(|call| function(call))
        .filter(in_body);
    let (host, definition) = found.or_else(|| find("main")).unzip();
    for (index, file) in sources.files.iter_mut().enumerate() {
        let mains = definitions(&file.text, language, "main").into_iter();
        let mut edits: Vec<(Range<usize>, String)> = mains
            .map(|main| (main.name, "ownMain".to_owned()))
            .collect();
        if index == host.unwrap_or(0) {
            let class = definition.as_ref().and_then(|it| it.class.as_ref());
            let end = class.map_or(file.text.len(), |&(_, end)| end);
            let driver = match language {
                Language::Java => java_driver(calls, definition.as_ref(), class.is_some()),
                _ => c_driver(calls),
            };
            edits.push((end..end, driver));
        }
        edits.sort_by_key(|(range, _)| range.start);
        for (range, text) in edits.into_iter().rev() {
            file.text.replace_range(range, &text);
        }
    }
    sources
}

const HEADING: &str = "\n\n// steplab added the rest, to call your function.\n";

fn java_driver(calls: &[&str], function: Option<&Definition>, is_in_class: bool) -> String {
    let receiver = match function
        .filter(|it| !it.is_static)
        .and_then(|it| it.class.as_ref())
    {
        Some((class, _)) => format!("new {class}()."),
        None => String::new(),
    };
    // A file with no class around its methods needs Java 25.
    let (start, modifier, end) = match (is_in_class, function) {
        (true, _) => ("", "static ", ""),
        (false, Some(_)) => ("", "", ""),
        (false, None) => ("class SteplabDriver {\n", "static ", "}\n"),
    };
    let (mut methods, mut cases) = (String::new(), String::new());
    for (index, call) in calls.iter().enumerate() {
        let plain = call
            .split('(')
            .next()
            .is_some_and(|name| !name.contains(['.', ' ']));
        let receiver = if plain { receiver.as_str() } else { "" };
        // Each call has its own method, because the size of a method is limited.
        _ = writeln!(
            methods,
            "{modifier}Object steplabCall{index}() throws Throwable {{ return {receiver}{call}; }}"
        );
        _ = write!(
            cases,
            "case {index}: result = steplabCall{index}(); break; "
        );
    }
    format!(
        "{HEADING}{start}{methods}public {modifier}void main(String[] steplabArguments) throws Throwable {{
    Object result = null;
    switch (Integer.parseInt(new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine())) {{ {cases}}}
    String text = java.util.Arrays.deepToString(new Object[] {{result}});
    System.out.println(\"\\n{RETURNS}\" + text.substring(1, text.length() - 1));
}}
{end}"
    )
}

fn c_driver(calls: &[&str]) -> String {
    let mut cases = String::new();
    for (index, call) in calls.iter().enumerate() {
        _ = writeln!(cases, "    case {index}: STEPLAB_SHOW({call}); break;");
    }
    format!(
        "{HEADING}#include \"steplab_show.h\"\nint main(void) {{\n    switch (steplab_call_index()) {{\n{cases}    }}\n    return 0;\n}}\n"
    )
}
