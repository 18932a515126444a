//! Says in plain words why a program did not compile, or did not end well.

use super::report::Crash;
use crate::trace::{Failure, Sources};

const LONGEST_DETAIL: usize = 300;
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
        "A whole number was divided by zero, or a result has no room",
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
        "A text is not the kind of number that was expected",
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
        "The program opens a window of Java's, which steplab cannot show",
    ),
    (
        "NameError UnboundLocalError",
        "A name is used before it has a value",
    ),
    ("KeyError", "A key is not in its dictionary"),
    (
        "TypeError AttributeError ClassCastException",
        "A value is of the wrong kind for what is done with it",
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
    ("SIGABRT", "The program gave up"),
    (
        "SIGILL SIGTRAP",
        "The program ran into code that should never be reached: look for a function that does not \
         return its value",
    ),
];

/// What Python 3 says of a program that was written for Python 2.
const SIGNS_OF_PYTHON_2: [&str; 3] = ["in call to 'print'", "name 'raw_input'", "name 'xrange'"];

fn shortened(text: &str) -> &str {
    let text = text.trim();
    &text[..text.floor_char_boundary(LONGEST_DETAIL)]
}

/// Python is compiled only as it starts.
pub(super) fn is_compile_error(crash: &Crash) -> bool {
    SYNTAX_ERRORS.split(' ').any(|kind| kind == crash.kind)
}

/// `stderr` is the end of what the program wrote there, where C++ says why it gives up.
pub(super) fn of_crash(crash: &Crash, stderr: &str) -> String {
    let (kind, detail) = match crash.kind.as_str() {
        "SIGABRT" => reason_for_abort(stderr),
        kind => (kind, crash.detail.as_str()),
    };
    let is_its_entry = |(kinds, _): &&(&str, &str)| kinds.split(' ').any(|known| known == kind);
    let entry = MEANINGS.iter().find(is_its_entry);
    let meaning = if SIGNS_OF_PYTHON_2.iter().any(|sign| detail.contains(sign)) {
        "This line is Python 2, and steplab runs Python 3"
    } else {
        entry.map_or("An exception was not caught", |(_, meaning)| meaning)
    };
    match shortened(detail) {
        "" => format!("{meaning} ({}).", shortened(kind)),
        detail => format!("{meaning} ({}: {detail}).", shortened(kind)),
    }
}

fn reason_for_abort(stderr: &str) -> (&str, &str) {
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

/// `names` are those that the compiler knew the sources by.
pub(super) fn of_compiler(messages: &str, names: &[String]) -> Failure {
    let mut lines = messages.lines();
    let first_error = lines.find(|line| {
        line.contains("error: ")
            || line.contains("undefined reference")
            || line.contains("multiple definition")
    });
    let first_error = first_error.unwrap_or(messages);
    // An error inside a library's template names the student's line further on.
    let mut candidates = [first_error].into_iter().chain(messages.lines());
    let place = candidates.find_map(|line| place_in(line, names));
    let reason = first_error.split_once("error: ").map_or_else(
        || {
            first_error
                .rsplit_once("): ")
                .or(first_error.rsplit_once(": "))
                .map_or(first_error, |(_, reason)| reason)
        },
        |(_, reason)| reason,
    );
    let reason = shortened(reason).replace('`', "'");
    let message = if first_error.contains("undefined reference to `main'") {
        "It has no main function: open the file that has one too.".to_owned()
    } else if first_error.contains("multiple definition of `main'") {
        "More than one file has a main function: open only one program.".to_owned()
    } else {
        let stop = if reason.ends_with('?') { "" } else { "." };
        format!("It does not compile: {reason}{stop}")
    };
    Failure {
        file: place.map_or(0, |(file, _)| file),
        line: place.map(|(_, line)| line),
        message,
    }
}

/// Finds `NAME:12:` in a line of a compiler's messages.
fn place_in(message: &str, names: &[String]) -> Option<(usize, usize)> {
    let message = message.replace('\\', "/");
    names.iter().enumerate().find_map(|(file, name)| {
        let (before, after) = message.split_once(&format!("{name}:"))?;
        let is_whole_name = before.is_empty() || before.ends_with(['/', ' ']);
        let line = after.split([':', ',']).next()?.parse().ok()?;
        is_whole_name.then_some((file, line))
    })
}

/// What a program may use that the harness cannot make repeat.
pub(crate) fn uncontrolled_chance(sources: &Sources) -> Option<&'static str> {
    const UNCONTROLLED: [&str; 11] = [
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
    let used = UNCONTROLLED.iter().find(|word| sources.mentions(word))?;
    Some(used.trim_start_matches("import ").trim_end_matches('('))
}

pub(super) fn note_on_chance(sources: &Sources) -> Option<String> {
    Some(format!(
        "It uses {}, which steplab does not control. So a run may not repeat, and a branch may differ.",
        uncontrolled_chance(sources)?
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
