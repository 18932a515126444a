//! Compiles C and C++, and links them with the harness. Lines are traced with gdb.

mod dialect;
mod sharing;

use itertools::Itertools;

use self::dialect::Dialect;
pub(super) use self::sharing::can_share_process;
use super::build::{BuildContext, Built, Runnable, harness_file, launch_in_work};
use super::syntax::Outline;
use super::{failure, prebuilt};
use crate::platform::map_in_parallel;
use crate::platform::process::{Tool, Version};
use crate::sim::{Result, refuse};
use crate::trace::Sources;

const HARNESS: [(&str, &str); 16] = [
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
    harness_file!("windows.h"),
    ("Windows.h", include_str!("harness/windows.h")),
    harness_file!("conio.h"),
    harness_file!("steplab_show.h"),
    harness_file!("steplab_tracer.py"),
    harness_file!("steplab_values.py"),
];

/// Visual Studio includes these in a new project. A beginner's program needs nothing from them.
const EMPTY_HEADERS: [&str; 4] = ["stdafx.h", "pch.h", "tchar.h", "SDKDDKVer.h"];
/// These do not work on the streams that the harness puts in the place of `stdin` and `stderr`. A
/// program that uses one keeps the real streams.
const NEED_REAL_STREAMS: &str =
    "wcin wcerr wscanf fwscanf fwprintf getwchar getwc fgetwc fgetws fileno freopen";
const PROGRAM: &str = "build/program";
/// The harness looks up the maths functions only as it runs, so their library must stay linked.
/// The other symbols are bound at the start, or else every game would bind them again.
const LINKER_FLAGS: &str = if cfg!(target_os = "macos") {
    "-Wl,-e,___wrap_main"
} else {
    "-Wl,--wrap=main,--wrap=exit,--no-as-needed,-z,now"
};
const TRACKS_ALLOCATIONS: bool = cfg!(all(target_os = "linux", target_pointer_width = "64"));
const WRAP_ALLOCATORS: &str =
    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=_Znwm,--wrap=_Znam";

const NO_GDB: &str =
    "There are no lines or variables, because gdb was not found. Install gdb, and record again.";
const LENIENT_NOTE: &str = "It compiles only under an older standard, or under the looser rules \
    of Visual C++ or Xcode, such as using a header that it does not include.";

fn find_compiler() -> Option<Tool> {
    Tool::find("g++").or_else(|| Tool::find("clang++"))
}

pub(super) fn version() -> Option<Version> {
    find_compiler()?.version("-dumpversion")
}

pub(super) fn build(context: &BuildContext<'_>) -> Result<Built> {
    if cfg!(windows) {
        refuse!("C and C++ cannot be recorded on Windows itself: run steplab under WSL");
    }
    let Some(compiler) = find_compiler() else {
        refuse!("no C++ compiler was found: install g++ or clang++");
    };
    let names = context.source_names();
    let empty = EMPTY_HEADERS.into_iter().map(|name| (name, ""));
    let harness: Vec<_> = empty.chain(HARNESS).collect();
    context.write_files(&names, &harness)?;
    let mut notes = Vec::new();
    let outline = Outline::of(context.sources);
    let build_as = |dialect: &Dialect| compile_and_link(context, &compiler, &outline, dialect);
    let mut messages = build_as(&Dialect::Strict)?;
    let compile_errors = messages.iter().filter(|it| !is_from_linker(it));
    for dialect in compile_errors
        .flat_map(|it| Dialect::to_try_after(it))
        .collect_vec()
    {
        let attempt = build_as(&dialect)?;
        if attempt.as_deref().is_none_or(is_from_linker) {
            notes.push(LENIENT_NOTE.to_owned());
            messages = attempt;
            break;
        }
        // The dialect with the fewest errors is the one that the program was written in.
        messages =
            (messages.into_iter().chain(attempt)).min_by_key(|it| it.matches("error: ").count());
    }
    if let Some(messages) = messages {
        return Ok(Built::Failed {
            failure: failure::of_compiler(&messages, &names),
            messages,
        });
    }

    #[cfg(unix)]
    context.scratch.make_executable(PROGRAM)?;
    let mut untraced = launch_in_work(None, &[PROGRAM]);
    untraced.beside.push(compiler.clone());
    if NEED_REAL_STREAMS.split(' ').any(|name| outline.uses(name)) {
        untraced
            .variables
            .push(("STEPLAB_REAL_STREAMS", "1".to_owned()));
    }
    let traced = Tool::find("gdb").map(|gdb| {
        let arguments = [
            "-nx",
            "-batch-silent",
            "-iex",
            "set debug-file-directory",
            "-x",
            "../harness/steplab_tracer.py",
            "../build/program",
        ];
        let mut launch = launch_in_work(Some(gdb), &arguments);
        // Do not download the libraries' debug symbols, which is slow and not needed.
        launch.variables.push(("DEBUGINFOD_URLS", String::new()));
        launch.variables.extend(untraced.variables.clone());
        launch.beside.push(compiler);
        launch
    });
    if traced.is_none() {
        notes.push(NO_GDB.to_owned());
    }
    Ok(Built::from(Runnable {
        traced,
        untraced: Some(untraced),
        names,
        notes,
    }))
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

/// Picks only the parts that the program needs, because `<iostream>` is slow to compile.
fn parts_of_harness(outline: &Outline) -> Vec<&'static str> {
    let mut parts = vec!["harness.c", "chance.c"];
    let has_streams = ["cin", "cerr", "clog", "sync_with_stdio"]
        .iter()
        .any(|word| outline.uses(word));
    parts.extend(has_streams.then_some("streams.cpp"));
    parts.extend(outline.includes("fssimplewindow.h").then_some("window.cpp"));
    parts
}

enum CompileUnit {
    /// One of the student's files: its index and its compiler arguments.
    Student(usize, Vec<String>),
    Harness(&'static str),
}

impl CompileUnit {
    /// The path of the object file, from the folder in which the compiler starts.
    fn object(&self) -> String {
        match self {
            Self::Student(number, _) => format!("../build/{number}.o"),
            Self::Harness(part) => format!("../build/{part}.o"),
        }
    }
}

fn compile(
    context: &BuildContext<'_>,
    compiler: &Tool,
    unit: CompileUnit,
) -> Result<Option<String>> {
    let output = words(&format!("-pipe -c -o {}", unit.object()));
    let compile_with = |arguments| context.compile(compiler, [arguments, output].concat());
    match unit {
        CompileUnit::Student(_, arguments) => compile_with(arguments),
        CompileUnit::Harness(part) => {
            let flags = match part {
                "harness.c" if TRACKS_ALLOCATIONS => "-x c -g -DSTEPLAB_NOTES_BLOCKS",
                "harness.c" => "-x c -g",
                "chance.c" => "-x c",
                _ => "-std=gnu++17",
            };
            let messages = compile_with(words(&format!("{flags} ../harness/{part}")))?;
            if let Some(messages) = messages {
                let (_, reason) = failure::first_error_in(&messages);
                refuse!("the compiler cannot build steplab's harness: {reason}");
            }
            prebuilt::store(part, context.scratch, vec![format!("build/{part}.o")])?;
            Ok(None)
        }
    }
}

/// Returns the compiler's messages for the first file that fails to compile, or else the linker's.
fn compile_and_link(
    context: &BuildContext<'_>,
    compiler: &Tool,
    outline: &Outline,
    dialect: &Dialect,
) -> Result<Option<String>> {
    let Sources {
        files, environment, ..
    } = context.sources;
    let (mut units, parts) = (Vec::new(), parts_of_harness(outline));
    for (number, file) in files.iter().enumerate() {
        let arguments = dialect.arguments_for(&file.name, compiler, environment.zeroes_unset);
        units.extend(arguments.map(|it| CompileUnit::Student(number, it)));
    }
    let objects = units.iter().map(CompileUnit::object).collect_vec();
    let of_harness = parts
        .iter()
        .map(|&part| CompileUnit::Harness(part).object())
        .collect_vec();
    for part in parts {
        if !prebuilt::restore(part, context.scratch)? {
            units.push(CompileUnit::Harness(part));
        }
    }
    // One command can compile a single file and link it, which saves setting up a sandbox.
    if let [CompileUnit::Student(_, arguments)] = &units[..] {
        return link(
            context,
            compiler,
            [arguments.clone(), words("-pipe -x none"), of_harness].concat(),
        );
    }
    let results = map_in_parallel(units, |unit| compile(context, compiler, unit))?;
    match results.into_iter().flatten().next() {
        None => link(context, compiler, [objects, of_harness].concat()),
        messages => Ok(messages),
    }
}

/// GCC and Clang each end with a line of their own when the linker fails.
fn is_from_linker(messages: &str) -> bool {
    let is_last_line =
        |line: &str| line.starts_with("collect2") || line.contains("error: linker command failed");
    messages.lines().next_back().is_some_and(is_last_line)
}

/// `arguments` name the objects, or a source file with its flags.
fn link(
    context: &BuildContext<'_>,
    compiler: &Tool,
    mut arguments: Vec<String>,
) -> Result<Option<String>> {
    arguments.extend(words(&format!(
        "{LINKER_FLAGS} -pthread -ldl -o ../{PROGRAM}"
    )));
    // Leaving out the C++ library halves the time to link, and to fork for each game.
    if cfg!(target_os = "linux")
        && is_c(context.sources)
        && !arguments.iter().any(|it| it.ends_with(".cpp.o"))
    {
        arguments.extend(words("-nodefaultlibs -lm -lpthread -lc -lgcc"));
    }
    arguments.extend(TRACKS_ALLOCATIONS.then(|| WRAP_ALLOCATORS.to_owned()));
    let messages = context.compile(compiler, arguments)?;
    // The code can cause only these errors, as GNU's linker and Apple's word them.
    let is_in_code = |text: &str| {
        [
            "undefined reference",
            "multiple definition",
            "Undefined symbols",
            "duplicate symbol",
            "relocation truncated",
        ]
        .iter()
        .any(|error| text.contains(error))
    };
    if let Some(messages) = messages
        .as_ref()
        .filter(|it| is_from_linker(it) && !is_in_code(it))
    {
        refuse!(
            "the linker could not do its work, so try again: {}",
            failure::shortened(messages)
        );
    }
    Ok(messages)
}
