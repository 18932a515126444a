//! Explains in plain words why a program did not compile, or why it crashed.

use std::fmt::{self, Display};

use super::report::Crash;
use crate::trace::{Failure, Sources};

const MAX_DETAIL_BYTES: usize = 300;
const SYNTAX_ERRORS: &str = "SyntaxError IndentationError TabError";

/// The names of exceptions and signals, and what they mean.
const MEANINGS: &[(&str, &str)] = &[
    (
        "ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException IndexOutOfBoundsException \
         IndexError std::out_of_range",
        "An index lies outside its array, list or string",
    ),
    (
        "NullPointerException",
        "A variable is null where an object was needed",
    ),
    ("ZeroDivisionError", "A number was divided by zero"),
    (
        "ArithmeticException SIGFPE",
        "A whole number was divided by zero, or a result is too large",
    ),
    (
        "StackOverflowError RecursionError",
        "Calls nest too deeply: look for a recursion that never reaches its base case",
    ),
    (
        "OutOfMemoryError MemoryError std::bad_alloc",
        "The program ran out of memory",
    ),
    (
        "InputMismatchException NumberFormatException",
        "Some text could not be read as the expected kind of number",
    ),
    (
        "EOFError",
        "The program asked for more input after the input had ended",
    ),
    (
        "NoSuchElementException",
        "The program asked for a next line or item, and there was none",
    ),
    (
        "NegativeArraySizeException std::length_error",
        "An array or a string was given an impossible size",
    ),
    (
        "ConcurrentModificationException",
        "A list was changed while a loop was going through it",
    ),
    (
        "HeadlessException",
        "The program opens a Java window, which steplab cannot show",
    ),
    (
        "NameError UnboundLocalError",
        "A name is used before it has a value",
    ),
    ("KeyError", "A key is not in its dictionary"),
    (
        "TypeError AttributeError ClassCastException",
        "A value has the wrong type for this operation",
    ),
    ("OverflowError", "A number is too large"),
    (
        "ModuleNotFoundError",
        "A module is not installed, or its file is not among those opened",
    ),
    (SYNTAX_ERRORS, "Python cannot read this line"),
    (
        "SIGSEGV SIGBUS",
        "The program touched memory that is not its own: look for an index outside its array, a \
         null pointer, or a recursion with no end",
    ),
    ("SIGABRT", "The program aborted"),
    (
        "SIGILL SIGTRAP",
        "The program ran into code that should never be reached: look for a function that does not \
         return its value",
    ),
];

/// Parts of the errors that Python 3 reports for a program that was written for Python 2.
const SIGNS_OF_PYTHON_2: [&str; 3] = ["in call to 'print'", "name 'raw_input'", "name 'xrange'"];

/// Parts of the errors that mean that a library, a file or a window is not available.
const MISSING_DEPENDENCY_ERRORS: [&str; 8] = [
    "No such file or directory",
    "does not exist",
    "ModuleNotFoundError",
    "ImportError",
    "FileNotFound",
    "HeadlessException",
    "UnsatisfiedLinkError",
    "TclError",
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

/// Why a program did not compile or did not finish. Only this file parses the tools' messages.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub kind: ProblemKind,
    /// Whole sentences, which include the line number if it is known.
    pub(super) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProblemKind {
    InProgram,
    /// It needs a library, a file, a window or a Python that steplab does not provide.
    MissingDependency,
    /// It uses a name that steplab's own version of this header may lack.
    IncompleteHeader(&'static str),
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

    pub(super) fn of_crash(crash: &Crash, stderr: &str) -> Self {
        let (kind, detail) = kind_and_detail(crash, stderr);
        let line = crash.line.map(|line| format!("Line {line}: "));
        let mut problem =
            Self::in_program([line.unwrap_or_default(), of_crash(crash, stderr)].concat());
        if is_python_2(detail) || is_missing_dependency(kind) || is_missing_dependency(detail) {
            problem.kind = ProblemKind::MissingDependency;
        }
        problem
    }

    /// `messages` is the compiler's complete output.
    pub(super) fn of_build(failure: &Failure, messages: &str, sources: &Sources) -> Self {
        let (_, reason) = first_error_in(messages);
        let is_unknown_name = UNKNOWN_NAME_ERRORS.iter().any(|it| reason.contains(it));
        let name = reason.split('\'').nth(1).filter(|_| is_unknown_name);
        let header = INCOMPLETE_HEADERS.iter().find(|(header, prefixes)| {
            let has_prefix = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
            sources.mentions(header) && name.is_some_and(has_prefix)
        });
        let kind = match header {
            _ if is_missing_dependency(&reason) => ProblemKind::MissingDependency,
            Some((header, _)) if name != Some("main") => ProblemKind::IncompleteHeader(header),
            _ => ProblemKind::InProgram,
        };
        let file = sources.name_of(failure.file);
        let location = failure.line.map(|line| format!("{file}, line {line}: "));
        let message = format!("{}{}", location.unwrap_or_default(), failure.message);
        Self { kind, message }
    }
}

fn is_missing_dependency(text: &str) -> bool {
    let text = shortened(text);
    MISSING_DEPENDENCY_ERRORS.iter().any(|it| text.contains(it))
}

fn is_python_2(detail: &str) -> bool {
    SIGNS_OF_PYTHON_2.iter().any(|sign| detail.contains(sign))
}

fn shortened(text: &str) -> &str {
    let text = text.trim();
    &text[..text.floor_char_boundary(MAX_DETAIL_BYTES)]
}

/// Python compiles a program when it starts, so a syntax error is reported as a crash.
pub(super) fn is_compile_error(crash: &Crash) -> bool {
    SYNTAX_ERRORS.split(' ').any(|kind| kind == crash.kind)
}

/// `stderr` is the end of the program's error output, where C++ prints why it aborted.
pub(super) fn of_crash(crash: &Crash, stderr: &str) -> String {
    let (kind, detail) = kind_and_detail(crash, stderr);
    let lists_kind = |(kinds, _): &&(&str, &str)| kinds.split(' ').any(|known| known == kind);
    let entry = MEANINGS.iter().find(lists_kind);
    let meaning = if is_python_2(detail) {
        "This line is Python 2, and steplab runs Python 3"
    } else {
        entry.map_or("An exception was not caught", |(_, meaning)| meaning)
    };
    match shortened(detail) {
        "" => format!("{meaning} ({}).", shortened(kind)),
        detail => format!("{meaning} ({}: {detail}).", shortened(kind)),
    }
}

fn kind_and_detail<'a>(crash: &'a Crash, stderr: &'a str) -> (&'a str, &'a str) {
    if crash.kind != "SIGABRT" {
        return (&crash.kind, &crash.detail);
    }
    let last_line = stderr.trim_end().lines().next_back().unwrap_or_default();
    match stderr.rsplit_once("an instance of '") {
        Some((_, rest)) => {
            let what = rest.split_once("what():").map_or("", |(_, what)| what);
            (rest.split('\'').next().unwrap_or_default(), what)
        }
        None => (
            "SIGABRT",
            last_line
                .find("Assertion")
                .map_or("", |at| &last_line[at..]),
        ),
    }
}

/// Returns the first error in the compiler's output: the whole message, and then only its reason.
fn first_error_in(messages: &str) -> (&str, String) {
    let mut lines = messages.lines();
    let first_error = lines.find(|line| {
        line.contains("error: ")
            || line.contains("undefined reference")
            || line.contains("multiple definition")
    });
    let first_error = first_error.unwrap_or(messages);
    let reason = first_error.split_once("error: ").map_or_else(
        || {
            first_error
                .rsplit_once("): ")
                .or(first_error.rsplit_once(": "))
                .map_or(first_error, |(_, reason)| reason)
        },
        |(_, reason)| reason,
    );
    (first_error, shortened(reason).replace('`', "'"))
}

/// `names` are the names of the source files, as the compiler was given them.
pub(super) fn of_compiler(messages: &str, names: &[String]) -> Failure {
    let (first_error, reason) = first_error_in(messages);
    // For an error inside a library's template, a later message names the student's line.
    let mut candidates = [first_error].into_iter().chain(messages.lines());
    let location = candidates.find_map(|line| find_location(line, names));
    let message = if first_error.contains("undefined reference to `main'") {
        "It has no main function: open the file that has one too.".to_owned()
    } else if first_error.contains("multiple definition of `main'") {
        "More than one file has a main function: open only one program.".to_owned()
    } else {
        let stop = if reason.ends_with('?') { "" } else { "." };
        format!("It does not compile: {reason}{stop}")
    };
    Failure {
        file: location.map_or(0, |(file, _)| file),
        line: location.map(|(_, line)| line),
        message,
    }
}

/// Finds `NAME:12:` in a compiler message, and returns the file's index and the line number.
fn find_location(message: &str, names: &[String]) -> Option<(usize, usize)> {
    let message = message.replace('\\', "/");
    names.iter().enumerate().find_map(|(file, name)| {
        let (before, after) = message.split_once(&format!("{name}:"))?;
        let is_whole_name = before.is_empty() || before.ends_with(['/', ' ']);
        let line = after.split([':', ',']).next()?.parse().ok()?;
        is_whole_name.then_some((file, line))
    })
}

/// Names a source of randomness that the program uses and that the harness cannot make repeatable.
pub(crate) fn uncontrolled_randomness(sources: &Sources) -> Option<&'static str> {
    const UNCONTROLLED_CALLS: [&str; 11] = [
        "randomUUID",
        "SystemRandom",
        "urandom",
        "import secrets",
        "np.random",
        "numpy.random",
        "arc4random",
        "getpid",
        "Time.now(",
        "datetime.now",
        "Instant.now",
    ];
    let used = UNCONTROLLED_CALLS
        .iter()
        .find(|word| sources.mentions(word))?;
    Some(used.trim_start_matches("import ").trim_end_matches('('))
}

pub(super) fn note_on_randomness(sources: &Sources) -> Option<String> {
    Some(format!(
        "It uses {}, which steplab does not control. So a run may not repeat, and a branch may differ.",
        uncontrolled_randomness(sources)?
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(messages: &str) -> (usize, Option<usize>, String) {
        let failure = of_compiler(messages, &["a.cpp".to_owned(), "data.cpp".to_owned()]);
        (failure.file, failure.line, failure.message)
    }

    #[test]
    fn a_compile_error_is_found_at_the_students_line() {
        let plain = "./data.cpp: In function 'f':\n./data.cpp:7:3: error: expected ';'\n";
        assert_eq!(
            failure(plain),
            (1, Some(7), "It does not compile: expected ';'.".to_owned())
        );
        let question = failure("./a.cpp:2:1: error: did you mean 'x'?\n").2;
        assert_eq!(question, "It does not compile: did you mean 'x'?");
        let in_template =
            "./a.cpp:4:9:   required from here\n/usr/include/v.h:90:1: error: no match\n";
        assert_eq!(
            failure(in_template),
            (0, Some(4), "It does not compile: no match.".to_owned())
        );
        let in_linker =
            "/x/source/./a.cpp:3: undefined reference to `f()'\ncollect2: error: ld returned 1";
        let message = "It does not compile: undefined reference to 'f()'.".to_owned();
        assert_eq!(failure(in_linker), (0, Some(3), message));
    }

    #[test]
    fn an_abort_names_its_exception() {
        let crash = Crash {
            kind: "SIGABRT".to_owned(),
            detail: String::new(),
            file: None,
            line: None,
        };
        let stderr =
            "terminate called after throwing an instance of 'std::out_of_range'\n  what():  at 5\n";
        assert_eq!(
            of_crash(&crash, stderr),
            "An index lies outside its array, list or string (std::out_of_range: at 5)."
        );
    }
}
