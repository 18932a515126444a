//! Compiles C and C++, and links them with the harness. For a recording, the compiler stops at
//! assembly code, which gets a probe at each line.

mod assembly;
mod dialect;
mod probes;
mod sharing;
mod system;
mod toolchain;

use std::sync::Arc;

use itertools::Itertools;

use self::dialect::Dialect;
pub(super) use self::sharing::can_share_process;
pub(super) use self::system::find_compiler;
use self::system::name_for_compiler;
use self::toolchain::{Toolchain, Tracing, is_from_linker};
use super::build::{BuildContext, Built, Compiled, Purpose, Runnable, harness_file};
use super::syntax::{Outline, Statements};
use super::{failure, warnings};
use crate::platform::process::Tool;
use crate::sim::Result;
use crate::trace::{SourceFile, Sources};

const HARNESS: [(&str, &str); 17] = [
    harness_file!("harness.h"),
    harness_file!("steplab_libc.h"),
    harness_file!("steplab_games.h"),
    harness_file!("harness.c"),
    harness_file!("chance.c"),
    ("random", include_str!("harness/random.h")),
    harness_file!("streams.cpp"),
    harness_file!("window.cpp"),
    harness_file!("fssimplewindow.h"),
    harness_file!("ysglfontdata.h"),
    harness_file!("steplab_unix.h"),
    harness_file!("steplab_windows.h"),
    harness_file!("conio.h"),
    harness_file!("steplab_show.h"),
    harness_file!("tracer.c"),
    harness_file!("steplab_probe.h"),
    harness_file!("steplab_memory.h"),
];

/// Visual Studio includes these in a new project. A beginner's program needs nothing from them.
const VISUAL_STUDIO_HEADERS: [(&str, &str); 2] = [("stdafx.h", ""), ("pch.h", "")];
/// For the systems that lack the real ones.
const WINDOWS_HEADERS: [(&str, &str); 4] = [
    harness_file!("windows.h"),
    ("Windows.h", include_str!("harness/windows.h")),
    ("tchar.h", ""),
    ("SDKDDKVer.h", ""),
];
/// These do not work on the streams that the harness puts in the place of `stdin` and `stderr`. A
/// program that uses one keeps the real streams.
const NEED_REAL_STREAMS: &str =
    "wcin wcerr wscanf fwscanf fwprintf getwchar getwc fgetwc fgetws fileno freopen";

const NO_SANITIZER: &str = "Memory errors may go unnoticed, because the compiler's address \
    sanitizer is not installed or does not work here.";
const NO_LINES: &str = "There are no lines or variables, because steplab could not add its \
    probes to this program";
const LENIENT_NOTE: &str = "It compiles only under an older standard, or under the looser rules \
    of Visual C++ or Xcode, such as using a header that it does not include.";

pub(super) fn build(
    context: &BuildContext<'_>,
    compiler: &Tool,
    purpose: Purpose,
) -> Result<Built> {
    let names = context.source_names();
    let stand_ins = VISUAL_STUDIO_HEADERS
        .iter()
        .chain(WINDOWS_HEADERS.iter().filter(|_| !cfg!(windows)));
    let harness: Vec<_> = stand_ins.copied().chain(HARNESS).collect();
    context.write_files(&names, &harness)?;
    for SourceFile { name, text } in &context.sources.files {
        let plain = name_for_compiler(name);
        if plain != *name {
            let copy = format!("#line 1 \"./{name}\"\n{text}");
            context.scratch.write(&format!("source/{plain}"), copy)?;
        }
    }
    let outline = Outline::of(context.sources);
    let toolchain = Toolchain::new(context, compiler, &outline);
    let files = context
        .sources
        .files
        .iter()
        .filter(|_| purpose != Purpose::Games);
    let statements = files.map(|file| Statements::of(&file.text)).collect_vec();
    let traced = |sanitizes| {
        Some(Tracing {
            statements: &statements,
            sanitizes,
        })
    };
    let wanted = traced(purpose == Purpose::Recording).filter(|_| purpose != Purpose::Games);

    let (mut tracing, mut notes) = (wanted, Vec::new());
    let mut outcome = toolchain.build(&Dialect::Strict, tracing)?;
    if let Err(first_messages) = &outcome {
        // No other dialect need be tried for an edit, which can be left out.
        if !context.broken_edits(first_messages, &names).is_empty() {
            return Ok(context.failed(first_messages.clone(), &names));
        }
        let strict = match wanted {
            Some(_) => toolchain.build(&Dialect::Strict, None)?,
            None => outcome.clone(),
        };
        let dialect = match dialect_that_builds(&toolchain, strict)? {
            Ok(dialect) => dialect,
            Err(messages) => return Ok(context.failed(messages, &names)),
        };
        notes.extend((dialect != Dialect::Strict).then(|| LENIENT_NOTE.to_owned()));
        let (_, reason) = failure::first_error_in(first_messages);
        (tracing, outcome) = (None, Ok(String::new()));
        for attempt in wanted
            .into_iter()
            .flat_map(|it| [Some(it), traced(false), None])
        {
            (tracing, outcome) = (attempt, toolchain.build(&dialect, attempt)?);
            if outcome.is_ok() {
                break;
            }
        }
        match (wanted, tracing) {
            (Some(_), None) => notes.push(format!("{NO_LINES} ({reason}).")),
            (Some(wanted), Some(got)) if wanted.sanitizes != got.sanitizes => {
                notes.push(NO_SANITIZER.to_owned());
            }
            _ => {}
        }
    }
    let warnings = match outcome {
        Ok(messages) => warnings::of_compiler(&messages, &names),
        Err(messages) => return Ok(context.failed(messages, &names)),
    };

    let mut launch = toolchain.launch()?;
    if NEED_REAL_STREAMS.split(' ').any(|name| outline.uses(name)) {
        launch
            .variables
            .push(("STEPLAB_REAL_STREAMS", "1".to_owned()));
    }
    let symbols = match tracing
        .is_some()
        .then(|| toolchain.read_symbols(statements))
    {
        Some(Ok(symbols)) => Some(Arc::new(symbols)),
        Some(Err(reason)) => {
            notes.push(format!("{NO_LINES} ({reason})."));
            None
        }
        None => None,
    };
    Ok(Built::from(Runnable {
        launch,
        // A probe's tag has only the index of its file.
        names: (0..names.len()).map(|index| index.to_string()).collect(),
        notes,
        warnings,
        symbols,
    }))
}

/// `strict` is the result of the first build. Leaves the program built, with no probes.
fn dialect_that_builds(
    toolchain: &Toolchain<'_>,
    strict: Compiled,
) -> Result<std::result::Result<Dialect, String>> {
    let Err(mut messages) = strict else {
        return Ok(Ok(Dialect::Strict));
    };
    if is_from_linker(&messages) {
        return Ok(Err(messages));
    }
    for dialect in Dialect::to_try_after(&messages) {
        match toolchain.build(&dialect, None)? {
            Ok(_) => return Ok(Ok(dialect)),
            Err(attempt) if is_from_linker(&attempt) => return Ok(Err(attempt)),
            // The dialect with the fewest errors is the one that the program was written in.
            Err(attempt) => {
                messages =
                    std::cmp::min_by_key(messages, attempt, |it| it.matches("error: ").count());
            }
        }
    }
    Ok(Err(messages))
}

fn is_c(sources: &Sources) -> bool {
    let mut extensions = sources
        .files
        .iter()
        .map(|file| file.name.rsplit('.').next());
    extensions.all(|it| matches!(it, Some("c" | "h")))
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
