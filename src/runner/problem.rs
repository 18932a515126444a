//! Decides whether a program is to blame for not compiling or for crashing.

use std::fmt::{self, Display};
use std::time::Duration;

use super::failure::{self, first_error_in, is_python_2, kind_and_detail, shortened};
use super::report::{Crash, TOO_MANY_TURNS};
use super::syntax::{Outline, missing_feature};
use super::tools;
use crate::sim::{Result, refuse};
use crate::trace::{Failure, Language, Sources};

/// Exceptions which mean that a library, a file or a window is not available.
const MISSING_DEPENDENCY_EXCEPTIONS: [&str; 8] = [
    "ModuleNotFoundError",
    "ImportError",
    "FileNotFoundError",
    "FileNotFoundException",
    "NoSuchFileException",
    "HeadlessException",
    "UnsatisfiedLinkError",
    "TclError",
];
const MISSING_FILE: &str = "No such file or directory";
/// No Java source can cause these. They mean that the probes or the JVM are at fault.
const HARNESS_EXCEPTIONS: [&str; 4] = [
    "VerifyError",
    "ClassFormatError",
    "UnsupportedClassVersionError",
    "InternalError",
];
/// How GCC, Clang and the linker say that they do not know a name.
const UNKNOWN_NAME_ERRORS: [&str; 5] = [
    "not declared",
    "undeclared",
    "does not name a type",
    "unknown type name",
    "undefined reference",
];
/// Headers that the harness provides only in part, each with the prefixes of the names it declares.
const INCOMPLETE_HEADERS: [(&str, &[&str]); 4] = [
    ("windows.h", &[""]),
    ("Windows.h", &[""]),
    ("conio.h", &[""]),
    ("fssimplewindow.h", &["gl", "GL", "Fs", "FS", "Ys"]),
];

/// Why a program did not compile or did not finish.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub kind: ProblemKind,
    /// Whole sentences, which include the line number if it is known.
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProblemKind {
    InProgram,
    /// It exceeded a limit, such as that on its time or its output.
    Stopped,
    /// It needs a library, a file or a window that steplab does not provide.
    MissingDependency,
    /// It is written for other tools, such as "a newer Java, 25 or later".
    NeedsTools(&'static str),
    /// It uses a name that steplab's own version of this header may lack.
    IncompleteHeader(&'static str),
    /// It waits, and steplab cannot tell for what.
    Stalled,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Problem {
    pub(super) fn in_program(message: String) -> Self {
        let kind = ProblemKind::InProgram;
        Self { kind, message }
    }

    pub(super) fn of_stop(message: String) -> Self {
        let kind = ProblemKind::Stopped;
        Self { kind, message }
    }

    pub(super) fn of_stall(limit: Duration) -> Self {
        let (kind, message) = (ProblemKind::Stalled, failure::of_stall(limit));
        Self { kind, message }
    }

    pub(super) fn of_crash(crash: &Crash, stderr: &str, sources: &Sources) -> Result<Self> {
        let (name, detail) = kind_and_detail(crash, stderr);
        if sources.language == Language::Java && HARNESS_EXCEPTIONS.contains(&name) {
            refuse!(
                "steplab could not run the program ({name}: {})",
                shortened(detail)
            );
        }
        let file = (sources.files.iter()).position(|it| Some(&it.name) == crash.file.as_ref());
        // What is missing from an older Python shows only when its line runs.
        let may_need_tools = sources.language == Language::Python
            && matches!(
                name,
                "SyntaxError" | "AttributeError" | "ImportError" | "TypeError"
            );
        let place = file.zip(crash.line).filter(|_| may_need_tools);
        let kind = match place.and_then(|(file, line)| tools_needed(sources, file, line)) {
            _ if name == TOO_MANY_TURNS => ProblemKind::Stopped,
            _ if is_python_2(detail) => ProblemKind::NeedsTools("Python 2"),
            Some(tools) => ProblemKind::NeedsTools(tools),
            None if MISSING_DEPENDENCY_EXCEPTIONS.contains(&name)
                || detail.contains(MISSING_FILE) =>
            {
                ProblemKind::MissingDependency
            }
            None => ProblemKind::InProgram,
        };
        let line = crash.line.map(|line| format!("Line {line}: "));
        let message = [line.unwrap_or_default(), failure::of_crash(crash, stderr)].concat();
        Ok(Self { kind, message })
    }

    /// `messages` is the compiler's complete output.
    pub(super) fn of_build(failure: &Failure, messages: &str, sources: &Sources) -> Self {
        let (_, reason) = first_error_in(messages);
        let tools = (failure.line).and_then(|line| tools_needed(sources, failure.file, line));
        let kind = if let Some(tools) = tools {
            ProblemKind::NeedsTools(tools)
        } else if sources.language == Language::Java && messages.is_empty() {
            // It has compiled, and has no main method. BlueJ and the like can start any method.
            ProblemKind::NeedsTools("a main method, or a tool such as BlueJ")
        } else if is_missing_library(&reason, sources) {
            ProblemKind::MissingDependency
        } else {
            incomplete_header(&reason, sources)
                .map_or(ProblemKind::InProgram, ProblemKind::IncompleteHeader)
        };
        let file = sources.name_of(failure.file);
        let location = failure.line.map(|line| format!("{file}, line {line}: "));
        let message = format!("{}{}", location.unwrap_or_default(), failure.message);
        Self { kind, message }
    }
}

fn tools_needed(sources: &Sources, file: usize, line: usize) -> Option<&'static str> {
    let version = tools::version(sources.language)?;
    missing_feature(
        &sources.files.get(file)?.text,
        sources.language,
        line,
        version,
    )
}

/// javac also takes the `system` of `system.out` for a package, so the package must be imported.
fn is_missing_library(reason: &str, sources: &Sources) -> bool {
    let package = reason.strip_prefix("package ");
    match package.and_then(|it| it.strip_suffix(" does not exist")) {
        Some(package) if package.starts_with("java.") => false,
        Some(package) => package.contains('.') || Outline::of(sources).imports.contains(package),
        None => reason.contains(MISSING_FILE) || reason.ends_with("file not found"),
    }
}

fn incomplete_header(reason: &str, sources: &Sources) -> Option<&'static str> {
    let is_unknown_name = UNKNOWN_NAME_ERRORS.iter().any(|it| reason.contains(it));
    let name = (reason.split('\'').nth(1)).filter(|&name| is_unknown_name && name != "main")?;
    let outline = Outline::of(sources);
    let found = INCOMPLETE_HEADERS.iter().find(|(header, prefixes)| {
        outline.includes(header) && prefixes.iter().any(|prefix| name.starts_with(prefix))
    });
    found.map(|&(header, _)| header)
}
