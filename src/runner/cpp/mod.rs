//! C and C++ are linked with the harness, and gdb reports their lines.

use super::build::{BuildContext, Built, Runnable, launch_in_work};
use super::{failure, prebuilt};
use crate::platform::map_in_parallel;
use crate::platform::process::Tool;
use crate::sim::{Result, refuse};
use crate::trace::Sources;

const HARNESS: [(&str, &str); 13] = [
    ("harness.h", include_str!("harness/harness.h")),
    ("harness.c", include_str!("harness/harness.c")),
    ("chance.c", include_str!("harness/chance.c")),
    ("random", include_str!("harness/random.h")),
    ("streams.cpp", include_str!("harness/streams.cpp")),
    ("window.cpp", include_str!("harness/window.cpp")),
    ("fssimplewindow.h", include_str!("harness/fssimplewindow.h")),
    ("ysglfontdata.h", include_str!("harness/ysglfontdata.h")),
    ("windows.h", include_str!("harness/windows.h")),
    ("Windows.h", include_str!("harness/windows.h")),
    ("conio.h", include_str!("harness/conio.h")),
    (
        "steplab_tracer.py",
        include_str!("harness/steplab_tracer.py"),
    ),
    (
        "steplab_values.py",
        include_str!("harness/steplab_values.py"),
    ),
];

/// Visual Studio puts these into a new project. A first program needs nothing from them.
const EMPTY_HEADERS: [&str; 4] = ["stdafx.h", "pch.h", "tchar.h", "SDKDDKVer.h"];
const PROGRAM: &str = "build/program";
/// Fills a variable with a pattern until it is set, by which gdb can tell. GCC has it from 12 on.
const MARK_UNSET: &str = "-ftrivial-auto-var-init=pattern";
const NOTES_BLOCKS: bool = cfg!(all(target_os = "linux", target_pointer_width = "64"));
const WRAP_BLOCKS: &str =
    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=_Znwm,--wrap=_Znam";
/// Visual C++ and Xcode bring these in with other headers, so their users often leave them out.
const USUAL_HEADERS: &str =
    "stdio.h stdlib.h string.h math.h time.h limits.h string vector algorithm";
/// They also let more pass.
const LEEWAY: &str = "-fpermissive -Wno-narrowing";
/// Visual C++ insists on these forms, which only it has.
const CHECKED_CALLS: &str = "-Dscanf_s=scanf -Dprintf_s=printf";

const NO_GDB: &str =
    "There are no lines or variables, because gdb was not found. Install gdb, and record again.";
const LENIENT: &str = "It compiles only with the leeway that Visual C++ or Xcode gives, such as a \
    header that it does not include, or only as C++20.";

#[derive(Clone, Copy)]
struct CompileOptions {
    marks_unset: bool,
    is_lenient: bool,
}

pub(super) fn build(context: &BuildContext<'_>) -> Result<Built> {
    if cfg!(windows) {
        refuse!("C and C++ cannot be recorded on Windows itself: run steplab under WSL");
    }
    let Some(compiler) = Tool::find("g++").or_else(|| Tool::find("clang++")) else {
        refuse!("no C++ compiler was found: install g++ or clang++");
    };
    let names = context.own_names();
    let empty = EMPTY_HEADERS.into_iter().map(|name| (name, ""));
    let harness: Vec<_> = empty.chain(HARNESS).collect();
    context.lay_out(&names, &harness)?;
    let mut notes = Vec::new();
    let mut compile_options = CompileOptions {
        marks_unset: true,
        is_lenient: false,
    };
    let mut messages = compile_all(context, &compiler, compile_options)?;
    if messages
        .as_ref()
        .is_some_and(|text| text.contains(MARK_UNSET))
    {
        compile_options.marks_unset = false;
        messages = compile_all(context, &compiler, compile_options)?;
    }
    if messages.is_some()
        && compile_all(
            context,
            &compiler,
            CompileOptions {
                is_lenient: true,
                ..compile_options
            },
        )?
        .is_none()
    {
        notes.push(LENIENT.to_owned());
        messages = None;
    }
    if messages.is_none() {
        messages = link(context, &compiler)?;
    }
    if let Some(messages) = messages {
        return Ok(Built::Refused {
            failure: failure::of_compiler(&messages, &names),
            messages,
        });
    }

    #[cfg(unix)]
    context.scratch.make_executable(PROGRAM)?;
    let mut plain = launch_in_work(None, &[PROGRAM]);
    plain.beside.push(compiler.clone());
    let watched = Tool::find("gdb").map(|gdb| {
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
        // The libraries' own debugging data takes long to find and read, and is of no use here.
        launch.variables.push(("DEBUGINFOD_URLS", String::new()));
        launch.beside.push(compiler);
        launch
    });
    if watched.is_none() {
        notes.push(NO_GDB.to_owned());
    }
    Ok(Built::from(Runnable {
        watched,
        plain: Some(plain),
        names,
        notes,
    }))
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// The arguments that compile one of the student's files, or `None` for a header.
fn arguments_for(name: &str, compile_options: CompileOptions) -> Option<Vec<String>> {
    let (_, extension) = name.rsplit_once('.')?;
    let mut arguments = match extension.to_ascii_lowercase().as_str() {
        "h" | "hpp" | "hh" => return None,
        "c" if extension == "c" => words(&format!("-x c -std=gnu17 {CHECKED_CALLS}")),
        _ if compile_options.is_lenient => {
            let headers = USUAL_HEADERS.replace(' ', " -include ");
            words(&format!(
                "-x c++ -std=gnu++20 {LEEWAY} {CHECKED_CALLS} -include {headers}"
            ))
        }
        _ => words("-x c++ -std=gnu++17"),
    };
    arguments.extend(words("-g -O0 -w -I . -I ../harness"));
    arguments.extend(compile_options.marks_unset.then(|| MARK_UNSET.to_owned()));
    arguments.push(format!("./{name}"));
    Some(arguments)
}

/// The streams' headers take long to compile, so only what the program needs is.
fn parts_of_harness(sources: &Sources) -> Vec<Unit> {
    let mut parts = vec!["harness.c", "chance.c"];
    let has_streams = ["cin", "cerr", "clog", "sync_with_stdio"]
        .iter()
        .any(|word| sources.mentions(word));
    parts.extend(has_streams.then_some("streams.cpp"));
    parts.extend(sources.mentions("fssimplewindow").then_some("window.cpp"));
    parts.into_iter().map(Unit::Harness).collect()
}

/// What one run of the compiler takes.
enum Unit {
    /// Its number, and its arguments.
    Own(usize, Vec<String>),
    Harness(&'static str),
}

fn compile(context: &BuildContext<'_>, compiler: &Tool, unit: Unit) -> Result<Option<String>> {
    let compile_to = |object: &str, mut arguments: Vec<String>| {
        arguments.extend(words(&format!("-pipe -c -o ../{object}")));
        context.compile(compiler, arguments)
    };
    match unit {
        Unit::Own(number, arguments) => compile_to(&format!("build/{number}.o"), arguments),
        Unit::Harness(part) if prebuilt::restore(part, context.scratch)? => Ok(None),
        Unit::Harness(part) => {
            let options = match part {
                "harness.c" if NOTES_BLOCKS => "-x c -g -DSTEPLAB_NOTES_BLOCKS",
                "harness.c" => "-x c -g",
                "chance.c" => "-x c",
                _ => "-std=gnu++17",
            };
            let object = format!("build/{part}.o");
            let messages = compile_to(&object, words(&format!("{options} ../harness/{part}")))?;
            if messages.is_none() {
                prebuilt::keep(part, context.scratch, vec![object])?;
            }
            Ok(messages)
        }
    }
}

/// Gives the messages of the first file that fails.
fn compile_all(
    context: &BuildContext<'_>,
    compiler: &Tool,
    compile_options: CompileOptions,
) -> Result<Option<String>> {
    let files = context.sources.files.iter().enumerate();
    let own = files.filter_map(|(number, file)| {
        Some(Unit::Own(
            number,
            arguments_for(&file.name, compile_options)?,
        ))
    });
    let units = own.chain(parts_of_harness(context.sources)).collect();
    let results = map_in_parallel(units, |unit| compile(context, compiler, unit))?;
    Ok(results.into_iter().flatten().next())
}

fn link(context: &BuildContext<'_>, compiler: &Tool) -> Result<Option<String>> {
    let built = context.scratch.files_in("build").into_iter();
    let objects = built.filter(|name| name.rsplit('.').next() == Some("o"));
    let mut arguments: Vec<_> = objects.map(|object| format!("../{object}")).collect();
    arguments.extend(words(&format!("-pthread -ldl -o ../{PROGRAM}")));
    arguments.extend(NOTES_BLOCKS.then(|| WRAP_BLOCKS.to_owned()));
    context.compile(compiler, arguments)
}
